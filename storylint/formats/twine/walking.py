"""Goes through a passage's tree."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any

from storylint.formats.twine.effects import ANY, Effects
from storylint.formats.twine.tree import (
    Assignment,
    Body,
    Call,
    Capture,
    Constant,
    Evaluate,
    Expression,
    Goto,
    Hook,
    If,
    Include,
    Input,
    Jump,
    Link,
    Loop,
    Node,
    Operation,
    Region,
    Revise,
    Script,
    Silent,
    Timer,
    Variable,
    Widget,
)

_PARTS: dict[type, Callable[[Any], Sequence[Node | Expression]]] = {
    Constant: lambda item: item.markup or (),
    Operation: attrgetter("operands"),
    Assignment: lambda item: (*item.keys, item.value),
    Evaluate: lambda item: (item.expression,),
    If: lambda item: (*(part for each in item.branches for part in (each.condition, *each.body)), *item.otherwise),
    Hook: lambda item: (item.condition, *item.body),
    Link: lambda item: (item.target, *item.body) if item.target else item.body,
    Timer: lambda item: (item.condition, *item.body) if item.condition else item.body,
    Loop: lambda item: (item.condition, *item.body, *item.step),
    Input: lambda item: (*item.keys, *(value for _, value in item.options), *filter(None, (item.default, item.target))),
    Region: lambda item: item.body or item.content,
    Call: lambda item: (*item.arguments, *(item.contents or ())),
    **dict.fromkeys((Goto, Include), lambda item: (item.target,)),
    **dict.fromkeys((Revise, Silent, Capture, Widget), attrgetter("body")),
}
"""A table, since every pass over a story asks, and `match` tries its classes one by one."""


def parts(item: Node | Expression) -> Sequence[Node | Expression]:
    """What lies directly inside, in the order of the text."""
    return inside(item) if (inside := _PARTS.get(type(item))) else ()


def walk(items: Iterable[Node | Expression]) -> Iterator[Node | Expression]:
    """Every node and expression at any depth, in the order of the text."""
    pending = list(items)[::-1]
    while pending:
        yield (item := pending.pop())
        if inside := _PARTS.get(type(item)):
            pending += inside(item)[::-1]


def effects_in(body: Body) -> Effects:
    """What the markup could do, for where it cannot be told when it runs."""
    effects = Effects()
    for item in walk(body):
        match item:
            case Variable():
                effects.reads.add(item.name)
            case Assignment() | Input():
                effects.writes.add(item.variable.name)
            case Constant(value=str(text)):
                effects.add_text(text)
            case Script():
                effects.update(item.effects)
            case Call():
                effects.calls.add(item.name)
            case Jump("undo" | "restart" | "away"):
                effects.leaves = True
        if isinstance(item, Link | Goto | Include | Input) and item.target:
            name = str(item.target.value) if isinstance(item.target, Constant) else ANY
            (effects.shows if isinstance(item, Include) else effects.goes_to).add(name)
    return effects
