"""A story's acts, and what each asks of its chapters' tension."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Literal, NamedTuple

from storylint.manuscript.beats.measure import Beats
from storylint.manuscript.hooks.measure import Hooks
from storylint.manuscript.plan.acts import USUAL_COUNT, acts_of
from storylint.manuscript.tension.levels import ChapterTension
from storylint.model.pacing import Plan
from storylint.source.text import Span

RangeStatus = Literal["WITHIN_RANGE", "OUT_OF_RANGE"]

_EDGE = 0.5
_ESTIMATE_MARGIN = 1.0
_CLIMAX, _ESTIMATED_CLIMAX, _TURN = 8, 6.5, 7
"""The levels that a scene must reach to be an act's climax, declared or estimated, or its turn."""
_SURELY_QUIET = 4.5
"""Words miss quiet crises, so a peak is called absent only where every estimate lies below this."""


class Phase(NamedTuple):
    name: Literal["SETUP", "RISING", "CLIMAX", "RESOLUTION"]
    low: float
    high: float
    peak_type: Literal["HOOK_AT_END", "MID_ACT_TWIST", "CLIMACTIC_BATTLE", "CLOSURE"]


SETUP = Phase("SETUP", 2, 5, "HOOK_AT_END")
RISING = Phase("RISING", 4, 7, "MID_ACT_TWIST")
CLIMAX = Phase("CLIMAX", 6, 9, "CLIMACTIC_BATTLE")
RESOLUTION = Phase("RESOLUTION", 3, 6, "CLOSURE")


class Peak(NamedTuple):
    """Whether a finished act has the high point that its phase calls for."""

    present: bool
    chapter: ChapterTension
    """Where it is, or where it was looked for."""
    estimated: bool


@dataclass(frozen=True, eq=False)
class ActTension:
    """An act, the range that its tension should keep to, and the chapters that are held against that."""

    number: int
    first: int
    last: int
    phase: Phase
    low: float
    high: float
    is_declared: bool
    """False for an equal share of the planned length."""
    has_own_range: bool
    at: Span | None
    chapters: Mapping[int, ChapterTension]
    """Those that are judged, by number."""
    _hooks: Hooks
    _beats: Beats

    @property
    def average(self) -> float | None:
        return round(fmean(each.average for each in self.chapters.values()), 9) if self.chapters else None

    @property
    def estimated(self) -> bool:
        return any(each.estimated for each in self.chapters.values())

    @property
    def shown_range(self) -> str:
        return f"{self.low:g}-{self.high:g}"

    def status(self, level: float) -> RangeStatus:
        return "WITHIN_RANGE" if self.low <= level <= self.high else "OUT_OF_RANGE"

    def is_at_edge(self, level: float) -> bool:
        """Just inside the range. The ends of the scale are no edge, since nothing lies beyond them."""
        above_low, below_high = round(level - self.low, 9), round(self.high - level, 9)
        is_near = (self.low > 1 and above_low < _EDGE) or (self.high < 10 and below_high < _EDGE)
        return is_near and self.low <= level <= self.high

    def misses(self, chapter: ChapterTension) -> bool:
        """Whether the chapter lies outside the range, and if it is estimated, by more than an estimate may be off."""
        margin = _ESTIMATE_MARGIN if chapter.estimated else 0
        return not self.low - margin <= chapter.average <= self.high + margin

    @cached_property
    def missed(self) -> dict[int, ChapterTension]:
        return {number: each for number, each in self.chapters.items() if self.misses(each)}

    def side_of(self, missed: ChapterTension) -> str:
        return "above" if missed.average > self.high else "below"

    @cached_property
    def peak(self) -> Peak | None:
        """None until every chapter of the act can be judged, and where the text leaves it unsure."""
        chapters = list(self.chapters.values())
        if len(chapters) <= self.last - self.first:
            return None
        closing = chapters[-1]
        if self.phase.name == "SETUP":
            hook = self._hooks.endings[self.last]
            return None if hook.present is None else Peak(hook.present, closing, hook.estimated)
        if self.phase.name == "RISING":
            return self._twist(chapters[len(chapters) // 4 : len(chapters) - len(chapters) // 4])
        if self.phase.name == "CLIMAX":
            top = max(chapters, key=lambda each: each.peak)
            needed = min(self.high, _ESTIMATED_CLIMAX if top.estimated else _CLIMAX)
            return Peak(True, top, top.estimated) if top.peak >= needed else _absent(chapters, top, self.estimated)
        limit = self.high + (_ESTIMATE_MARGIN if closing.estimated else 0)
        return Peak(closing.levels[-1] <= limit, closing, closing.estimated)

    def _twist(self, middle: list[ChapterTension]) -> Peak | None:
        estimated = False
        for each in middle:
            hook, beats = self._hooks.of(each.chapter), self._beats.of(each.chapter)
            is_guessed = each.estimated or hook.estimated or beats.estimated
            if hook.type in ("TWIST", "REVELATION") or beats.counts.get("twist") or each.peak >= min(self.high, _TURN):
                return Peak(True, each, is_guessed)
            estimated |= is_guessed
        return _absent(middle, middle[len(middle) // 2], estimated)


def _absent(searched: list[ChapterTension], at: ChapterTension, estimated: bool) -> Peak | None:
    is_unsure = any(each.estimated and each.peak >= _SURELY_QUIET for each in searched)
    return None if is_unsure else Peak(False, at, estimated)


def tension_by_act(
    plan: Plan, judged: Mapping[int, ChapterTension], hooks: Hooks, beats: Beats
) -> tuple[ActTension, ...]:
    acts = acts_of(plan)
    count = len(acts)
    if 0 < len(plan.acts) < count:
        # Only the first acts are planned so far, and the author has set no target for the rest.
        acts, count = plan.acts, max(USUAL_COUNT, count)
    measured, taken = [], -1
    for act, phase in zip(acts, _phases(count), strict=False):
        low, high = act.tension or (phase.low, phase.high)
        # A chapter that two acts claim belongs to the first.
        chapters = {number: each for number, each in judged.items() if max(act.first, taken + 1) <= number <= act.last}
        taken = max(taken, act.last)
        measured.append(
            ActTension(
                act.number,
                act.first,
                act.last,
                phase,
                low,
                high,
                is_declared=bool(plan.acts),
                has_own_range=bool(act.tension),
                at=act.at,
                chapters=chapters,
                _hooks=hooks,
                _beats=beats,
            )
        )
    return tuple(measured)


def _phases(count: int) -> list[Phase]:
    """With fewer than four acts, one act holds several phases and has the range of them all."""
    ending = CLIMAX._replace(low=RESOLUTION.low)
    if count == 1:
        return [CLIMAX._replace(low=SETUP.low)]
    if count == 2:
        return [SETUP._replace(high=RISING.high), ending]
    if count == 3:
        return [SETUP, RISING, ending]
    return [SETUP, *[RISING] * (count - 3), CLIMAX, RESOLUTION]
