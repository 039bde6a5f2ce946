"""tension_escalation: whether later parts of the book are tenser than earlier ones."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

from storylint.prose.axes.axis import Assessment, Axis, label, scored
from storylint.source.text import Span

NAME = "tension_escalation"
_FEWEST = 3
_MOST_STRETCHES = 6
_LEVEL = 0.25
"""Two stretches that differ by less than this are level."""
_WINDING_DOWN = 0.8
"""The tensest chapter from this far through the planned length is the climax, and those after it may be quiet."""


class Level(NamedTuple):
    chapter: int
    mean: float
    peak: float
    estimated: bool
    at: Span


def escalation(levels: Sequence[Level], planned: int | None) -> Axis:
    """The share of pairs of stretches in which the later is tenser, a level pair counting half."""
    arc = _without_ending(levels, planned)
    if len(arc) < _FEWEST:
        return Axis(NAME, None, reason=f"it needs the tension of {_FEWEST} chapters")
    count = min(len(arc), _MOST_STRETCHES)
    stretches = [arc[len(arc) * index // count : len(arc) * (index + 1) // count] for index in range(count)]
    means = [fmean(level.mean for level in stretch) for stretch in stretches]
    score = scored(fmean((_direction(earlier, later) + 1) / 2 for earlier, later in combinations(means, 2)))
    return Axis(
        NAME,
        score,
        _recommendation(score, means),
        tuple(_assessments(stretches, means)),
        any(level.estimated for level in arc),
    )


def _without_ending(levels: Sequence[Level], planned: int | None) -> list[Level]:
    """Less the chapters that wind down from the climax."""
    closing = [index for index, level in enumerate(levels) if planned and level.chapter >= planned * _WINDING_DOWN]
    climax = max(reversed(closing), key=lambda index: levels[index].mean, default=len(levels))
    return list(levels[: max(climax + 1, _FEWEST)])


def _direction(earlier: float, later: float) -> int:
    return 0 if abs(later - earlier) < _LEVEL else 1 if later > earlier else -1


def _assessments(stretches: list[list[Level]], means: list[float]) -> list[Assessment]:
    steps = [(f"opens at {means[0]:.1f}", False)]
    for index, (before, mean) in enumerate(pairwise(means), 1):
        direction, highest = _direction(before, mean), max(means[:index])
        change = {1: f"rises from {before:.1f} to", 0: "stays level at", -1: f"drops from {before:.1f} to"}[direction]
        is_short = direction > 0 and _direction(highest, mean) < 1
        shortfall = f", no higher than the earlier {highest:.1f}" if is_short else ""
        steps.append((f"{change} {mean:.1f}{shortfall}", direction < 1 or is_short))
    return [
        Assessment(each[0].chapter, f"{label(each[0].chapter, each[-1].chapter)} tension {text}", each[0].at, is_weak)
        for each, (text, is_weak) in zip(stretches, steps, strict=True)
    ]


def _recommendation(score: float, means: list[float]) -> str:
    if score == 1:
        return "Keep raising the stakes as you have."
    if _direction(max(means[:-1]), means[-1]) > 0:
        return "Hold the recent rise: let each setback cost more than the one before."
    if _direction(max(means), means[-1]) < 0:
        return "Raise the stakes above their earlier high, with a threat that stays unresolved."
    return "Break the plateau: put something new at risk, and leave it at risk."
