"""Narrows down, from the automaton alone, where a player might be caught.

A player who can never finish ends up circling in one strongly connected region, no longer making any progress: a step
that cannot be undone there, such as using up a once-only choice. So it is enough to ask of each region whether every
state that can be reached in it can leave it, or make progress.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from storylint.program.blocks import Assign
from storylint.prover.boxes import Box
from storylint.prover.components import components
from storylint.prover.gauges import shift_of
from storylint.prover.model import Model
from storylint.prover.ranges import INFINITY, Bound


class Progress(NamedTuple):
    """An op that makes progress if its variable lies within these bounds."""

    node: int
    position: int
    level: int
    low: Bound
    high: Bound


class Region(NamedTuple):
    nodes: list[int]
    """Its own, and those that its turns run on to. A way to any other node is a way out."""
    progress: list[Progress]
    free: frozenset[int]
    """Nodes that are known to be ways out."""
    settled: tuple[int, int] = (0, 0)
    """Levels that may be taken to be off, and on."""


def doubtful_regions(model: Model, among: Iterable[list[int]], free: frozenset[int] = frozenset()) -> Iterator[Region]:
    """`free` nodes count as ways out."""
    edges, boxes = model.intervals.edges, model.intervals.boxes
    pending = [([node for node in nodes if boxes[node] and node not in free], free) for nodes in among]
    for candidates, free in pending:
        for loop in _components_among(model, candidates):
            is_loop = len(loop) > 1 or any(edge.to == loop[0] for edge in edges[loop[0]])
            if not is_loop or not any(model.nodes[node].begins_turn for node in loop):
                continue
            region = Region(_with_rest_of_turns(model, loop, free), _progress(model, loop), free)
            leaving = _surely_leaving(model, region)
            if leaving.isdisjoint(loop):
                yield region._replace(nodes=[node for node in region.nodes if node not in leaving], free=free | leaving)
            else:
                pending.append(([node for node in loop if node not in leaving], free | leaving))


def _components_among(model: Model, nodes: list[int]) -> list[list[int]]:
    inside = set(nodes)
    return components(nodes, lambda node: (edge.to for edge in model.intervals.edges[node] if edge.to in inside))


def _with_rest_of_turns(model: Model, loop: list[int], free: frozenset[int]) -> list[int]:
    nodes, known = loop.copy(), set(loop)
    for node in nodes:
        for edge in model.intervals.edges[node]:
            if edge.to not in known and edge.to not in free and not model.nodes[edge.to].begins_turn:
                known.add(edge.to)
                nodes.append(edge.to)
    return nodes


def _progress(model: Model, loop: list[int]) -> list[Progress]:
    """The ops on variables that go only one way within the loop. A number progresses until it is past all its tests."""
    flow = model.flow
    found: dict[int, list[Progress]] = {}
    rising = falling = 0
    for node in loop:
        for position, op in enumerate(model.nodes[node].ops) if model.semantics.written[node] else ():
            written = flow.writes(op)
            level = written.bit_length() - 1
            if isinstance(op, Assign) and level >= flow.slot_count:
                shift, cuts = 1 if model.layout.sets_flag(op) else -1, [1]
            elif (shift := shift_of(op) or 0) and _holds_number(model.semantics.box(node, position), level):
                cuts = model.gauges[level].cuts
            else:
                shift, cuts = 0, []
            rising |= written if shift >= 0 else 0
            falling |= written & ~flow.lasting if shift <= 0 else 0
            if cuts:
                bounds = (-INFINITY, cuts[-1] - 1) if shift > 0 else (cuts[0], INFINITY)
                found.setdefault(level, []).append(Progress(node, position, level, *bounds))
    return [each for level, ops in found.items() if not (rising & falling) >> level & 1 for each in ops]


def _holds_number(box: Box, slot: int) -> bool:
    return (values := box.ranges[slot]) is not None and not values.others


def _surely_leaving(model: Model, region: Region) -> frozenset[int]:
    """The nodes from which every state can leave, stop or make progress."""
    edges, rest = model.intervals.edges, set(region.nodes)

    def leaves(node: int) -> bool:
        out = [edge for edge in edges[node] if edge.to not in rest]
        is_forced = model.nodes[node].is_stop or (model.nodes[node].is_total and 0 < len(out) == len(edges[node]))
        return is_forced or any(model.is_open(node, edge) for edge in out)

    leaving = {each.node: None for each in region.progress if _is_sure(model, each)}
    leaving.update((node, None) for node in region.nodes if node not in leaving and leaves(node))
    rest.difference_update(leaving)
    for node in (found := list(leaving)):
        for earlier, _ in model.intervals.incoming[node]:
            if earlier in rest:
                loop = model.inner_loops.get(earlier)
                fresh = loop.nodes if loop and rest.isdisjoint(loop.exits) else [earlier] if leaves(earlier) else []
                found += filter(rest.__contains__, fresh)
                rest.difference_update(fresh)
    return frozenset(found)


def _is_sure(model: Model, progress: Progress) -> bool:
    box, flag = model.semantics.box(progress.node, progress.position), progress.level - model.flow.slot_count
    if flag >= 0:
        return not (box.maybe_off if progress.low == 1 else box.maybe_on) >> flag & 1
    values = box.ranges[progress.level]
    return values is not None and progress.low <= values.low and values.high <= progress.high
