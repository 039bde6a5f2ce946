"""What a player can and cannot do in scripted play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from storylint.formats.kleene.play.program import Choice
from storylint.formats.kleene.prover.blame import Blame
from storylint.formats.kleene.prover.readings import Readings
from storylint.formats.kleene.prover.results import Proof, SoftLocks, Verdict, Witness
from storylint.formats.kleene.prover.soft_locks import find_soft_locks
from storylint.formats.kleene.prover.steps import Budget
from storylint.formats.kleene.prover.unknowns import Unknowns
from storylint.formats.kleene.prover.witnesses import playthrough
from storylint.model.fault import Step
from storylint.model.scenario import Ending, Node, Option

if TYPE_CHECKING:
    from storylint.analysis.scenario import ScenarioAnalysis


class Proofs:
    def __init__(self, story: ScenarioAnalysis, budget: Budget | None = None) -> None:
        self._story = story
        self._readings = Readings(story.scenario, budget or Budget(), story.checkpoint)
        self._prover = self._readings.plain
        self._program = self._prover.program
        self._steps: dict[Choice, Step] = {}
        self._proofs: dict[int, Proof] = {}

    def place(self, name: str) -> Proof:
        """The verdict on a node or an ending."""
        return self._proof(self._program.numbers[name])

    def places(self) -> Iterator[tuple[Node | Ending, Proof]]:
        scenario = self._story.scenario
        places: dict[str, Node | Ending] = {**scenario.nodes, **scenario.endings}
        for name, place in places.items():
            yield place, self.place(name)

    def option(self, node: Node, option: Option) -> Proof:
        position = next(position for position, each in enumerate(node.options) if each is option)
        return self._proof(self._program.options[node.id, position])

    def options(self) -> Iterator[tuple[Node, Option, Proof]]:
        for node in self._story.scenario.nodes.values():
            for position, option in enumerate(node.options):
                yield node, option, self._proof(self._program.options[node.id, position])

    def undecided(self) -> Iterator[tuple[Node | Ending, Option | None, Proof]]:
        """What is undecided although a player can come right up to it. All else that is undecided lies behind these."""
        reached, incoming = self._prover.visits.first, self._prover.ground.flow.incoming
        origins = {origin.place for origin in self._program.origins}
        for place, proof in self.places():
            number = self._program.numbers[place.id]
            if proof.verdict is Verdict.UNDECIDED:
                if number in origins or any(choice.goal in reached for choice in incoming[number]):
                    yield place, None, proof
            elif proof.verdict is Verdict.REACHABLE and isinstance(place, Node):
                for position, option in enumerate(place.options):
                    if (proof := self._proof(self._program.options[place.id, position])).verdict is Verdict.UNDECIDED:
                        yield place, option, proof

    @cached_property
    def soft_locks(self) -> SoftLocks:
        return find_soft_locks(self._readings, self._is_unfinished, self._step)

    @cached_property
    def unknowns(self) -> Unknowns:
        """Only for a scenario in which something is not understood."""
        return Unknowns(self._story.scenario)

    @cached_property
    def _is_unfinished(self) -> bool:
        """Whether a player may come to a part of a draft that is still to be written."""
        unwritten = self._story.structure.unwritten if self._story.settings.draft else {}
        return any(not self._readings.is_impossible(self._program.numbers[name]) for name in unwritten)

    @cached_property
    def _blame(self) -> Blame:
        return Blame(self._readings, self._story.structure.usage)

    def _proof(self, goal: int) -> Proof:
        if goal not in self._proofs:
            self._proofs[goal] = self._judge(goal)
        return self._proofs[goal]

    def _judge(self, goal: int) -> Proof:
        if self._prover.verdict(goal):
            return Proof(Verdict.REACHABLE, playthrough=partial(self._witness, goal))
        if not self._readings.is_impossible(goal):
            return Proof(Verdict.UNDECIDED, doubt=self._readings.doubt(goal))
        return Proof(Verdict.UNDECIDED, doubt="draft") if self._is_unfinished else self._blame.proof(goal)

    def _witness(self, goal: int) -> Witness:
        visit = self._prover.visits.first[goal]
        last = [choice for choice in self._program.places[visit.state.place].choices if choice.goal == goal][:1]
        way = playthrough(
            self._program, visit, lambda state: all(choice.guard.holds(state.bits, state.values) for choice in last)
        )
        return tuple(map(self._step, (*way.choices, *last)))

    def _step(self, choice: Choice) -> Step:
        if choice not in self._steps:
            node = self._program.places[choice.place].name
            self._steps[choice] = Step(node, choice.option.id, choice.outcome, choice.option.span)
        return self._steps[choice]
