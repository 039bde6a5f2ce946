"""Playthroughs, as they are shown: replayed from the start, and without needless detours."""

from collections.abc import Callable
from typing import NamedTuple

from storylint.formats.kleene.play.program import Choice, Program, State
from storylint.formats.kleene.play.turns import replay
from storylint.formats.kleene.prover.visits import Visit

_TURNS_FOR_SHORTENING = 600


class Playthrough(NamedTuple):
    choices: list[Choice]
    states: list[State]
    """Before each choice, and after the last."""


def playthrough(program: Program, visit: Visit, will_do: Callable[[State], bool]) -> Playthrough:
    """The way to the visit, or a shorter one to another state at its place that will do as well."""
    lineage = visit.lineage()
    choices = [each.choice for each in lineage if each.choice]
    states = replay(program, lineage[0].state, choices)
    assert states and states[-1] == visit.state, "a witness must replay"
    turns, start = _TURNS_FOR_SHORTENING, 0
    last_seen = {state.place: position for position, state in enumerate(states)}
    while start < len(choices) and turns > 0:
        place = states[start].place
        for end in range(last_seen[place], start, -1):
            if states[end].place == place and turns > 0:
                turns -= 1 + len(choices) - end
                rest = replay(program, states[start], choices[end:])
                if rest and rest[-1].place == visit.state.place and will_do(rest[-1]):
                    choices, states = choices[:start] + choices[end:], states[:start] + rest
                    last_seen = {state.place: position for position, state in enumerate(states)}
                    break
        start += 1
    return Playthrough(choices, states)
