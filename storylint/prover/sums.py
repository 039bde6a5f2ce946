"""Linear invariants of counters that once-only choices feed.

If each such choice sets a flag and adds a weight, then the counter less the weights of the flags that are set never
moves. That difference is found by interval analysis, which is sound whatever the weights and whatever else happens.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from storylint.program.blocks import Assign
from storylint.program.expressions import Const
from storylint.prover.automaton import Op
from storylint.prover.boxes import Box
from storylint.prover.diagrams import NOTHING, Diagram, sample
from storylint.prover.flow import levels_in
from storylint.prover.gauges import shift_of
from storylint.prover.preimages import Semantics
from storylint.prover.ranges import INFINITY, Bound, add

_LAPS_BEFORE_WIDENING = 2
_FEWEST_FLAGS = 6
"""In one loop. With fewer, the diagrams need no help."""
_Interval = tuple[Bound, Bound]


class _Sum(NamedTuple):
    weights: dict[int, int]
    """By the level of the flag."""
    loops: set[int]
    """The components in which several of the flags are set."""
    differences: dict[int, _Interval]
    """By node."""
    counted: dict[int, tuple[int, int]]
    penalties: dict[tuple[Diagram, int], Bound]
    """These two are caches."""


class Sums:
    def __init__(self, semantics: Semantics, entries: list[int]) -> None:
        self._semantics = semantics
        self._flow = semantics.flow
        self._sets = semantics.encoding.sets
        self._entries = entries
        self._sums: dict[int, _Sum | None] = {}

    def rule_out(self, node: int, states: Diagram) -> bool:
        """Whether no state of the set can be at the node. Only in a loop do the diagrams need this help."""
        if len(self._flow.components[loop := self._flow.component_of[node]]) == 1:
            return False
        for slot in levels_in(states.support & (1 << self._flow.slot_count) - 1):
            if slot not in self._sums:
                self._sums[slot] = self._find(slot)
            if (found := self._sums[slot]) and loop in found.loops:
                low, high = found.differences[node]
                if isinstance(high, int) and self._least(states, node, slot, found, 1) > high:
                    return True
                if isinstance(low, int) and self._least(states, node, slot, found, -1) > -low:
                    return True
        return False

    def _least(self, states: Diagram, node: int, slot: int, found: _Sum, sign: int) -> Bound:
        """The least that `sign` times the difference can be in the set, which tests no flag that the box fixes."""
        box = self._semantics.box(node, 0)
        if (values := box.ranges[slot]) is None or values.others:
            return -INFINITY
        if node not in found.counted:
            found.counted[node] = self._counted(found.weights, box, 0)
        least: Bound = INFINITY
        for low, high in self._sets.segments(states, slot):
            if (part := values.between(low, high)).numbers:
                rest = self._sets.with_value(states, slot, sample(low, high))
                if (penalty := self._penalty(rest, found, sign)) != INFINITY:
                    least = min(least, add(part.low if sign > 0 else -part.high, penalty))
        return add(least, -found.counted[node][1] if sign > 0 else found.counted[node][0])

    def _penalty(self, states: Diagram, found: _Sum, sign: int) -> Bound:
        """How far the flags of the set must fall short of making `sign` times the difference least."""
        if not states.branches:
            return INFINITY if states is NOTHING else 0
        if (penalty := found.penalties.get((states, sign))) is None:
            weight, penalty = sign * found.weights.get(states.level, 0), INFINITY
            for at, branch in enumerate(states.branches):
                penalty = min(penalty, add(self._penalty(branch, found, sign), abs(weight) * ((weight > 0) != at)))
            found.penalties[states, sign] = penalty
        return penalty

    def _counted(self, weights: dict[int, int], box: Box, start: int) -> tuple[int, int]:
        """The least and the most that the weights of the flags can add to `start`."""
        low = high = start
        for level, weight in weights.items():
            mask = 1 << level - self._flow.slot_count
            ways = [weight] * bool(box.maybe_on & mask) + [0] * bool(box.maybe_off & mask)
            low, high = low + min(ways), high + max(ways)
        return low, high

    def _find(self, slot: int) -> _Sum | None:
        flow, intervals = self._flow, self._semantics.intervals
        initial, weights = flow.variables[slot].initial, self._weights(slot)
        weighted, written = sum(1 << level for level in weights), self._semantics.written
        flipped = (reduce(or_, map(written.__getitem__, component)) & weighted for component in flow.components)
        if not (loops := {number for number, flags in enumerate(flipped) if flags.bit_count() >= _FEWEST_FLAGS}):
            return None
        found: dict[int, _Interval] = dict.fromkeys(
            self._entries, (initial, initial) if type(initial) is int else (-INFINITY, INFINITY)
        )
        touched = 1 << slot | weighted
        for component in flow.components:
            stale, laps = set(component) & found.keys(), 0
            while stale:
                laps += 1
                for node in component:
                    if node not in stale:
                        continue
                    stale.remove(node)
                    low, high = found[node]
                    if written[node] & touched:
                        for position, op in enumerate(flow.nodes[node].ops):
                            low, high = self._after(op, self._semantics.box(node, position), slot, weights, low, high)
                    for _, to, _, _ in intervals.edges[node]:
                        old = found.get(to)
                        new = (min(low, old[0]), max(high, old[1])) if old else (low, high)
                        if old and laps > _LAPS_BEFORE_WIDENING and flow.nodes[to].rank <= flow.nodes[node].rank:
                            new = old[0] if new[0] == old[0] else -INFINITY, old[1] if new[1] == old[1] else INFINITY
                        if new != old:
                            found[to] = new
                            stale.update([to] if flow.component_of[to] == flow.component_of[node] else [])
        return _Sum(weights, loops, found, {}, {})

    def _after(self, op: Op, box: Box, slot: int, weights: dict[int, int], low: Bound, high: Bound) -> _Interval:
        written = self._flow.writes(op)
        if written >> slot & 1:
            values = box.ranges[slot]
            if (shift := shift_of(op)) is not None and values and not values.others:
                return add(low, shift), add(high, shift)
            if isinstance(op, Assign) and isinstance(op.value, Const) and type(op.value.value) is int:
                least, most = self._counted(weights, box, -op.value.value)
                return -most, -least
            return -INFINITY, INFINITY
        for level in levels_in(written):
            if weight := weights.get(level):
                mask = 1 << level - self._flow.slot_count
                was = [1] * bool(box.maybe_on & mask) + [0] * bool(box.maybe_off & mask)
                now = [int(self._semantics.layout.sets_flag(op))] if isinstance(op, Assign) else [0, 1]
                changes = [weight * (before - after) for before in was for after in now]
                low, high = add(low, min(changes)), add(high, max(changes))
        return low, high

    def _weights(self, slot: int) -> dict[int, int]:
        """For a flag that is set where it was surely off, the most that the counter moves on from there."""
        flow, semantics = self._flow, self._semantics
        weights: dict[int, int] = {}
        for node in flow.order:
            if semantics.written[node] >> flow.slot_count and (box := semantics.intervals.boxes[node]):
                flips = (op for op in flow.nodes[node].ops if isinstance(op, Assign) and semantics.layout.sets_flag(op))
                fresh = [op.variable for op in flips if not box.maybe_on & semantics.layout.flags[op.variable].mask]
                if fresh and (weight := self._gain(node, slot)):
                    level = flow.levels[fresh[0]]
                    weights[level] = max(weight, weights.get(level, 0), key=abs)
        return weights

    def _gain(self, start: int, slot: int) -> int:
        """The largest change on a way through nodes to which only this one leads."""
        flow, intervals = self._flow, self._semantics.intervals
        gains = {start: 0}
        arrivals: dict[int, int] = {}
        for node in (pending := [start]):
            gains[node] += sum(shift_of(op) or 0 for op in flow.nodes[node].ops if flow.writes(op) >> slot & 1)
            for _, to, _, _ in intervals.edges[node]:
                gains[to] = max(gains[node], gains.get(to, 0), key=abs) if to not in pending else gains[to]
                arrivals[to] = arrivals.get(to, 0) + 1
                if arrivals[to] == len(intervals.incoming[to]) and to != start and not flow.nodes[to].begins_turn:
                    pending.append(to)
        return max((gains[node] for node in pending), key=abs)
