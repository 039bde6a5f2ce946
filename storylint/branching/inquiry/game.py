"""One person's game: it can be played on, taken back, and set down anywhere."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random

from storylint.branching.inquiry.glossary import Glossary, Spot
from storylint.branching.inquiry.playing import Moment, Table
from storylint.model.fault import Step
from storylint.program.blocks import Choice, Luck, Offer
from storylint.program.expressions import TRUE
from storylint.program.states import MenuItem, Status
from storylint.prover.results import Playthrough

_MOST_ANSWERS = 12


class Game:
    def __init__(self, glossary: Glossary, seed: int) -> None:
        self.glossary = glossary
        self.table = Table(glossary.program, glossary.words)
        self._random = Random(seed)
        self.outcomes = self._distinct(self.table.begin(glossary.program.entries[0], self._dice))
        """Where the last turn ended. There are several while the player has yet to answer a dialog or fill a box."""

    @property
    def moment(self) -> Moment:
        return self.outcomes[0]

    def take(self, item: MenuItem) -> None:
        self.outcomes = self._distinct(self.table.take(self.moment, item, self._dice))

    def settle(self, outcome: Moment) -> None:
        self.outcomes = [outcome]

    def back(self) -> bool:
        if before := self.moment.before:
            self.outcomes = [before]
        return before is not None

    def follow(self, steps: Sequence[Step], is_wanted: Callable[[Moment], bool] | None = None) -> None:
        """Steps do not say how the last turn's draws fell. Unless told, it prefers that play goes wrong."""
        outcomes = self.table.follow(steps).outcomes
        self.outcomes = [max(outcomes, key=is_wanted or _has_gone_wrong)]

    def repeat(self, playthrough: Playthrough) -> None:
        self.outcomes = [list(self.table.replay(playthrough))[-1]]

    def jump(self, spot: Spot) -> None:
        entrance = next(block for block in self.glossary.program.blocks if block in spot.entrances)
        self.take(MenuItem(Offer(Choice("", "", hidden=True), TRUE, entrance), (), (), None))
        self.outcomes = [Moment(each.turn) for each in self.outcomes]

    def narration(self) -> str:
        moment = self.moment
        taken = moment.taken.offer.choice if moment.taken else None
        return self.glossary.narration(moment.turn, partial(self.table.value, moment), taken)

    def variables(self, moment: Moment) -> dict[str, str]:
        glossary = self.glossary
        return {term.name: glossary.shown(term, self.table.value(moment, term.variable)) for term in glossary.terms}

    def _dice(self, luck: Luck, outcomes: range) -> Sequence[int]:
        return outcomes[:_MOST_ANSWERS] if luck.by_player else [self._random.choice(outcomes)]

    def _distinct(self, moments: Iterable[Moment]) -> list[Moment]:
        """A player who may stop or go on is shown the choices, and can still quit."""
        found: dict[object, Moment] = {}
        for moment in sorted(moments, key=lambda each: each.state.status is not Status.WAITING):
            found.setdefault((moment.place, *self.variables(moment).values()), moment)
        waiting = [moment for moment in found.values() if moment.state.status is Status.WAITING]
        return (waiting or list(found.values()))[:_MOST_ANSWERS]


def _has_gone_wrong(moment: Moment) -> bool:
    return moment.state.status not in (Status.WAITING, Status.ENDED)
