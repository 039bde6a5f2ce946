"""One scenario read in several ways. A way is shown only in the plainest, and ruled out only in the widest."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from storylint.formats.kleene.play.compiler import compile_scenario
from storylint.formats.kleene.play.effects import Twist
from storylint.formats.kleene.play.guards import Leeway, no_leeway
from storylint.formats.kleene.prover.leeway import doubtful_readings, with_free_text
from storylint.formats.kleene.prover.prover import Prover
from storylint.formats.kleene.prover.results import Doubt
from storylint.formats.kleene.prover.steps import Budget
from storylint.model.scenario import Scenario

_TWISTED_GOALS = 12_000
"""Events are twisted one by one, each at the cost of a whole proof, while the goals of those proofs are fewer."""


class Readings:
    def __init__(self, scenario: Scenario, budget: Budget, checkpoint: Callable[[], None]) -> None:
        self.scenario = scenario
        self._budget = budget
        self._checkpoint = checkpoint
        self._doubtful = doubtful_readings(scenario)
        self._leeway = self._doubtful[-1].leeway if self._doubtful else no_leeway
        self._twisted: dict[Twist, Prover] = {}
        self.plain = self._prover(no_leeway, budget)
        self.plain.settle(goals := range(self.plain.program.goals))
        self.wider: list[tuple[Doubt, Prover]] = []
        for doubt, leeway in self._doubtful:
            self.wider.append((doubt, prover := self._prover(leeway, budget)))
            prover.settle(goal for goal in goals if not self.plain.verdict(goal))
        self.widest = self.wider[-1][1] if self.wider else self.plain

    def is_impossible(self, goal: int) -> bool:
        return not self.plain.verdict(goal) and self.widest.verdict(goal) is False

    def doubt(self, goal: int) -> Doubt:
        """Why a goal is neither reached nor ruled out."""
        return next((doubt for doubt, prover in self.wider if prover.verdict(goal)), "budget")

    @cached_property
    def free_text(self) -> Prover:
        return self._prover(with_free_text(self.scenario, self._leeway), self._thrift)

    def without_each_event(self) -> list[tuple[str, Prover]]:
        program = self.widest.program
        return self._twists([Twist(event.name, "never comes") for event in program.events if event.bookings])

    def putting_off_each_event(self) -> list[tuple[str, Prover]]:
        """Where scheduling an event again, while it is queued, moves it to the later time."""
        return self._twists([Twist(event, "is put off when rescheduled") for event in self.widest.ground.rebooked])

    @property
    def _thrift(self) -> Budget:
        """For questions that only add to the wording of a finding."""
        budget = self._budget
        return replace(budget, listing=budget.listing // 8, total=budget.total // 8)

    def _twists(self, twists: list[Twist]) -> list[tuple[str, Prover]]:
        twists = twists[: max(1, min(8, _TWISTED_GOALS // self.plain.program.goals))]
        for twist in twists:
            if twist not in self._twisted:
                self._twisted[twist] = self._prover(self._leeway, self._thrift, twist)
        return [(twist.event, self._twisted[twist]) for twist in twists]

    def _prover(self, leeway: Leeway, budget: Budget, twist: Twist | None = None) -> Prover:
        return Prover(compile_scenario(self.scenario, leeway, twist), budget, self._checkpoint)
