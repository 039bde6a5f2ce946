"""The declared emotional architecture, laid over the episodes."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from storylint.manuscript.book import Book
from storylint.manuscript.emotion import relationship
from storylint.manuscript.emotion.frame import ActFrame, Episodes, frame_of
from storylint.model.emotion import (
    ACHE_STEPS,
    BEAT_SECONDS,
    NEED_LAYERS,
    STAGES,
    Beat,
    DatedEntry,
    EmotionPlan,
    Snapshot,
)
from storylint.model.wording import runs
from storylint.source.text import Span
from storylint.translation.message import tr


class Reveal(NamedTuple):
    """What the settings plan for a need, or what a state file says of it after an episode."""

    character: str
    layer: str
    episode: int
    at: Span
    is_recorded: bool = False
    has_happened: bool = True


class Crack(NamedTuple):
    episode: int
    at: Span
    character: str | None


class Emotion:
    """Empty throughout for a story that does not use the scheme."""

    stages = STAGES
    need_layers = NEED_LAYERS
    ache_steps = ACHE_STEPS
    beat_seconds = BEAT_SECONDS
    no_acts = tr("the acts are not known: set `chapters` or `acts` in the settings")
    no_markers = tr("no episode has a beat marker, such as `emotion: crack 20s`")

    def __init__(self, book: Book) -> None:
        self._book = book
        self._plan = book.manuscript.emotion or EmotionPlan()
        self.is_used = self._plan.uses_scheme
        self.schedule = self._plan.schedule

    @cached_property
    def frame(self) -> ActFrame | None:
        """None when the length of the series is unknown, since no act is guessed."""
        return frame_of(self._book.manuscript.plan, self.schedule.low_point) if self.is_used else None

    @cached_property
    def last_episode(self) -> int:
        """The last one written; 0 before the first. A project with no episodes goes by its state."""
        dates = (snapshot.episode or 0 for snapshot in self.snapshots)
        return max(self._book.numbered or dates, default=0)

    @cached_property
    def beats(self) -> tuple[Beat, ...]:
        return tuple(beat for beat in self._plan.beats if beat.episode in self._book.numbered)

    @cached_property
    def snapshots(self) -> tuple[Snapshot, ...]:
        """Those that hold by `through`. One without a date speaks of the whole manuscript."""
        through, is_cut = self._book.through, self._book.is_cut
        return tuple(
            snapshot
            for snapshot in self._plan.snapshots
            if (not is_cut if snapshot.episode is None else through is None or snapshot.episode <= through)
        )

    @property
    def state(self) -> Snapshot | None:
        return self.snapshots[-1] if self.snapshots else None

    def date_of(self, snapshot: Snapshot) -> int:
        return self.last_episode if snapshot.episode is None else snapshot.episode

    @cached_property
    def cracks(self) -> tuple[Crack, ...]:
        """From the state, and from the markers of episodes that it does not list; in order."""
        recorded = {
            (record.episode, character.name): Crack(record.episode, record.at, character.name)
            for snapshot in self._plan.snapshots
            for character in snapshot.characters
            for record in character.cracks
            if record.episode is not None and record.episode <= self.last_episode
        }
        listed = {episode for episode, _ in recorded}
        marked = {
            beat.episode: Crack(beat.episode, beat.at, None)
            for beat in self.beats
            if beat.kind == "crack" and beat.episode not in listed
        }
        return tuple(sorted([*recorded.values(), *marked.values()], key=lambda crack: crack.episode))

    @property
    def knows_cracks(self) -> bool:
        """An episode with no crack on record can be taken to have none."""
        records = [crack for character in self.state.characters for crack in character.cracks] if self.state else []
        return bool(self.beats) or (bool(records) and all(record.episode is not None for record in records))

    def episodes_with(self, kind: str | None = None) -> set[int]:
        """The episodes that hold a beat of this kind, or any trace of the B-story."""
        found = {beat.episode for beat in self.beats if kind in (None, beat.kind)}
        if kind in (None, "crack"):
            found |= {crack.episode for crack in self.cracks}
        if kind is None:
            hits = (record for snapshot in self._plan.snapshots for record in snapshot.markers_hit)
            found |= {record.episode for record in hits if record.episode is not None}
        return found

    def stretches_without(self, kind: str | None, longer_than: int) -> list[Episodes]:
        """Runs of written episodes that lack a beat. One that is missing or unreadable may hold it, and ends a run."""
        having = self.episodes_with(kind)
        # With no markers, nothing is known of the episodes that the state has not reached.
        known_to = self.date_of(self.state) if self.state and not self.beats else self.last_episode
        lacking = (number for number in self._readable if number not in having and number <= known_to)
        return [stretch for first, last in runs(lacking) if (stretch := Episodes(first, last)).length > longer_than]

    def gaps_within(self, stretch: Episodes) -> tuple[str, ...]:
        """Causes to fold into: the stretches with no beat at all that reach into this one."""
        start = bisect_left(self._gaps, stretch.first, key=lambda gap: gap.last)
        end = bisect_right(self._gaps, stretch.last, key=lambda gap: gap.first)
        return tuple(map(self.cause_of, self._gaps[start:end]))

    @staticmethod
    def cause_of(gap: Episodes) -> str:
        return f"b-story:{gap.first}"

    def beats_in(self, stretch: Episodes, kind: str) -> list[Beat]:
        return [beat for beat in self.beats if beat.kind == kind and stretch.holds(beat.episode)]

    def is_written(self, stretch: Episodes) -> bool:
        return sum(stretch.holds(number) for number in self._readable) == stretch.length

    @cached_property
    def moves(self) -> tuple[relationship.StageChange, ...]:
        return tuple(relationship.moves(self.schedule.stages, self._dated))

    @cached_property
    def reveals(self) -> tuple[Reveal, ...]:
        """Those planned, then those recorded. Only the newest state can say that a need is still hidden."""
        planned = [Reveal(need.character, need.layer, *need.revealed) for need in self.schedule.needs if need.revealed]
        recorded = [
            Reveal(character.name, "deeper", episode, flag.at, is_recorded=True, has_happened=flag.value)
            for episode, snapshot in self._dated
            for character in snapshot.characters
            if episode and (flag := character.deeper_need_revealed) and (flag.value or snapshot is self.state)
        ]
        return (*planned, *recorded)

    @property
    def stage(self) -> str | None:
        """Where the relationship stands now."""
        due = [point for point in self.schedule.stages if point.episode <= self.last_episode]
        points = sorted([*due, *relationship.recorded_stages(self._dated)], key=lambda point: point.episode)
        return points[-1].stage if points else None

    def hit_and_pending(self) -> Iterator[tuple[DatedEntry, DatedEntry]]:
        """Relationship markers that the newest state lists as both."""
        if self.state:
            hits = {_wording(record): record for record in self.state.markers_hit}
            for pending in self.state.markers_pending:
                if (wording := _wording(pending)) and wording in hits:
                    yield hits[wording], pending

    @property
    def _dated(self) -> list[tuple[int, Snapshot]]:
        return [(self.date_of(snapshot), snapshot) for snapshot in self.snapshots]

    @cached_property
    def _readable(self) -> list[int]:
        return [number for number, chapter in self._book.numbered.items() if chapter.readable and number > 0]

    @cached_property
    def _gaps(self) -> list[Episodes]:
        return self.stretches_without(None, 0)


def _wording(record: DatedEntry) -> str:
    return re.sub(r"[\W_]+", "", record.text.casefold())
