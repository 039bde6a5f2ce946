"""Whether play can still come to an end, from a state that a player can reach."""

from collections.abc import Hashable
from enum import IntEnum
from functools import cached_property

from storylint.program.states import State, Status
from storylint.prover.climbing import Climb
from storylint.prover.diagrams import EVERYTHING
from storylint.prover.heading import head_for
from storylint.prover.player import Visit
from storylint.prover.prover import Prover
from storylint.prover.search import Query
from storylint.prover.visits import Visits


class Care(IntEnum):
    PLAY_ONLY = 0
    QUICK = 1
    FOR_WORDING = 2
    """The answer only makes a message better."""
    FULL = 3


class Finishing:
    def __init__(self, prover: Prover) -> None:
        self.prover = prover
        self._answers: dict[Hashable, tuple[bool | None, Care]] = {}

    @cached_property
    def distances(self) -> dict[int, int]:
        """For each node from which some link leads to an end."""
        return self.prover.model.distances_to(self.prover.model.stops)

    def is_possible(self, state: State, care: Care = Care.FULL) -> bool | None:
        start = self.prover.player.visit(state)
        if not start.position.moves:
            return None if state.status is Status.LOST or state.menu else start.has_finished
        known = self._answers.get(key := self.prover.abstraction.key(start))
        if not known or (known[0] is None and known[1] < care):
            known = self._answers[key] = self._answer(start, care), care
        return known[0]

    def _answer(self, start: Visit, care: Care) -> bool | None:
        prover, budget = self.prover, self.prover.budget
        visits = Visits(prover.player, start)
        question = Query(lambda: dict.fromkeys(prover.model.stops, EVERYTHING), lambda visit: visit.has_finished)
        climb = Climb(visits, prover.abstraction, start)
        efforts = [(budget.glance, budget.first_try)]
        if care > Care.QUICK:
            efforts.append((budget.listing // 16, budget.last_try // (4 if care is Care.FULL else 16)))
        for turns, steps in efforts:
            if prover.is_spent:
                break
            played = prover.player.turns
            # Where numbers bar the way, heading straight for an end does no better with more patience.
            patience = budget.glance if care < Care.FULL and prover.model.counters else turns
            answer = head_for(visits, prover.abstraction, self.distances, question.is_met, patience)
            if answer is None and care > Care.PLAY_ONLY:
                answer = climb.run(question.is_met, turns, turns) or prover.ask(question, steps, visits)
            prover.charge(4 * (prover.player.turns - played))
            if answer is not None:
                return bool(answer)
        return None
