"""What SugarCube's own macros do."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from storylint.formats.twine.building import assign, for_each
from storylint.formats.twine.printing import printed
from storylint.formats.twine.sugarcube.arguments import Arguments, destination
from storylint.formats.twine.sugarcube.controls import CONTROLS, control
from storylint.formats.twine.sugarcube.expressions import VARIABLE
from storylint.formats.twine.sugarcube.tags import CHILDREN, Tag
from storylint.formats.twine.tree import (
    ANYWHERE,
    MAX_NESTING,
    Assignment,
    Body,
    Branch,
    Capture,
    Constant,
    Evaluate,
    Expression,
    Goto,
    If,
    Include,
    Jump,
    Link,
    Loop,
    Node,
    Operation,
    Prose,
    Region,
    Revise,
    Show,
    Silent,
    Timer,
    Variable,
    Widget,
    unknown,
)
from storylint.formats.twine.walking import walk
from storylint.source.text import Span

CONTAINERS = frozenset(
    ["append", "button", "capture", "click", "createaudiogroup", "createplaylist", "do", "done", "for", "link",
     "linkappend", "linkprepend", "linkreplace", "nobr", "prepend", "repeat", "replace", "script", "silent", "silently",
     "type", "widget", *CHILDREN]
)  # fmt: skip
KNOWN = CONTAINERS | frozenset(
    ["-", "=", "actions", "addclass", "audio", "back", "break", "cacheaudio", "choice", "continue", "copy", "display",
     "forget", "goto", "include", "masteraudio", "playlist", "print", "redo", "remember", "remove", "removeaudiogroup",
     "removeclass", "removeplaylist", "return", "run", "set", "setplaylist", "stop", "stopallaudio", "toggleclass",
     "track", "unset", "waitforaudio", *CONTROLS]
)  # fmt: skip
_RANGE = re.compile(rf"(?:(?:({VARIABLE})\s*,\s*)?({VARIABLE})\s+)?range\s+(\S[\s\S]*)")
_SECONDS = re.compile(r"([\d.]+)(m?)s")
_REDO = "do"


def macro(tag: Tag, arguments: Arguments, parse: Callable[[int, int], Body]) -> Iterator[Node]:
    """`parse` reads a stretch of the passage."""
    at = arguments.text.span(tag.start, tag.end)
    end = tag.closer.start if tag.closer and tag.name in CONTAINERS else tag.end
    stops = [*(child.start for child in tag.children if child.start < end), end]
    clauses = list(zip([tag, *tag.children], stops, strict=False))
    match tag.name:
        case "set" | "run" | "remember":
            yield from arguments.statements(*tag.arguments)
        case "script":
            is_plain = "twinescript" not in arguments.text.value[slice(*tag.arguments)].lower()
            yield from arguments.statements(tag.end, end, is_plain)
        case "print" | "=":
            yield from printed(arguments.expression(*tag.arguments), is_harlowe=False)
        case "-":
            yield Evaluate(arguments.expression(*tag.arguments), is_printed=True)
        case "unset" | "forget":
            yield from (Evaluate(Assignment(each, (), Constant(None, at), at)) for each in _variables(tag, arguments))
        case "capture":
            yield Capture(tuple(each.name for each in _variables(tag, arguments)), parse(tag.end, end))
        case "if":
            tested = [(each, stop) for each, stop in clauses if each.name != "else"]
            branches = [Branch(arguments.expression(*each.arguments), parse(each.end, stop)) for each, stop in tested]
            yield If(
                tuple(branches), next((parse(each.end, stop) for each, stop in clauses if each.name == "else"), ())
            )
        case "switch":
            yield from _switch(clauses, arguments, parse)
        case "for":
            yield from _for(tag, parse(tag.end, end), arguments)
        case "timed":
            body: Body = ()
            for each, stop in reversed(clauses[:MAX_NESTING]):
                seconds = _seconds(arguments.of(each))
                body = (Timer(seconds, parse(each.end, stop) + body, arguments.text.span(each.start, each.end)),)
            yield from body
        case name if name in CONTROLS:
            yield from control(tag, arguments)
        case _:
            yield from _with_values(tag.name, arguments.of(tag), parse(tag.end, end), arguments, at)


def _with_values(name: str, values: list[Expression], body: Body, arguments: Arguments, at: Span) -> Iterator[Node]:
    first = values[0] if values else None
    is_link = isinstance(first, Operation) and first.operator == "link"
    label = arguments.label(first) if first else name.title()
    target = destination(values[0]) if is_link else destination(values[1]) if len(values) > 1 else None
    match name:
        case "link" | "button" | "click":
            yield from _shown(first)
            yield link(label, target, (Silent(body),) if body else (), at, repeats=target is None)
        case "linkappend" | "linkprepend" | "linkreplace":
            yield from _shown(first)
            yield Link(label, None, body, at)
        case "return":
            yield link(label, target or Operation("previous", (), at), (), at)
        case "back":
            yield Link(label, None, (Jump("undo", at),), at)
        case "actions" | "choice":
            for each in values if name == "actions" else values[:1]:
                yield link(arguments.label(each), destination(each), (), each.at)
        case "goto" | "include" | "display" if first and (target := destination(first)):
            yield Goto(target, at) if name == "goto" else Include(target, at)
        case "append" | "prepend" | "replace" | "remove":
            yield Revise(_selectors(first), body, replaces=name in ("replace", "remove"))
        case "repeat" | "type":
            yield Timer(_seconds(values) if name == "repeat" else None, body, at, repeats=name == "repeat")
        case "done":
            yield Timer(0.0, (Silent(body),), at)
        case "do":
            yield Region((_REDO,), body, body)
        case "redo":
            yield Show(_REDO, again=True)
        case "silent" | "silently":
            yield Silent(body)
        case "widget" if isinstance(first, Constant):
            yield Widget(str(first.value), body, first.at)
        case "stop" | "break" | "continue":
            yield Jump(name, at)
        case _:
            yield from map(Evaluate, values)
            yield from body


def link(label: str, target: Expression | None, body: Body, at: Span, repeats: bool = False) -> Link:
    if isinstance(target, Operation) and target.operator == "address":
        return Link(label, None, (*body, Jump("away", at)), at)
    return Link(label, target, body, at, repeats)


def _shown(label: Expression | None) -> Iterator[Node]:
    if label and not (isinstance(label, Operation) and label.operator == "link"):
        yield Silent((Evaluate(label, is_printed=True),))


def _variables(tag: Tag, arguments: Arguments) -> list[Variable]:
    found = re.compile(VARIABLE).finditer(arguments.text.value, *tag.arguments)
    return [Variable(each[0], arguments.text.span(*each.span())) for each in found]


def _selectors(value: Expression | None) -> tuple[str, ...]:
    written = str(value.value) if isinstance(value, Constant) else ""
    return tuple(each.strip() if re.fullmatch(r"\s*[#.][\w-]+\s*", each) else ANYWHERE for each in written.split(","))


def _seconds(values: list[Expression]) -> float | None:
    found = _SECONDS.fullmatch(str(values[0].value)) if values and isinstance(values[0], Constant) else None
    return (
        float(found[1]) / (1000 if found[2] else 1) if found and found[1].count(".") < 2 and found[1] != "." else None
    )


def _switch(clauses: list[tuple[Tag, int]], arguments: Arguments, parse: Callable[[int, int], Body]) -> Iterator[Node]:
    subject = arguments.expression(*clauses[0][0].arguments)
    if not isinstance(subject, Variable):
        held = Variable(f"_#switch{subject.at.start}", subject.at)
        yield Evaluate(Assignment(held, (), subject, subject.at))
        subject = held
    branches: list[Branch] = []
    otherwise: Body = ()
    for tag, stop in clauses[1:]:
        tests = tuple(Operation("==", (subject, each), each.at) for each in arguments.of(tag))
        if tag.name == "default":
            otherwise = parse(tag.end, stop)
        elif tests:
            at = arguments.text.span(tag.start, tag.end)
            test = replace(tests[0], at=at) if len(tests) == 1 else Operation("||", tests, at)
            branches.append(Branch(test, parse(tag.end, stop)))
    yield If(tuple(branches), otherwise)


def _for_range(items: Expression, key: Variable | None, value: Variable, body: Body) -> Body:
    """A body that only changes each member might as well change a copy, and put that back."""
    at, inside = items.at, list(walk(body))
    key_or_own = key or Variable(f"_#key{at.start}", at)
    put_back = assign(Operation("item", (items, key_or_own), at), Operation("copy", (value,), at), at)
    written = [each for each in inside if isinstance(each, Assignment)]
    own = [each for each in written if each.variable.name == value.name]
    named = {each.name for each in inside if isinstance(each, Variable)} | {each.variable.name for each in written}
    if (
        put_back
        and isinstance(items, Variable)
        and items.name not in named
        and own
        and all(each.keys for each in own)
        and all(isinstance(each, Prose | Evaluate | If | Expression) for each in inside)
    ):
        return for_each(items, key_or_own, value, (*body, Evaluate(put_back)), copies=True)
    return for_each(items, key, value, body)


def _for(tag: Tag, body: Body, arguments: Arguments) -> Iterator[Node]:
    text, (start, end) = arguments.text, tag.arguments
    at = text.span(tag.start, tag.end)
    if found := _RANGE.fullmatch(text.value, start, end):
        key, value = (Variable(found[each], text.span(*found.span(each))) if found[each] else None for each in (1, 2))
        yield from _for_range(arguments.expression(*found.span(3)), key, value or Variable("_#each", at), body)
        return
    marks = [start - 1, *(start + each.start() for each in re.finditer(";", text.value[start:end])), end]
    ranges = [(before + 1, after) for before, after in pairwise(marks)]
    first, test, step = ranges if len(ranges) == 3 else ((start, start), (start, end), (end, end))
    yield from arguments.statements(*first)
    is_endless = not text.value[slice(*test)].strip()
    condition = (
        Constant(True, at) if is_endless else arguments.expression(*test) if len(ranges) in (1, 3) else unknown(at)
    )
    yield Loop(condition, body, arguments.statements(*step))
