"""A seeded random player, who takes each open choice with the same odds. It proves only what it meets."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from storylint.branching.inquiry.glossary import Glossary, Term
from storylint.branching.inquiry.playing import ChoiceName, Moment, Table, name_of
from storylint.branching.inquiry.probing import copied
from storylint.program.blocks import Luck
from storylint.program.passes.slicing import slice_to, steering_variables
from storylint.program.states import Status

SEED = 0
_GAMES = 1_000
_LONGEST_GAME = 2_000
_BLOCKS_IN_ALL = 150_000
"""No further game is begun after so many have run."""


@dataclass
class Sample:
    games: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    """How many games ended at each place."""
    unfinished: Counter[Status] = field(default_factory=Counter)
    """How the others stood when they were over or given up."""
    always_taken: dict[str, set[ChoiceName]] = field(default_factory=dict)
    """For each of those places, the choices that all its games had in common."""
    numbers: dict[Term, tuple[float, float]] = field(default_factory=dict)
    """The least and the most that each variable was seen to hold."""


def play_at_random(glossary: Glossary, checkpoint: Callable[[], None]) -> Sample:
    program, random, sample = copied(glossary.program), Random(SEED), Sample()
    blocks = list(program.blocks)
    slice_to(blocks, steering_variables(blocks, [term.variable for term in glossary.numbers]))
    table = Table(program, glossary.words)
    readers = [table.interpreter.layout.evaluator(term.variable) for term in glossary.numbers]
    seen: list[set[float]] = [set() for _ in readers]

    def dice(luck: Luck, outcomes: range) -> Sequence[int]:
        return [random.randrange(outcomes.start, outcomes.stop)]

    def note(moment: Moment) -> int:
        if moment.state.status not in (Status.LOST, Status.LOOPING):
            for read, values in zip(readers, seen, strict=True):
                if type(value := read(moment.state.store)) in (int, float):
                    values.add(value)
        return len(moment.turn.trail) + len(readers) // 4

    work = 0
    while program.entries and sample.games < _GAMES and work < _BLOCKS_IN_ALL:
        checkpoint()
        moment, taken = table.begin(program.entries[0], dice)[0], list[ChoiceName]()
        work += note(moment)
        while moment.menu and len(taken) < _LONGEST_GAME:
            item = random.choice(random.choice(moment.menu))
            taken.append(name_of(item.offer.choice))
            moment = Moment(table.take(moment, item, dice)[0].turn)
            work += note(moment)
        sample.games += 1
        if moment.state.status is Status.ENDED and (place := moment.place):
            sample.endings[place.name] += 1
            sample.always_taken.setdefault(place.name, set(taken)).intersection_update(taken)
        else:
            sample.unfinished[moment.state.status] += 1
    sample.numbers = {term: (min(each), max(each)) for term, each in zip(glossary.numbers, seen, strict=True) if each}
    return sample
