"""Playthroughs, as findings show them."""

from collections.abc import Hashable
from dataclasses import replace
from typing import cast, get_args

from storylint.branching.results import Witness
from storylint.branching.words import Words
from storylint.model.fault import Outcome, Step
from storylint.program.blocks import Choice
from storylint.prover.results import Move, Playthrough

POINT_OF_NO_RETURN = "point of no return"
_OUTCOMES = get_args(Outcome)


class Steps:
    """Equal steps share one object, since the witnesses of a long story repeat them by the million."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._made: dict[Move, Step] = {}

    def of(self, playthrough: Playthrough, point_of_no_return: int | None = None) -> Witness:
        steps = [self._made.get(move) or self._step(move) for move in playthrough.moves]
        if steps and (playthrough.entry.name or playthrough.needs_luck):
            chance = steps[0].chance or playthrough.needs_luck
            steps[0] = replace(steps[0], entry=playthrough.entry.name, chance=chance)
        if point_of_no_return is not None:
            steps[point_of_no_return] = replace(steps[point_of_no_return], remark=POINT_OF_NO_RETURN)
        return tuple(steps)

    def _step(self, move: Move) -> Step:
        step = step_for(move.choice, move.variant, self._words.text(move.text), move.index)
        return self._made.setdefault(move, replace(step, chance=True) if move.needs_luck else step)


def step_for(choice: Choice, variant: Hashable, text: str | None, index: int) -> Step:
    outcome = cast(Outcome, variant) if variant in _OUTCOMES else None
    return Step(choice.node, choice.name, outcome, choice.at, text=choice.name if text is None else text, index=index)
