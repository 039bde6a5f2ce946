"""Harlowe's commands, such as `(set:)` and `(go-to:)`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from storylint.formats.twine.building import assign
from storylint.formats.twine.effects import VISITS, Effects
from storylint.formats.twine.harlowe import macros
from storylint.formats.twine.harlowe.expressions import Expressions, Items
from storylint.formats.twine.harlowe.lexer import Token
from storylint.formats.twine.html_tags import visible
from storylint.formats.twine.printing import printed
from storylint.formats.twine.tree import (
    ANY_OPTION,
    ANYWHERE,
    Assignment,
    Body,
    Constant,
    Evaluate,
    Expression,
    Goto,
    Hook,
    Include,
    Input,
    Jump,
    Link,
    Markup,
    Node,
    Operation,
    Revise,
    Script,
    Show,
    Variable,
    result_of,
    unknown,
)
from storylint.formats.twine.walking import walk
from storylint.source.text import Span

_TEXT_BOXES = ("input", "inputbox", "forceinput", "forceinputbox")


def command(token: Token, code: Expressions, markup: Markup) -> Iterator[Node]:
    name, at = macros.canonical(token.name), code.place(token)
    if name in ("set", "put", "move", "unpack"):
        yield from _assignments(token, name, code)
        return
    values = code.values(token)
    if name != "print":
        # Labels and messages are markup too.
        yield from (Evaluate(each, is_printed=True) for each in values if isinstance(each, Constant) and each.markup)
    match name, values:
        case "goto" | "redirect", (target,):
            yield Goto(target, at)
        case "display", (target,):
            yield Include(target, at)
        case "print", (value,):
            yield from printed(value, is_harlowe=True)
        case "linkgoto", (label, *rest):
            yield from [Evaluate(label)] if rest and not isinstance(label, Constant) else []
            yield Link(label_of(label, code), rest[0] if rest else label, (), at)
        case "clickgoto" | "mouseovergoto" | "mouseoutgoto", (clicked, target):
            yield Link(label_of(clicked, code), target, (), at, selector=selector_of(clicked))
        case "clickundo" | "mouseoverundo" | "mouseoutundo" | "linkundo", (label, *_):
            yield Link(label_of(label, code), None, (Jump("undo", at),), at)
        case "iconundo" | "iconrestart", _:
            yield Link(name[4:].title(), None, (Jump("undo" if name == "iconundo" else "restart", at),), at)
        case "linkshow", (label, *hooks):
            yield Link(label_of(label, code), None, tuple(Show(selector_of(each), False) for each in hooks), at)
        case "show" | "rerun", _:
            yield from (Show(selector_of(each), again=name == "rerun") for each in values)
        case "hide", _:
            yield from (Revise((selector_of(each),), (), replaces=True, can_be_undone=True) for each in values)
        case "undo", _:
            yield Jump("undo", at)
        case "restart" | "reload", _:
            yield Jump("restart", at)
        case "gotourl" | "loadgame", _:
            yield Jump("away", at)
        case "stop", _:
            yield Jump("stop", at)
        case "linkstorylet", (*labels, chosen):
            yield _storylet_link(labels, chosen, code, at)
        case "storylet", (Operation("when", condition),):
            yield Evaluate(Operation("storylet", condition, at))
        case "urgency" | "exclusivity", (_,):
            yield Evaluate(Operation(name, values, at))
        case "outputdata" | "outdata", (value,) if code.scope:
            yield from returning(value, code)
        case "forgetvisits" | "mockvisits" | "mockturns", _:
            markup.scripts.append(Script(Effects(writes={VISITS}), at))
        case _, (Operation("bind", (bound,)), *rest) if name in macros.INPUTS:
            yield from _input(name, bound, rest, code, at, is_two_way=_is_two_way(token, code))
        case _:
            yield from (
                Evaluate(each, name in ("dialog", "alert")) for each in values if not isinstance(each, Constant)
            )


def returning(value: Expression, code: Expressions) -> Body:
    """Ends the custom macro that is being read."""
    result = Variable(result_of(code.scope.removeprefix("#")), value.at)
    return Evaluate(Assignment(result, (), value, value.at)), Jump("return", value.at)


def label_of(value: Expression, code: Expressions) -> str:
    match value:
        case Constant(value=str(text)) | Operation("hook", (Constant(value=str(text)),)):
            return visible(text)
    return visible(code.text.between(value.at))


def selector_of(value: Expression) -> str:
    match value:
        case Constant(value=str(text)) | Operation("hook", (Constant(value=str(text)),)):
            return text
    return ANYWHERE


def _storylet_link(labels: Sequence[Expression], chosen: Expression, code: Expressions, at: Span) -> Node:
    """It takes the open storylet at a position, or the first that passes a test. With none, there is no link."""
    is_test = isinstance(chosen, Operation) and chosen.operator == "lambda"
    position = Constant(1.0, at) if is_test else chosen
    storylets = Operation("openstorylets", (chosen,) if is_test else (), at)
    count = Operation("item", (storylets, Constant("length", at)), at)
    target = Operation("item", (Operation("item", (storylets, position), at), Constant("name", at)), at)
    link = Link(label_of(labels[0], code) if labels else "(storylet)", target, (), at)
    return Hook("if", Operation(">=", (count, Operation("abs", (position,), at)), at), (link,), is_remembered=False)


def _moved(assignment: Assignment, at: Span) -> list[Assignment]:
    """The assignment, and those that take its value out of where it was."""
    match source := assignment.value:
        case Operation("either", (Operation("spread", (owner,)),)):
            position = Variable(f"_#position{at.start}", at)
            drawn = Operation("random", (Constant(1.0, at), Operation("item", (owner, Constant("length", at)), at)), at)
            chosen = replace(assignment, value=Operation("item", (owner, position), at))
            return [Assignment(position, (), drawn, at), *_moved(chosen, at)]
        case Operation("item", (owner, _)):
            taken = assign(owner, Operation("without-item", source.operands, at), at)
        case _:
            taken = assign(source, Constant(0.0, at), at)
    return [assignment, *filter(None, [taken])]


def _unpacked(source: Expression, model: Expression, at: Span) -> list[Assignment] | None:
    """For an array or datamap of variables."""
    match model:
        case Variable():
            return [Assignment(model, (), source, at)]
        case Operation("list", models):
            pairs = [(Constant(float(position), at), each) for position, each in enumerate(models, 1)]
        case Operation("map", listed):
            pairs = [
                (key, each) for key, each in zip(listed[::2], listed[1::2], strict=False) if isinstance(key, Constant)
            ]
        case _:
            return [] if isinstance(model, Constant) else None
    made = [_unpacked(Operation("item", (source, key), at), each, at) for key, each in pairs]
    return None if None in made else [assignment for each in made for assignment in each or ()]


def _unpack(items: Items, code: Expressions, at: Span) -> list[Assignment] | None:
    words = [item.operator for item in items]
    if "into" not in words[1:-1]:
        return None
    held, split = Variable(f"_#unpacked{items[0].token.start}", at), words.index("into", 1)
    made = _unpacked(held, code.value(items[split + 1 :]), at)
    return made and [Assignment(held, (), code.value(items[:split]), at), *made]


def _assignments(token: Token, name: str, code: Expressions) -> Iterator[Node]:
    at = code.place(token)
    made: list[Assignment] = []
    for items in code.arguments(token):
        if name == "unpack" and (unpacked := _unpack(items, code, at)):
            made += unpacked
        elif name != "unpack" and (assignment := code.assignment(items)):
            made += _moved(assignment, at) if name == "move" else [assignment]
        else:
            named = [each for each in walk([code.value(items)]) if isinstance(each, Variable)]
            made += [Assignment(each, (), unknown(at, *named), at) for each in named]
    # Every value is worked out before the first is stored.
    early: list[Assignment] = []
    stored: set[str] = set()
    for index, each in enumerate(made):
        read = {part.name for part in walk([each.value]) if isinstance(part, Variable)}
        if read & stored and not isinstance(each.value, Variable) and name in ("set", "put"):
            held = Variable(f"_#value{each.at.start}", each.at)
            early.append(Assignment(held, (), each.value, each.at))
            made[index] = Assignment(each.variable, each.keys, held, each.at)
        stored.add(each.variable.name)
    yield from map(Evaluate, early + made)


def _is_two_way(token: Token, code: Expressions) -> bool:
    return code.written(token.children[0]).lower() == "2bind"


def _input(
    name: str, bound: Expression, rest: Sequence[Expression], code: Expressions, at: Span, is_two_way: bool
) -> Iterator[Node]:
    if not (place := assign(bound, unknown(at), at)):
        return
    variable, keys = place.variable, place.keys
    options = tuple((label_of(value, code), value) for value in rest)
    default = rest[0] if rest else None
    if any(isinstance(each, Operation) and each.operator == "spread" for each in rest):
        default = Operation("item", (Operation("list", tuple(rest), at), Constant(1.0, at)), at)
        options = ((ANY_OPTION, Operation("answer", tuple(rest), at)),)
    if name.startswith("force"):
        yield Evaluate(Assignment(variable, keys, unknown(at, *rest), at))
    elif name in _TEXT_BOXES:
        texts = [each for each in rest if not (isinstance(each, Constant) and _is_layout(each.value))]
        yield Input("text", variable, keys, (), None if is_two_way else (texts or [Constant("", at)])[-1], at)
    elif name == "checkbox":
        options = tuple((options[0][0] if options else "", Constant(value, at)) for value in (True, False))
        yield Input("checkbox", variable, keys, options, None if is_two_way else Constant(False, at), at)
    elif name in ("dialog", "alert"):
        buttons = tuple(rest[1:]) or (Constant("OK", at),)
        yield Evaluate(Assignment(variable, keys, Operation("answer", buttons, at), at))
    elif rest:
        yield Input("list" if name == "dropdown" else "cycle", variable, keys, options, default, at)


def _is_layout(value: object) -> bool:
    """A box's height, or its width written as `==XX==`."""
    return not isinstance(value, str) or (
        bool(value) and len(set(value) - {"="}) == 1 and ("=" in value or "X" in value)
    )
