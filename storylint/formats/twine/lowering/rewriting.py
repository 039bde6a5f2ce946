"""Rebuilds a passage's tree with some parts replaced."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, replace
from typing import Any

from storylint.formats.twine.tree import Assignment, Body, Branch, Evaluate, Expression, Node, Operation, Prose, Script
from storylint.formats.twine.walking import parts, walk

DRAWS = ("either", "random", "fraction", "shuffle", "prompt", "confirm", "answer")
Rewrite = Callable[[Any], Any]
"""Gives what stands in place of a node or expression, or None to leave it and look inside."""


def rewritten(body: Body, rewrite: Rewrite) -> Body:
    done: dict[object, object] = {}

    def visit(item: Any) -> Any:
        if type(item) is tuple:
            new = tuple(map(visit, item))
            return item if all(a is b for a, b in zip(new, item, strict=True)) else new
        if isinstance(item, Prose | Script) or not isinstance(item, Node | Expression | Branch):
            return item
        if item not in done:
            done[item] = inside(rewrite(item) or item)
        return done[item]

    def inside(item: Any) -> Any:
        old = {name: getattr(item, name) for name in (each.name for each in fields(item) if each.name != "at")}
        new = {name: visit(value) for name, value in old.items()}
        return item if all(new[name] is old[name] for name in old) else replace(item, **new)

    result: Body = visit(body)
    return result


def with_parents(
    items: Iterable[Node | Expression],
) -> Iterator[tuple[Node | Expression, tuple[Node | Expression, ...]]]:
    """Each node and expression with those that it lies in, nearest first, as far as its statement."""
    pending: list[tuple[Node | Expression, tuple[Node | Expression, ...]]] = [(item, ()) for item in items]
    while pending:
        item, parents = pending.pop()
        yield item, parents
        above = (item, *parents) if isinstance(item, Expression) else (item,)
        pending += ((part, above) for part in parts(item))


def is_only_shown(parents: tuple[Node | Expression, ...]) -> bool:
    """Nothing but the text on the page depends on an expression with these parents."""
    return isinstance(parents[-1], Evaluate) and not any(isinstance(each, Assignment) for each in parents)


def is_repeatable(item: Expression) -> bool:
    """It gives the same value each time, and changes nothing."""
    return not any(
        isinstance(each, Assignment) or (isinstance(each, Operation) and each.operator in DRAWS)
        for each in walk([item])
    )
