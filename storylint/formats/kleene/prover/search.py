"""Decides whether some states can be reached, by working back from them until they meet a state that has been.

At first only the variables of the question count, and every test of another is passed. If nothing meets, the
answer is no. If something does, it is played forwards for real; a test that stops it is counted from then on.
"""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import islice

from storylint.formats.kleene.play.program import INFINITY, Bit, State, Within, tests_in
from storylint.formats.kleene.play.turns import choose
from storylint.formats.kleene.prover.backwards import Closure
from storylint.formats.kleene.prover.diagrams import EVERYTHING, NOTHING, Diagram
from storylint.formats.kleene.prover.ground import Ground
from storylint.formats.kleene.prover.steps import OutOfStepsError
from storylint.formats.kleene.prover.visits import Visit, Visits

_LAPS_BEFORE_WIDENING = 3
_MEETINGS_TRIED = 3
_DETOURS = 40
_WIDEST_MARGIN = 200


class Search:
    def __init__(
        self, ground: Ground, visits: Visits, targets: Mapping[int, Diagram], nearest_first: bool = False
    ) -> None:
        self._nearest_first = nearest_first
        self._ground = ground
        self._visits = visits
        self._targets = targets
        self._counted = 0
        for target in targets.values():
            self._counted |= target.support
        self._margin = 2
        self._in_order = False
        self._has_widened = False

    def run(self) -> Visit | None:
        """A visit in the targets, or None if there can be none. Raises `OutOfStepsError` if it cannot tell."""
        while True:
            counted, self._has_widened = self._counted, False
            preimages = self._ground.preimages(self._pass_uncounted, in_order=self._in_order)
            closure = Closure(self._ground, preimages, self._targets, nearest_first=self._nearest_first)
            meetings = self._meetings(closure)
            if not meetings:
                return None
            for meeting in meetings:
                if found := self._play_on(meeting, closure):
                    return found
            if self._counted == counted:
                self._sharpen()

    def _sharpen(self) -> None:
        """No test stopped the play, so the sets were too large for another reason."""
        if not self._ground.is_exact and not self._in_order:
            self._in_order = True
        elif self._has_widened and self._margin <= _WIDEST_MARGIN:
            self._margin *= 6
        else:
            raise OutOfStepsError

    def _meetings(self, closure: Closure) -> list[Visit]:
        holds = self._ground.sets.holds

        def widen(place: int, states: Diagram) -> Diagram:
            return self._widened(place, states) if closure.laps[place] >= _LAPS_BEFORE_WIDENING else states

        for place in closure.grow(widen):
            visits, states = self._visits.at.get(place, []), closure.sets[place]
            self._ground.meter.spend(len(visits) // 8)
            if met := [visit for visit in visits if holds(states, visit.state)]:
                return sorted(met, key=lambda visit: visit.depth)[:_MEETINGS_TRIED]
        return []

    def _pass_uncounted(self, test: Bit | Within) -> Diagram | None:
        return None if self._counted & self._ground.sets.levels(test.bits, test.slots) else EVERYTHING

    def _widened(self, place: int, states: Diagram) -> Diagram:
        """Stops telling apart the values of an unbounded counter that lie well beyond any that matter."""
        box = self._ground.boxes[place]
        assert box
        for slot in self._ground.flow.live_slots[place]:
            gauge = self._ground.flow.gauges[slot]
            if states.support >> slot & 1 and gauge.marks:
                margin = self._margin * max(gauge.most_gained, gauge.most_lost)
                low = min(gauge.marks[0], *gauge.values) - margin if box.lows[slot] == -INFINITY else -INFINITY
                high = max(gauge.marks[-1], *gauge.values) + margin if box.highs[slot] == INFINITY else INFINITY
                wider = self._ground.sets.blurred(states, slot, low, high)
                self._has_widened |= wider is not states
                states = wider
        return states

    def _play_on(self, start: Visit, closure: Closure) -> Visit | None:
        """Follows the sets from the one that joined last to the target, backing out of a few dead ends."""
        ground, program = self._ground, self._ground.program
        stack = [(self._joined(start.state, closure), start)]
        seen = {start.state}
        detours = _DETOURS
        obstacles = 0
        while stack and detours:
            joined, visit = stack.pop()
            state = visit.state
            if ground.sets.holds(self._targets.get(state.place, NOTHING), state):
                return visit
            onward = []
            for choice in program.places[state.place].choices:
                ground.meter.spend(2)
                if choice.guard.holds(state.bits, state.values):
                    for after in choose(program, state, choice):
                        if after not in seen and (earlier := self._joined(after, closure)) < joined:
                            seen.add(after)
                            onward.append((earlier, Visit(after, visit, choice)))
            stack += sorted(onward, key=lambda pair: -pair[0])
            if not onward:
                detours -= 1
                obstacles = obstacles or self._obstacles(state, joined, closure)
        self._counted |= obstacles
        return None

    def _obstacles(self, state: State, joined: float, closure: Closure) -> int:
        """The uncounted variables that are tested by the choice through which the state joined its set."""
        ground = self._ground

        def earlier_at(place: int) -> Diagram:
            history = closure.history.get(place, [])
            position = bisect_left(history, joined, key=lambda entry: entry[0])
            return history[position - 1][1] if position else NOTHING

        found = 0
        for choice in ground.program.places[state.place].choices:
            if ground.sets.holds(closure.preimages.of_choice(choice, earlier_at), state):
                is_open = choice.guard.holds(state.bits, state.values)
                for guard in islice(ground.flow.guards_of(choice), 1, None) if is_open else [choice.guard]:
                    for test in tests_in(guard):
                        if is_open or not test.holds(state.bits, state.values):
                            found |= ground.sets.levels(test.bits, test.slots)
        return found & ~self._counted

    def _joined(self, state: State, closure: Closure) -> float:
        history = closure.history.get(state.place, [])
        position = bisect_left(history, True, key=lambda entry: self._ground.sets.holds(entry[1], state))
        return history[position][0] if position < len(history) else INFINITY
