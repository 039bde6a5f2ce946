"""The places that a playthrough passes between its choices, found by playing it again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storylint.branching.outline import is_outlined, marks_in
from storylint.model.fault import Step
from storylint.program.blocks import Block, Entry, Program
from storylint.program.interpreter import Interpreter
from storylint.program.states import MenuItem, State, Turn


class Leg(NamedTuple):
    """One turn."""

    places: tuple[str, ...]
    waits: bool
    """It ends in a choice."""


class Trails:
    """Playthroughs share their beginnings, so each turn is played once."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._interpreter = Interpreter(program)
        self._begun: dict[Entry, list[Turn]] = {}
        self._taken: dict[tuple[State, int], list[Turn]] = {}

    def of(self, witness: Sequence[Step], goal: str) -> Iterator[Leg]:
        """The opening turn, then one for each step. A step does not say how draws fell, so it may stop short."""
        names = (witness[0].entry,) if witness else (None, goal)
        turns = [turn for entry in self._program.entries if entry.name in names for turn in self._begin(entry)]
        for step in witness:
            if not (turn := next((each for each in turns if _items(each.state, step)), None)):
                return
            yield _leg(turn)
            turns = [each for index in _items(turn.state, step) for each in self._take(turn.state, index)]
        legs = list(map(_leg, turns))
        if arriving := next((leg for leg in legs if goal in leg.places), None):
            yield arriving._replace(places=arriving.places[: arriving.places.index(goal) + 1])
        else:
            yield from legs[:1]

    def _begin(self, entry: Entry) -> list[Turn]:
        if entry not in self._begun:
            self._begun[entry] = self._interpreter.begin(entry)
        return self._begun[entry]

    def _take(self, state: State, index: int) -> list[Turn]:
        if (state, index) not in self._taken:
            self._taken[state, index] = self._interpreter.take(state, state.menu[index])
        return self._taken[state, index]


def _items(state: State, step: Step) -> list[int]:
    """The positions on the menu that the step may mean."""
    alike = [index for index, item in enumerate(state.menu) if _is_meant(item, step)]
    return [step.index] if step.index in alike else alike


def _is_meant(item: MenuItem, step: Step) -> bool:
    choice = item.offer.choice
    return (choice.at, choice.name) == (step.at, step.option) and step.outcome in (None, item.offer.variant)


def _leg(turn: Turn) -> Leg:
    blocks = (each for each in turn.trail if isinstance(each, Block))
    places = (place.name for block in blocks for place in marks_in(block) if is_outlined(place))
    return Leg(tuple(places), bool(turn.state.menu))
