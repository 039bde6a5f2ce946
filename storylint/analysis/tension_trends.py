"""How tension moves from chapter to chapter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from statistics import pstdev
from typing import TYPE_CHECKING, Literal, NamedTuple

from storylint.model.wording import runs

if TYPE_CHECKING:
    from storylint.analysis.tension import ChapterTension

Momentum = Literal["rising", "falling", "stable", "neutral"]

_LEAST_MOVE = 0.5
_LEAST_RUN, _WINDOW = 5, 10
_LEAST_DEVIATION = 1.5
_LEAST_ESTIMATED_DEVIATION = 0.6
"""Estimates crowd towards the middle of the scale, so well-paced books would fail the limit for declared values."""


class Pattern(StrEnum):
    HIGH = "HIGH_TENSION_DURATION"
    FLAT = "FLAT_TENSION"
    EVEN = "NO_VARIATION"


class Fatigue(NamedTuple):
    pattern: Pattern
    chapters: Mapping[int, ChapterTension]

    @property
    def estimated(self) -> bool:
        return any(each.estimated for each in self.chapters.values())

    @property
    def deviation(self) -> float:
        return pstdev(each.average for each in self.chapters.values())


def momentum_of(window: Sequence[ChapterTension]) -> Momentum:
    if len(window) < 3:
        return "neutral"
    move = round(window[-1].average - window[0].average, 9)
    return "rising" if move >= _LEAST_MOVE else "falling" if move <= -_LEAST_MOVE else "stable"


def fatigue_in(chapters: Mapping[int, ChapterTension]) -> tuple[Fatigue, ...]:
    found = [*_runs(Pattern.HIGH, 7, 10, chapters), *_runs(Pattern.FLAT, 3, 4, chapters)]
    latest = Fatigue(Pattern.EVEN, {number: chapters[number] for number in list(chapters)[-_WINDOW:]})
    if len(latest.chapters) >= _LEAST_RUN and _is_even(latest) and not any(_explains(run, latest) for run in found):
        found.append(latest)
    return tuple(sorted(found, key=lambda each: max(each.chapters)))


def _runs(pattern: Pattern, low: float, high: float, chapters: Mapping[int, ChapterTension]) -> Iterator[Fatigue]:
    for first, last in runs(number for number, each in chapters.items() if low <= each.average <= high):
        # An estimate next to a declared run must not turn it into a guess.
        declared = runs(number for number in range(first, last + 1) if not chapters[number].estimated)
        certain = [(start, end) for start, end in declared if end - start + 1 >= _LEAST_RUN]
        for start, end in certain or [(first, last)]:
            if end - start + 1 >= _LEAST_RUN:
                yield Fatigue(pattern, {number: chapters[number] for number in range(start, end + 1)})


def _is_even(latest: Fatigue) -> bool:
    is_mostly_estimated = 2 * sum(each.estimated for each in latest.chapters.values()) > len(latest.chapters)
    return latest.deviation < (_LEAST_ESTIMATED_DEVIATION if is_mostly_estimated else _LEAST_DEVIATION)


def _explains(run: Fatigue, latest: Fatigue) -> bool:
    """A level run that fills half of the latest chapters is the cause of their low deviation."""
    return 2 * len(run.chapters.keys() & latest.chapters.keys()) >= len(latest.chapters)
