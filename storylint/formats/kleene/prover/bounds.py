"""A box for each place that holds every state in which a player can be there."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from storylint.formats.kleene.play.program import INFINITY, Bound, Flip, Put, Shift, State, ops_in
from storylint.formats.kleene.prover.boxes import Box, box_of, join
from storylint.formats.kleene.prover.flow import Flow
from storylint.formats.kleene.prover.images import Images
from storylint.formats.kleene.prover.steps import Meter, OutOfStepsError
from storylint.formats.kleene.prover.timing import Timing

_LAPS_BEFORE_WIDENING = 2
_LAPS_BEFORE_INFINITY = 6
_CAREFUL_VISITS = 2_500
"""After so many visits to the places of one loop, and two more for each, it is taken to do all that it might."""
_STEPS_PER_GOAL = 60


class Bounds:
    def __init__(self, flow: Flow, timing: Timing, meter: Meter, starts: Iterable[State]) -> None:
        self._flow = flow
        self._meter = meter
        self._program = program = flow.program
        self._images = Images(program, timing, meter)
        self._timers = {event.timer for event in program.events}
        self._laps: Counter[int] = Counter()
        self.boxes: list[Box | None] = [None] * len(program.places)
        self.rebooked = self._images.rebooked
        for state in starts:
            self._add(state.place, box_of(program, state))
        meter.allow(_STEPS_PER_GOAL * (program.goals + _CAREFUL_VISITS))
        with suppress(OutOfStepsError):
            for component in flow.components:
                self._settle(component)
            return
        slots = len(program.scales)
        self.boxes = [Box(-1, -1, (-INFINITY,) * slots, (INFINITY,) * slots)] * len(program.places)

    def _settle(self, component: list[int]) -> None:
        rank = self._flow.rank
        members = set(component)
        stale = {place for place in component if self.boxes[place]}
        care = _CAREFUL_VISITS + 2 * len(component)
        extremes = None
        while stale:
            if care < 0 and extremes is None:
                extremes = self._extremes(component)
            for place in component:
                if place not in stale or not (box := self.boxes[place]):
                    continue
                stale.remove(place)
                care -= 1
                if extremes:
                    box = self.boxes[place] = join(box, extremes)
                for choice in self._program.places[place].choices:
                    self._meter.spend()
                    for target, image in self._images.after(box, choice):
                        if self._add(target, image, closes_loop=rank[target] <= rank[place]) and target in members:
                            stale.add(target)

    def _add(self, place: int, box: Box, closes_loop: bool = False) -> bool:
        old = self.boxes[place]
        if old:
            box = join(old, box)
            if closes_loop and (box.lows != old.lows or box.highs != old.highs):
                box = self._widened(place, old, box)
        self.boxes[place] = box
        return box != old

    def _widened(self, place: int, old: Box, new: Box) -> Box:
        """Jumps a limit that keeps moving to the next number that is tested, and at last to infinity."""
        for slot, gauge in enumerate(self._flow.gauges):
            low, high = new.lows[slot], new.highs[slot]
            if low == old.lows[slot] and high == old.highs[slot]:
                continue
            key = place * len(new.lows) + slot
            self._laps[key] += 1
            if self._laps[key] <= _LAPS_BEFORE_WIDENING:
                continue
            marks = gauge.marks if self._laps[key] <= _LAPS_BEFORE_INFINITY else gauge.marks[:1] + gauge.marks[-1:]
            if low < old.lows[slot]:
                stops: list[Bound] = sorted({-INFINITY, *marks, *(mark - gauge.most_lost for mark in marks)})
                low = min(low, 1) if slot in self._timers else stops[bisect_right(stops, low) - 1]
            if high > old.highs[slot] and slot not in self._timers:
                stops = sorted({INFINITY, *marks, *(mark + gauge.most_gained for mark in marks)})
                high = stops[bisect_left(stops, high)]
            new = new.ranged(slot, low, high)
        return new

    def _extremes(self, component: list[int]) -> Box:
        """Whatever the places of a loop could do, if each could be played any number of times in any order."""
        places = [self._program.places[place] for place in component]
        on = off = 0
        lows: list[Bound] = [INFINITY] * len(self._program.scales)
        highs: list[Bound] = [-INFINITY] * len(lows)
        for ops in (each for place in places for each in (place.on_enter, *(c.ops for c in place.choices))):
            for op in ops_in(ops):
                if isinstance(op, Flip):
                    on, off = on | op.on, off | op.off
                elif isinstance(op, Put):
                    lows[op.slot], highs[op.slot] = min(lows[op.slot], op.value), max(highs[op.slot], op.value)
                elif isinstance(op, Shift) and op.amount < 0:
                    lows[op.slot] = -INFINITY
                elif isinstance(op, Shift):
                    highs[op.slot] = INFINITY
        return Box(on, off, tuple(lows), tuple(highs))
