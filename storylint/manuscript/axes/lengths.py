"""chapter_length_consistency: whether chapters are of a size."""

import math
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from storylint.manuscript.axes.axis import Assessment, Axis, label, scored
from storylint.model.wording import counted
from storylint.source.text import Span

NAME = "chapter_length_consistency"
_PERCENT = 30


class ChapterLength(NamedTuple):
    chapter: int
    size: int
    at: Span


def consistency(lengths: Sequence[ChapterLength], unit: str) -> Axis:
    """The share of chapters within 30% of the median length."""
    if len(lengths) < 2:
        return Axis(NAME, None, reason="it needs 2 chapters")
    usual = median_low(length.size for length in lengths)
    assessments = []
    for chapter, size, at in lengths:
        text, is_weak = f"has {counted(size, unit)}", abs(size - usual) * 100 > usual * _PERCENT
        if is_weak:
            percent = math.ceil(abs(size - usual) * 100 / usual)
            text += f", {percent}% {'over' if size > usual else 'under'} the median of {usual:,}"
        assessments.append(Assessment(chapter, f"{label(chapter)} {text}", at, f"chapter {chapter} {text}" * is_weak))
    score = scored(sum(not assessment.complaint for assessment in assessments) / len(lengths))
    band = f"between {math.ceil(usual * (100 - _PERCENT) / 100):,} and {counted(usual * (100 + _PERCENT) // 100, unit)}"
    latest = lengths[-1]
    if assessments[-1].complaint:
        recommendation = f"{'Trim or split' if latest.size > usual else 'Fill out'} chapter {latest.chapter} to {band}."
    else:
        recommendation = f"Keep chapters {band}."
    return Axis(NAME, score, recommendation, tuple(assessments))
