"""Harlowe's commands, such as `(set:)` and `(go-to:)`."""

from collections.abc import Iterator, Sequence

from storylint.formats.twine.effects import ANY, VISITS, Effects
from storylint.formats.twine.harlowe import macros
from storylint.formats.twine.harlowe.expressions import Expressions
from storylint.formats.twine.harlowe.lexer import Token
from storylint.formats.twine.html_tags import visible
from storylint.formats.twine.tree import (
    ANYWHERE,
    Assignment,
    Constant,
    Evaluate,
    Expression,
    Goto,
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
    assign,
    unknown,
    walk,
)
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
            yield Evaluate(value, is_printed=True)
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
        case "linkstorylet", _:
            yield Script(Effects(goes_to={ANY}), at, waits_for_click=True)
        case "forgetvisits" | "mockvisits" | "mockturns", _:
            markup.scripts.append(Script(Effects(writes={VISITS}), at))
        case _, (Operation("bind", (bound,)), *rest) if name in macros.INPUTS:
            yield from _input(name, bound, rest, code, at, is_two_way=_is_two_way(token, code))
        case _:
            yield from (
                Evaluate(each, name in ("dialog", "alert")) for each in values if not isinstance(each, Constant)
            )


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


def _assignments(token: Token, name: str, code: Expressions) -> Iterator[Node]:
    at = code.place(token)
    made: list[Assignment] = []
    for items in code.arguments(token):
        assignment = code.assignment(items)
        if assignment and name != "unpack":
            made.append(assignment)
            source = assignment.value
            if name == "move" and (taken := assign(source, unknown(at), at)):
                is_whole = isinstance(source, Variable)
                made.append(Assignment(taken.variable, (), Constant(0.0, at) if is_whole else unknown(at, source), at))
        else:
            named = [each for each in walk([code.value(items)]) if isinstance(each, Variable)]
            made += [Assignment(each, (), unknown(at, *named), at) for each in named]
    # Every value is worked out before the first is stored.
    early: list[Assignment] = []
    stored: set[str] = set()
    for index, each in enumerate(made):
        read = {part.name for part in walk([each.value]) if isinstance(part, Variable)}
        if read & stored and not isinstance(each.value, Variable) and name != "move":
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
    if name.startswith("force") or any(isinstance(each, Operation) and each.operator == "spread" for each in rest):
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
        yield Input("list" if name == "dropdown" else "cycle", variable, keys, options, rest[0], at)


def _is_layout(value: object) -> bool:
    """A box's height, or its width written as `==XX==`."""
    return not isinstance(value, str) or (
        bool(value) and len(set(value) - {"="}) == 1 and ("=" in value or "X" in value)
    )
