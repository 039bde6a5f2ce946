"""Explicit-state search toward a few goals, where there are too many states to list them all.

It keeps to the cone of states from which a coarse backward search cannot rule the goals out, and it does not follow a
number that has run far past all its tests. Play then guesses, so this can show only that a goal is impossible.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property

from storylint.program.blocks import Assign, Block, Offer
from storylint.program.expressions import Const
from storylint.program.store import Store
from storylint.program.values import UNKNOWN, Value
from storylint.prover.abstraction import Abstraction
from storylint.prover.automaton import Target
from storylint.prover.budget import TOO_MUCH
from storylint.prover.diagrams import NOTHING, Diagram
from storylint.prover.gauges import Gauge, shift_of
from storylint.prover.model import Model
from storylint.prover.player import Player, Visit
from storylint.prover.search import Query, Search
from storylint.prover.visits import Visits

_STEPS_PER_NODE = 6


class Cones:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.hopeless: set[Target] = set()
        """Those that its own play has reached, or on the way to which it had to leave something out."""
        self._shifts = cache(self._shifts_in)

    @cached_property
    def player(self) -> Player:
        return Player(self._model, self._model.guessing)

    def ruled_out(self, targets: Collection[Target], steps: int, turns: int) -> list[Target]:
        """Those that no play reaches. It may raise `TOO_MUCH`."""
        model, player = self._model, self.player
        visits, gauges = Visits(player, player.root), model.live_gauges()
        one_way = model.flow.lasting | sum(1 << slot for slot, gauge in enumerate(gauges) if gauge.is_one_way)
        try:
            admits = self._cone(visits, targets, one_way, steps)
        except TOO_MUCH:
            admits = self._cone(visits, targets, 0, steps)
        model.meter.allow(steps)
        key, limits = Abstraction(model, targets.__contains__, gauges).key, _Limits(gauges)
        last_turn, omissions, seen = player.turns + turns, player.omissions, set()
        pending, left = [player.root], list(targets)
        while pending:
            visit = pending.pop()
            for index in (index for index in visit.position.moves if admits(visit, index)):
                for after in map(limits.clamped, self._outcomes(visits, visit, index, limits.passed(visit))):
                    if (kind := key(after)) not in seen:
                        seen.add(kind)
                        pending.append(after)
            self.hopeless.update(left if player.omissions > omissions else filter(visits.first.__contains__, left))
            left = [each for each in left if each not in self.hopeless]
            if not left or player.turns > last_turn:
                return []
        return left

    def _cone(
        self, visits: Visits, targets: Collection[Target], counted: int, steps: int
    ) -> Callable[[Visit, int], bool]:
        """Variables that go only one way are worth counting: they tell when a goal is lost for good."""
        model, sought = self._model, dict[int, Diagram]()
        model.meter.allow(steps + _STEPS_PER_NODE * len(model.nodes))
        for node, states in (each for target in targets for each in model.states_of(target).items()):
            sought[node] = model.sets.either(sought.get(node, NOTHING), states)
        return Search(model, visits, Query(lambda: sought, lambda _: False)).cone(counted)

    def _outcomes(self, visits: Visits, visit: Visit, index: int, far: Mapping[int, int]) -> list[Visit]:
        """A far number stands for all that lie further out, until a turn moves it back. Then it is forgotten."""
        while True:
            outcomes = visits.take(visit, index, every_way=True)
            trails = (after.turn.trail for after in outcomes if far and after.turn)
            if not (returning := {slot for trail in trails for slot in self._returning(trail, far)}):
                return outcomes
            visit = _with(visit, dict.fromkeys(returning, UNKNOWN))
            far = {slot: side for slot, side in far.items() if slot not in returning}

    def _returning(self, trail: list[Block | Offer], far: Mapping[int, int]) -> Iterator[int]:
        """The far numbers that end further in than they began, or come in as far as some test on the way."""
        moved = dict.fromkeys(far, 0)
        for slot, amount in (shift for passed in trail for shift in self._shifts(passed) if shift[0] in far):
            moved[slot] += amount or 0
            is_back = moved[slot] * far[slot] < 0 and abs(moved[slot]) > abs(far[slot])
            if amount is None or is_back:
                yield slot
        yield from (slot for slot in far if moved[slot] * far[slot] < 0)

    def _shifts_in(self, passed: Block | Offer) -> list[tuple[int, int | None]]:
        """What is added to which slot; None where it is computed in some other way."""
        slots = self._model.layout.slots
        assigns = [each for each in passed.statements if isinstance(each, Assign)] if isinstance(passed, Block) else []
        changes = (each for each in assigns if each.variable in slots and not isinstance(each.value, Const))
        return [(slots[each.variable], shift_of(each)) for each in changes]


class _Limits:
    """For each number that goes both ways, the values within which it is followed."""

    def __init__(self, gauges: list[Gauge]) -> None:
        self._gauges = gauges
        self._limits = {
            slot: (min(marks) - gauge.reserve, max(marks) + gauge.reserve)
            for slot, gauge in enumerate(gauges)
            if gauge.most_gained and gauge.most_lost and (marks := [*gauge.cuts, *gauge.values])
        }

    def passed(self, visit: Visit) -> dict[int, int]:
        """The slots beyond their limits, each with the room between the limit and its tests: negative if below."""
        slots = visit.state.store.slots
        return {
            slot: self._gauges[slot].reserve * (1 if value > high else -1)
            for slot, (low, high) in self._limits.items()
            if type(value := slots[slot]) is int and not low <= value <= high
        }

    def clamped(self, visit: Visit) -> Visit:
        return _with(visit, {slot: self._stand_in(slot, side) for slot, side in self.passed(visit).items()})

    def _stand_in(self, slot: int, side: int) -> Value:
        low, high = self._limits[slot]
        return UNKNOWN if self._gauges[slot].is_read_exactly else high + 1 if side > 0 else low - 1


def _with(visit: Visit, values: Mapping[int, Value]) -> Visit:
    """It drops the way there, which is no real one."""
    state, store = visit.state, visit.state.store
    if values:
        slots = [values.get(slot, value) for slot, value in enumerate(store.slots)]
        state = replace(state, store=Store(store.bits, slots, store.vague))
    return Visit(state, visit.position)
