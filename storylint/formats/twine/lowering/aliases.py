"""In JavaScript two variables can hold one object, and a change through either shows in both.

SugarCube copies the story's variables between passages, so an alias lasts only for the page on which it is made.
"""

from collections.abc import Container, Iterable, Iterator

import networkx as nx

from storylint.formats.twine.lowering.inference import Inference, Kind
from storylint.formats.twine.tree import Assignment, Expression, Operation, Variable

_COPIES = (
    "copy", "values", "keys", "+", "-", "unknown", "slice", "concat", "filter", "mapped", "Array.from", "toUnique",
    "toSorted", "shuffle",
)  # fmt: skip
_METHODS = (
    "append", "append-new", "prepend", "remove", "emptied", "filled", "toSpliced", "toSorted", "toReversed", "shuffle",
    "without-positions", "without-passing", "without-key",
)  # fmt: skip
_MEMBERS = ("item", "at", "first", "last", "find", "flat", "spread", "spliced-out")


def aliases_in(assignments: Iterable[Assignment], types: Inference) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    for each in assignments:
        graph.add_edges_from((each.variable.name, name) for name in _shared_by(each.value, types))
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    return graph


def changed_under_two_names(assignments: list[Assignment], types: Inference) -> Iterator[tuple[set[str], Assignment]]:
    """For the assignments of one page: each group of variables that share an object, and a change to that object."""
    graph = aliases_in(assignments, types)
    whole = set(_shared_whole(assignments, types)) if graph else set()
    for group in nx.connected_components(graph):
        changes = (each for each in assignments if each.variable.name in group and _reaches_shared(each, whole))
        if len(group) > 1 and (change := next(changes, None)):
            yield group, change


def _shared_whole(assignments: list[Assignment], types: Inference) -> Iterator[str]:
    """The variables whose own object, and not only a member of it, may have another name."""
    for each in assignments:
        others = set(_shared_by(each.value, types)) - {each.variable.name}
        if others and not (each.keys or each.in_place):
            yield each.variable.name
        yield from (name for name in others if _holds_whole(each.value, name))


def _reaches_shared(change: Assignment, whole: Container[str]) -> bool:
    """To add to an array, or take from it, changes none of its members."""
    is_change = change.in_place or bool(change.keys)
    return is_change and (change.variable.name in whole or len(change.keys) + _is_method(change) > 1)


def _holds_whole(value: Expression, name: str) -> bool:
    """It may hold the variable's own object, and not only members of that."""
    if isinstance(value, Operation) and value.operator not in (*_COPIES, *_MEMBERS):
        return any(_holds_whole(each, name) for each in value.operands)
    return isinstance(value, Variable) and value.name == name


def _is_method(change: Assignment) -> bool:
    """Its value is made from what it replaces, as that of `push` is."""
    value = change.value
    return isinstance(value, Operation) and value.operator in _METHODS


def _shared_by(value: Expression, types: Inference) -> Iterator[str]:
    """The variables with which the value may share an object."""
    possible = types.of(value)
    if isinstance(value, Operation) and value.operator == "copy":
        return
    if isinstance(value, Variable) and possible.kinds & Kind.ARRAY:
        yield value.name
    elif isinstance(value, Operation) and possible.kinds & (Kind.ARRAY | Kind.UNKNOWN):
        for operand in value.operands:
            if value.operator not in _COPIES or types.of(operand).inner & Kind.ARRAY:
                yield from _shared_by(operand, types)
