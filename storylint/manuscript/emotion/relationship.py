"""How the relationship moves from stage to stage."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from storylint.model.emotion import STAGES, Snapshot, StagePoint

Dated = Sequence[tuple[int, Snapshot]]


class StageChange(NamedTuple):
    """One stage, and the next that is declared."""

    before: StagePoint
    after: StagePoint
    is_sampled: bool = False
    """Both ends come from state files, which say nothing of the episodes between them."""
    character: str | None = None
    """Whose own stage moves, when it is not the relationship's."""

    @property
    def steps(self) -> int:
        return STAGES.index(self.after.stage) - STAGES.index(self.before.stage)

    @property
    def passed_over(self) -> tuple[str, ...]:
        return STAGES[STAGES.index(self.before.stage) + 1 : STAGES.index(self.after.stage)]

    @property
    def has_blind_spot(self) -> bool:
        """The stages between may have come and gone unrecorded."""
        return self.is_sampled and self.after.episode - self.before.episode >= self.steps


def recorded_stages(snapshots: Dated) -> Iterator[StagePoint]:
    """The relationship's own stage, or else the one on which its characters agree."""
    for episode, snapshot in snapshots:
        own = [character.stage for character in snapshot.characters if character.stage]
        agreed = own[0] if len({stage.value for stage in own}) == 1 else None
        if stage := snapshot.stage or agreed:
            yield StagePoint(stage.value, episode, stage.at)


def moves(planned: Sequence[StagePoint], snapshots: Dated) -> list[StageChange]:
    """Along the schedule; then to each state file, from whatever was last declared before it."""
    found = [StageChange(before, after) for before, after in pairwise(planned)]
    recorded: StagePoint | None = None
    for point in recorded_stages(snapshots):
        due = bisect_right(planned, point.episode, key=lambda each: each.episode)
        if due and (recorded is None or planned[due - 1].episode > recorded.episode):
            found.append(StageChange(planned[due - 1], point))
        elif recorded:
            found.append(StageChange(recorded, point, is_sampled=True))
        recorded = point
    shared = {(move.after.episode, move.steps > 0) for move in found if move.steps}
    return found + [move for move in _own_moves(snapshots) if (move.after.episode, move.steps > 0) not in shared]


def _own_moves(snapshots: Dated) -> Iterator[StageChange]:
    latest: dict[str, StagePoint] = {}
    for episode, snapshot in snapshots:
        for character in snapshot.characters:
            if character.stage:
                point = StagePoint(character.stage.value, episode, character.stage.at)
                if character.name in latest:
                    yield StageChange(latest[character.name], point, is_sampled=True, character=character.name)
                latest[character.name] = point
