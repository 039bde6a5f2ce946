"""What a player can and cannot do in scripted play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from storylint.branching.play.compiler import compile_scenario
from storylint.branching.play.program import Choice, State
from storylint.branching.play.turns import begin, choose, open_choices
from storylint.branching.prover.results import Proof, SoftLocks, Verdict, Witness
from storylint.model.fault import Step
from storylint.model.logic import Variable
from storylint.model.scenario import Node, Option

if TYPE_CHECKING:
    from storylint.analysis.scenario import ScenarioAnalysis


class Proofs:
    def __init__(self, story: ScenarioAnalysis) -> None:
        self._story = story
        self._program = program = compile_scenario(story.scenario)
        states = [state for origin in program.origins for state in begin(program, origin)]
        self._parents: dict[State, tuple[State, Choice] | None] = dict.fromkeys(states)
        self._found: dict[int, tuple[State, Choice | None]] = {}
        for state in states:
            self._found.setdefault(state.place, (state, None))
            for choice in open_choices(program, state):
                self._found.setdefault(choice.goal, (state, choice))
                for after in choose(program, state, choice):
                    if after not in self._parents and len(states) < 5000:
                        self._parents[after] = state, choice
                        states.append(after)
        self._finished = len(states) < 5000

    def place(self, name: str) -> Proof:
        """The verdict on a node or an ending."""
        return self._proof(self._program.numbers[name])

    def option(self, node: Node, option: Option) -> Proof:
        position = next(position for position, each in enumerate(node.options) if each is option)
        return self._proof(self._program.options[node.id, position])

    def options(self) -> Iterator[tuple[Node, Option, Proof]]:
        for node in self._story.scenario.nodes.values():
            for position, option in enumerate(node.options):
                yield node, option, self._proof(self._program.options[node.id, position])

    @property
    def soft_locks(self) -> SoftLocks:
        return SoftLocks("undecided", doubt="budget")

    def bounds(self, node: str, variable: Variable) -> tuple[float, float] | None:
        """Limits, perhaps infinite, that a number keeps to at a node's options. None if no condition tests it."""
        return None

    def _proof(self, goal: int) -> Proof:
        if goal in self._found:
            return Proof(Verdict.REACHABLE, playthrough=partial(self._witness, goal))
        return Proof(Verdict.IMPOSSIBLE) if self._finished else Proof(Verdict.UNDECIDED, doubt="budget")

    def _witness(self, goal: int) -> Witness:
        state, last = self._found[goal]
        choices = [last] if last else []
        while parent := self._parents[state]:
            state = parent[0]
            choices.append(parent[1])
        places = self._program.places
        return tuple(Step(places[c.place].name, c.option.id, c.outcome, c.option.span) for c in reversed(choices))
