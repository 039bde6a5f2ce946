"""Loop acceleration: proves that a loop which can raise a counter once can raise it from far below; or lower it.

Suppose that some states can leave with any value of a band, and that from just below the band each of them can get
back among them, inside it, passing only tests that a value up to so much lower passes too. Then the same play works
from those lower values, each time ending higher, and so they can all leave.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from storylint.prover.closure import Closure
from storylint.prover.diagrams import Diagram
from storylint.prover.flow import levels_in
from storylint.prover.gauges import Gauge
from storylint.prover.model import Model
from storylint.prover.preimages import Preimages
from storylint.prover.ranges import INFINITY, Bound, add

_BAND = 3
"""Its width, in the counter's largest steps."""
_LAPS = 6
_ROUNDS = 5


class _Band(NamedTuple):
    low: int
    high: int
    reach: Bound
    """How far from the value next to the band the claim goes: downward for a counter that is raised."""

    @property
    def outside(self) -> int:
        return self.low - 1 if self.reach < 0 else self.high + 1


def pump(model: Model, leaving: Closure, region: list[int]) -> None:
    support = 0
    for states in leaving.sets.values():
        support |= states.support
    for slot in levels_in(support & (1 << model.flow.slot_count) - 1):
        if any(
            not (box := model.intervals.boxes[node]) or not (values := box.ranges[slot]) or values.others
            for node in region
        ):
            continue
        for band in _bands(model.gauges[slot]):
            far = add(band.outside, band.reach)
            claimed = model.sets.within(slot, min(far, band.low), max(far, band.high))
            for node, states in _returning(model, leaving, region, slot, band).items():
                leaving.add(node, model.sets.both(states, claimed))


def _bands(gauge: Gauge) -> Iterator[_Band]:
    if not gauge.cuts:
        return
    first, last = gauge.cuts[0], gauge.cuts[-1]
    rise, fall = _BAND * gauge.most_gained, _BAND * gauge.most_lost
    for lower, upper in pairwise(gauge.cuts):
        if upper - lower > 2 * (rise + fall):
            yield from [_Band(upper, upper + rise, lower + fall - upper + 1)] if rise else []
            yield from [_Band(lower - 1 - fall, lower - 1, upper - 1 - rise - lower)] if fall else []
    if rise:
        yield from (_Band(last, last + rise, -INFINITY), _Band(first - 1 - rise, first - 1, -INFINITY))
    if fall:
        yield from (_Band(first - 1 - fall, first - 1, INFINITY), _Band(last, last + fall, INFINITY))


def _returning(model: Model, leaving: Closure, region: list[int], slot: int, band: _Band) -> dict[int, Diagram]:
    sets = model.sets

    def passed_further_out(test: Diagram) -> Diagram:
        return sets.eroded(test, slot, band.reach) if test.support >> slot & 1 else test

    preimages = Preimages(model.semantics, surely=True, adjust=passed_further_out)
    starts = [node for node in region if model.nodes[node].begins_turn]
    hoped = {node: sets.over_range(leaving.at(node), slot, band.low, band.high, for_all=True) for node in starts}
    for _ in range(_ROUNDS):
        inside = {node: sets.both(states, sets.within(slot, band.low, band.high)) for node, states in hoped.items()}
        back = Closure(model, preimages, inside, set(region), unbounded_slots=1 << slot, settled=leaving.settled)
        for node in region:
            for edge in model.intervals.edges[node]:
                back.pull(node, edge)
        back.grow_for(_LAPS)
        shown = {node: sets.both(hoped[node], sets.with_value(back.at(node), slot, band.outside)) for node in starts}
        if shown == hoped:
            return shown
        hoped = shown
    return {}
