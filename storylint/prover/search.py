"""Backward search with counterexample-guided refinement: works back from some states until they meet a visit.

At first only the variables of the question count, and every test of another is passed. If nothing meets, the answer
is no. If something does, it is played forwards for real; a test that stops it is counted from then on.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from storylint.program.blocks import Assign
from storylint.program.interpreter import Watch
from storylint.program.running import Run
from storylint.program.store import Store
from storylint.prover.budget import OutOfStepsError
from storylint.prover.closure import Closure
from storylint.prover.diagrams import Diagram
from storylint.prover.flow import levels_in
from storylint.prover.model import Model
from storylint.prover.player import Visit
from storylint.prover.preimages import Preimages
from storylint.prover.ranges import INFINITY
from storylint.prover.visits import Visits

_LAPS_BEFORE_WIDENING = 3
_MEETINGS_TRIED = 3
_DETOURS = 40
_COSTLY = 4_000
"""Steps. After two such rounds that each find some more flags, all the flags that were passed are counted."""
_WIDEST_MARGIN = 200


class Query(NamedTuple):
    targets: Callable[[], Mapping[int, Diagram]]
    """The states sought, at the start of each node."""
    is_met: Callable[[Visit], bool]
    watch: Watch | None = None


def store_at_start(visit: Visit, index: int) -> Store:
    """The variables as the turn begins that takes the item."""
    if not (item := visit.position.menu[index]).captured:
        return visit.state.store
    (run := Run(visit.state.store)).resume(item)
    return run


class Search:
    def __init__(self, model: Model, visits: Visits, question: Query, with_flags: bool = False) -> None:
        """`with_flags` counts all flags from the outset, which helps where clocks keep stopping the play first."""
        self._model = model
        self._visits = visits
        self._question = question
        self._targets = question.targets()
        self._counted = (1 << len(model.flow.variables)) - (1 << model.flow.slot_count) if with_flags else 0
        for target in self._targets.values():
            self._counted |= target.support
        self._passed = 0
        """The variables whose tests were passed."""
        self._slow_rounds = 0
        self._margin = 2
        self._has_widened = False

    def run(self) -> Visit | None:
        """A visit that meets the question, or None if there can be none. Raises `OutOfStepsError` if it cannot tell."""
        while True:
            counted, self._has_widened, self._passed = self._counted, False, 0
            used = self._model.meter.used
            preimages = Preimages(self._model.semantics, adjust=self._passing_uncounted)
            closure = Closure(self._model, preimages, self._targets)
            if not (meetings := self._meetings(closure)):
                return None
            obstacles = 0
            for visit, index in meetings:
                if isinstance(found := self._play_on(visit, index, closure), Visit):
                    return found
                obstacles |= found
            self._counted |= obstacles
            flags = -1 << self._model.flow.slot_count
            self._slow_rounds += bool(obstacles & flags) and self._model.meter.used - used > _COSTLY
            if self._slow_rounds >= 2:
                self._counted |= self._passed & flags
            if self._counted == counted:
                self._sharpen()

    def cone(self, counted: int) -> Callable[[Visit, int], bool]:
        """Tells the items of a menu that may lead to the states sought, for all that these further variables say."""
        self._counted |= counted
        model = self._model
        closure = Closure(model, Preimages(model.semantics, adjust=self._passing_uncounted), self._targets)
        deque(self._grown(closure), maxlen=0)
        return lambda visit, at: model.encoding.holds(closure.at(visit.position.moves[at]), store_at_start(visit, at))

    def _sharpen(self) -> None:
        """No test was seen to stop the play, so the sets were too large for another reason."""
        if self._has_widened and self._margin <= _WIDEST_MARGIN:
            self._margin *= 6
        elif self._passed:
            self._counted |= self._passed
        else:
            raise OutOfStepsError

    def _grown(self, closure: Closure) -> Iterator[int]:
        def widen(node: int, states: Diagram) -> Diagram:
            return self._widened(node, states) if closure.laps[node] >= _LAPS_BEFORE_WIDENING else states

        return closure.grow(widen)

    def _meetings(self, closure: Closure) -> list[tuple[Visit, int]]:
        holds = self._model.encoding.holds
        for node in self._grown(closure):
            if moves := self._visits.at.get(node):
                self._model.meter.spend(len(moves) // 8)
                if met := [move for move in moves if holds(closure.sets[node], store_at_start(*move))]:
                    return sorted(met, key=lambda move: move[0].depth)[:_MEETINGS_TRIED]
        return []

    def _passing_uncounted(self, test: Diagram) -> Diagram:
        if not (uncounted := test.support & ~self._counted):
            return test
        self._passed |= uncounted
        return self._model.sets.quantified(test, uncounted, for_all=False)

    def _widened(self, node: int, states: Diagram) -> Diagram:
        """Stops telling apart the values of an unbounded counter that lie well beyond any that matter."""
        model = self._model
        box = model.intervals.boxes[node]
        assert box
        for slot in levels_in(states.support & (1 << model.flow.slot_count) - 1):
            gauge, values = model.gauges[slot], box.ranges[slot]
            if values and not values.others and (marks := [*gauge.cuts, *gauge.values]):
                margin = self._margin * gauge.step
                low = min(marks) - margin if values.low == -INFINITY else -INFINITY
                high = max(marks) + margin if values.high == INFINITY else INFINITY
                wider = model.sets.trimmed(states, slot, low, high, blur=True)
                self._has_widened |= wider is not states
                states = wider
        return states

    def _play_on(self, start: Visit, index: int, closure: Closure) -> Visit | int:
        """Follows the sets from the one that joined last to the target, backing out of a few dead ends.

        If it fails, it gives the variables that stopped it.
        """
        question = self._question
        if question.is_met(start):
            return start
        stack = [(self._joined(start.position.moves[index], store_at_start(start, index), closure), start, index)]
        detours, obstacles = _DETOURS, 0
        while stack and detours:
            joined, visit, index = stack.pop()
            onward = []
            played = self._visits.player.turns
            outcomes = self._visits.take(visit, index, question.watch, every_way=True)
            if met := next(filter(question.is_met, outcomes), None):
                return met
            self._model.meter.spend(8 * (self._visits.player.turns - played))
            for after in outcomes:
                for at, node in after.position.moves.items():
                    if (earlier := self._joined(node, store_at_start(after, at), closure)) < joined:
                        onward.append((earlier, after, at))
            stack += sorted(onward, key=lambda move: -move[0])
            if not onward:
                detours -= 1
                obstacles = obstacles or self._obstacles(visit, index, joined, closure)
        return obstacles

    def _obstacles(self, visit: Visit, index: int, joined: float, closure: Closure) -> int:
        """Walks the turn by which the state joined its set, to the first uncounted test that it really fails."""
        model, holds = self._model, self._model.encoding.holds
        node, store, sources = visit.position.moves[index], Run(store_at_start(visit, index)), 0
        while True:
            for op in model.nodes[node].ops:
                if isinstance(op, Assign):
                    model.layout.assigner(op)(store)
                    sources |= model.flow.reads(op.value) if model.flow.writes(op) & self._counted else 0
                else:
                    model.layout.forget(
                        store, (model.flow.variables[each] for each in levels_in(model.flow.writes(op)))
                    )
            ways = [
                (not holds(model.maybe.guard(node, edge), store), earlier, edge)
                for edge in model.intervals.edges[node]
                if (earlier := self._joined(edge.to, store, closure)) < joined
                and holds(closure.preimages.guard(node, edge), store)
            ]
            if not ways:
                return sources & ~self._counted
            is_shut, joined, edge = min(ways, key=lambda way: way[:2])
            if is_shut:
                return model.maybe.guard(node, edge).support & ~self._counted
            if edge.ends_turn:
                return sources & ~self._counted
            node = edge.to

    def _joined(self, node: int, store: Store, closure: Closure) -> float:
        history, holds = closure.history.get(node, []), self._model.encoding.holds
        position = bisect_left(history, True, key=lambda entry: holds(entry[1], store))
        return history[position][0] if position < len(history) else INFINITY
