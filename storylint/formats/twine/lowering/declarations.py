"""Finds the constants that variables are given before play can see them."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from storylint.formats.twine.lowering.call_graph import CallGraph
from storylint.formats.twine.tree import (
    Assignment,
    Body,
    Constant,
    Evaluate,
    Expression,
    Goto,
    Input,
    Operation,
    Variable,
)
from storylint.formats.twine.walking import walk

_WRITTEN_OUT = ("list", "set", "map", "negative", "null", "missing", "style", "named-datatype")


class Declaration(NamedTuple):
    assignment: Assignment
    """It comes before every other use of its variable."""
    runs_once: bool
    """It need then not be played."""


def declarations(once: Body, first_page: Body, calls: CallGraph) -> dict[str, Declaration]:
    """`once` is the markup of the start-up passages."""
    found: dict[str, Declaration] = {}
    seen: set[str] = set()
    for position, node in enumerate(once + first_page):
        for each in _assignments(node.expression) if isinstance(node, Evaluate) else ():
            name = each.variable.name
            if name[0] != "_" and name not in seen and not each.keys and _is_written_out(each.value):
                seen.add(name)
                found[name] = Declaration(each, position < len(once))
        for item in walk(chain.from_iterable(calls.run_with((node,)))):
            if isinstance(item, Goto):
                return found
            if isinstance(item, Variable | Assignment | Input):
                seen.add(item.name if isinstance(item, Variable) else item.variable.name)
    return found


def _assignments(value: Expression) -> Iterator[Assignment]:
    if isinstance(value, Assignment):
        yield value
    elif isinstance(value, Operation) and value.operator == "all-of":
        yield from (each for operand in value.operands for each in _assignments(operand))


def _is_written_out(value: Expression) -> bool:
    if isinstance(value, Operation):
        return value.operator in _WRITTEN_OUT and all(map(_is_written_out, value.operands))
    return isinstance(value, Constant)
