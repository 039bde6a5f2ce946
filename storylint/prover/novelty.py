"""Guided play: novelty search, which goes on only from states in which some variable has a value that is new."""

from collections import deque
from collections.abc import Callable, Hashable

from storylint.prover.abstraction import Abstraction
from storylint.prover.player import Visit
from storylint.prover.visits import Visits

_MOST_VALUES = 48
"""Of one variable, so that a counter does not take up the whole search."""


class Novelty:
    def __init__(self, visits: Visits, abstraction: Abstraction) -> None:
        self._visits = visits
        self._abstraction = abstraction
        self._values: dict[tuple[Hashable, int], set[Hashable]] = {}
        self._flags: dict[Hashable, tuple[int, int]] = {}
        self._queues: tuple[deque[Visit], ...] = deque([visits.start]), deque()
        """What is new in the whole story goes before what is new only at its location."""

    def run(self, is_done: Callable[[], bool], turns: int) -> None:
        """It can be taken up again where it left off."""
        player = self._visits.player
        limit = player.turns + turns
        while player.turns < limit and not is_done() and (queue := self._queues[0] or self._queues[1]):
            for visit in self._visits.following(queue.popleft()):
                if visit.position.moves and self._is_new(visit, visit.position.location):
                    self._queues[not self._is_new(visit, None)].append(visit)

    def _is_new(self, visit: Visit, scope: Hashable) -> bool:
        store, (flags, slots) = visit.state.store, self._abstraction.live(visit.position)
        old = self._flags.get(scope)
        on, off = old or (0, 0)
        self._flags[scope] = new = on | store.bits & flags, off | ~store.bits & flags
        is_new = new != old
        for slot in slots:
            had = self._values.setdefault((scope, slot), set())
            if len(had) < _MOST_VALUES and store.slots[slot] not in had:
                had.add(store.slots[slot])
                is_new = True
        self._visits.player.turns += len(slots) // 24
        return is_new
