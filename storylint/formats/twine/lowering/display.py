"""Finds the reads of variables on which nothing depends but the text of a page, as in a loop that lists a bag."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from storylint.formats.twine.lowering.rewriting import is_only_shown, with_parents
from storylint.formats.twine.tree import (
    Assignment,
    Body,
    Capture,
    Constant,
    Evaluate,
    Expression,
    Hook,
    If,
    Loop,
    Node,
    Operation,
    Prose,
    Region,
    Variable,
)
from storylint.formats.twine.walking import walk

_PASSIVE = (Prose, Evaluate, Constant, Variable, Operation, If, Hook, Loop, Region, Capture)


def listed_in_loops(body: Body) -> Iterator[Variable]:
    loops = [each for each in walk(body) if isinstance(each, Loop) and all(map(_is_passive, walk([each])))]
    if not loops:
        return
    inside = set(walk(loops))
    steering = {each.name for each in _steering(body) if each not in inside}
    written = {each.variable.name for each in inside if isinstance(each, Assignment)}
    if written.isdisjoint(steering):
        read = {each.name for each in inside if isinstance(each, Variable) and each.name.startswith("_#")}
        sources = (each for each in walk(body) if isinstance(each, Assignment) and each.variable.name in read)
        yield from (each for each in (*inside, *walk(sources)) if isinstance(each, Variable))


def loop_locals(bodies: Mapping[str, Body]) -> set[str]:
    """The temporary variables on which nothing depends outside a loop that sets them anew for each lap."""
    local: set[str] = set()
    steering: set[str] = set()
    for body in bodies.values():
        loops = [each for each in walk(body) if isinstance(each, Loop)]
        bound: set[Node | Expression] = set()
        for loop in loops:
            local |= (names := _bound_by(loop))
            bound.update(each for each in walk([loop]) if isinstance(each, Variable) and each.name in names)
        steering.update(each.name for each in _steering(body) if each not in bound)
    return local - steering


def _bound_by(loop: Loop) -> set[str]:
    """Its counter, and what it works out from that before anything else."""
    leading = takewhile(lambda node: isinstance(node, Evaluate | Prose), loop.body)
    derived = (each for each in walk(leading) if isinstance(each, Assignment) and not isinstance(each.value, Constant))
    fresh = (each for each in derived if not each.keys and each.variable.name not in _read_by(each))
    counters = (each for each in walk(loop.step) if isinstance(each, Assignment))
    return {each.variable.name for each in (*counters, *fresh) if each.variable.name[0] == "_"}


def _read_by(assignment: Assignment) -> set[str]:
    return {each.name for each in walk([assignment]) if isinstance(each, Variable)}


def _steering(body: Body) -> Iterator[Variable]:
    return (item for item, parents in with_parents(body) if isinstance(item, Variable) and not is_only_shown(parents))


def _is_passive(item: object) -> bool:
    """Words under a condition get a verdict, so they are not."""
    if isinstance(item, If | Hook):
        return not any(isinstance(each, Prose) and re.search(r"\w", each.words) for each in walk([item]))
    return item.variable.name[0] == "_" if isinstance(item, Assignment) else isinstance(item, _PASSIVE)
