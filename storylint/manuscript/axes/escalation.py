"""tension_escalation: whether later parts of the book are tenser than earlier ones."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from storylint.manuscript.axes.axis import Assessment, Axis, Guidance, label, scored, tension_cause
from storylint.model.wording import chapter_runs
from storylint.source.text import Span
from storylint.translation.message import tr

NAME = "tension_escalation"
_FEWEST = 3
_MOST_STRETCHES = 6
_LEAST_CHANGE = 0.25
"""Two stretches that differ by less than this are level."""
_WINDING_DOWN = 0.8
"""The tensest chapter from this far through the planned length is the climax, and those after it may be quiet."""


class Level(NamedTuple):
    """The tension of one chapter."""

    chapter: int
    mean: float
    peak: float
    estimated: bool
    at: Span


def escalation(levels: Sequence[Level], planned: int | None, resolution: int | None) -> Axis:
    """The share of pairs of stretches in which the later is tenser, a level pair counting half.

    `resolution` is the first chapter of the act in which the author means the book to wind down.
    """
    arc = _without_ending(levels, planned, resolution)
    if len(arc) < _FEWEST:
        return Axis(NAME, None, reason=tr("it needs the tension of {fewest} chapters", fewest=_FEWEST))
    count = min(len(arc), _MOST_STRETCHES)
    stretches = [arc[len(arc) * index // count : len(arc) * (index + 1) // count] for index in range(count)]
    means = [fmean(level.mean for level in stretch) for stretch in stretches]
    score = scored(fmean((_direction(earlier, later) + 1) / 2 for earlier, later in combinations(means, 2)))
    recommendation, assessments = _recommendation(score, means), tuple(_assessments(stretches, means))
    return Axis(
        NAME,
        score,
        recommendation,
        assessments,
        any(level.estimated for level in arc),
        for_this_chapter=_for_this_chapter(recommendation, assessments, is_past_climax=len(arc) < len(levels)),
    )


def _without_ending(levels: Sequence[Level], planned: int | None, resolution: int | None) -> list[Level]:
    """Without the chapters that wind down from the climax."""
    earliest = resolution - 1 if resolution else planned and planned * _WINDING_DOWN
    closing = [index for index, level in enumerate(levels) if earliest and level.chapter >= earliest]
    climax = max(reversed(closing), key=lambda index: levels[index].mean, default=len(levels))
    return list(levels[: max(climax + 1, _FEWEST)])


def _direction(earlier: float, later: float) -> int:
    return 0 if round(abs(later - earlier), 9) < _LEAST_CHANGE else 1 if later > earlier else -1


def _assessments(stretches: list[list[Level]], means: list[float]) -> Iterator[Assessment]:
    for index, (stretch, mean) in enumerate(zip(stretches, means, strict=True)):
        first, last, at = stretch[0].chapter, stretch[-1].chapter, stretch[0].at
        chapters, where = label(first, last), chapter_runs([(first, last)])
        if not index:
            yield Assessment(first, tr("{chapters} tension opens at {mean:.1f}", chapters=chapters, mean=mean), at)
            continue
        before, highest = means[index - 1], max(means[:index])
        direction, high_point = _direction(before, mean), stretches[means.index(highest)][0].chapter
        if direction < 0:
            text = tr(
                "{chapters} tension drops from {before:.1f} to {mean:.1f}", chapters=chapters, before=before, mean=mean
            )
            complaint = tr("it drops from {before:.1f} to {mean:.1f} in {where}", before=before, mean=mean, where=where)
        elif direction == 0:
            text = tr("{chapters} tension stays level at {mean:.1f}", chapters=chapters, mean=mean)
            complaint = tr("it stays level at {mean:.1f} in {where}", mean=mean, where=where)
        elif _direction(highest, mean) < 1:
            text = tr(
                "{chapters} tension rises from {before:.1f} to {mean:.1f}, no higher than the earlier {highest:.1f}",
                chapters=chapters,
                before=before,
                mean=mean,
                highest=highest,
            )
            complaint = tr(
                "it reaches {mean:.1f} in {where}, no higher than the earlier {highest:.1f}",
                mean=mean,
                where=where,
                highest=highest,
            )
        else:
            yield Assessment(
                first,
                tr(
                    "{chapters} tension rises from {before:.1f} to {mean:.1f}",
                    chapters=chapters,
                    before=before,
                    mean=mean,
                ),
                at,
            )
            continue
        yield Assessment(
            first, text, at, complaint, (tension_cause(first, "below"), tension_cause(high_point, "above"))
        )


def _for_this_chapter(recommendation: str, assessments: Sequence[Assessment], is_past_climax: bool) -> Guidance | None:
    if is_past_climax:
        return Guidance(tr("Unless the climax is still to come, let this chapter show what it cost."), ())
    # A last stretch that is no weakness is a new high, for which the earlier drops do not speak.
    return None if assessments[-1].complaint else Guidance(recommendation, (assessments[-1],))


def _recommendation(score: float, means: list[float]) -> str:
    if score == 1:
        return tr("Keep raising the stakes as you have.")
    if _direction(max(means[:-1]), means[-1]) > 0:
        return tr("Hold the recent rise, and let each setback cost more than the one before.")
    if _direction(max(means), means[-1]) < 0:
        return tr("Raise the stakes above their earlier high, with a threat that stays unresolved.")
    return tr("Put something new at risk to break the plateau, and leave it at risk.")
