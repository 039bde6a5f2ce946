"""chapter_length_consistency: whether chapters are of a size."""

import math
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from storylint.manuscript.axes.axis import Assessment, Axis, Guidance, label, latest_weaknesses, scored
from storylint.manuscript.book import SHORTEST_CHAPTER
from storylint.model.wording import counted
from storylint.source.text import Span

NAME = "chapter_length_consistency"
_PERCENT = 30
_FIT = {
    "word": "Bring this chapter to between {low:,} and {high:,} words.",
    "character": "Bring this chapter to between {low:,} and {high:,} characters.",
}
_KEEP = {
    "word": "Keep this chapter between {low:,} and {high:,} words.",
    "character": "Keep this chapter between {low:,} and {high:,} characters.",
}


class ChapterLength(NamedTuple):
    chapter: int
    size: int
    at: Span
    characters: int
    """Of prose, whatever the unit of `size`."""
    is_judged: bool
    """False for one that `short-chapter` reports."""


class Aim(NamedTuple):
    low: int
    high: int
    unit: str


def length_to_aim_for(lengths: Sequence[ChapterLength], unit: str) -> Aim | None:
    """Within 30% of the median of the chapters that are long enough, and never so short as to be reported."""
    if not lengths:
        return None
    whole = [each for each in lengths if each.is_judged]
    usual = median_low(each.size for each in whole or lengths)
    low, high = _band(usual)
    # An author whose short chapters declare their tension means them to be short.
    if whole and median_low(each.characters for each in whole) < SHORTEST_CHAPTER:
        return Aim(low, high, unit)
    size, characters = sum(each.size for each in lengths), sum(each.characters for each in lengths)
    least = math.ceil(SHORTEST_CHAPTER * size / max(characters, 1)) if unit == "word" else SHORTEST_CHAPTER
    return Aim(max(low, least), high if whole and high > least else 2 * least, unit)


def _band(usual: int) -> tuple[int, int]:
    return math.ceil(usual * (100 - _PERCENT) / 100), usual * (100 + _PERCENT) // 100


def consistency(lengths: Sequence[ChapterLength], unit: str) -> Axis:
    """The share of chapters within 30% of the median length."""
    aim = length_to_aim_for(lengths, unit)
    if len(lengths) < 2 or not aim:
        return Axis(NAME, None, reason="it needs 2 chapters")
    usual = median_low(length.size for length in lengths)
    assessments = []
    for chapter, size, at, *_ in lengths:
        text, is_weak = f"has {counted(size, unit)}", abs(size - usual) * 100 > usual * _PERCENT
        if is_weak:
            percent = math.ceil(abs(size - usual) * 100 / usual)
            text += f", {percent}% {'over' if size > usual else 'under'} the median of {usual:,}"
        assessments.append(Assessment(chapter, f"{label(chapter)} {text}", at, f"chapter {chapter} {text}" * is_weak))
    score = scored(sum(not assessment.complaint for assessment in assessments) / len(lengths))
    # Where stubs make the median, it is no length to ask for.
    is_of_stubs = any(each.size >= usual and not each.is_judged for each in lengths)
    low, high = (aim.low, aim.high) if is_of_stubs else _band(usual)
    band, latest = f"between {low:,} and {counted(high, unit)}", lengths[-1]
    if not low <= latest.size <= high:
        recommendation = f"{'Trim or split' if latest.size > high else 'Fill out'} chapter {latest.chapter} to {band}."
    else:
        recommendation = f"Keep chapters {band}."
    action = (_KEEP if aim.low <= latest.size <= aim.high else _FIT)[unit].format(low=aim.low, high=aim.high)
    astray = (each for each, length in zip(assessments, lengths, strict=True) if not aim.low <= length.size <= aim.high)
    guidance = Guidance(action, () if is_of_stubs else latest_weaknesses(astray))
    return Axis(NAME, score, recommendation, tuple(assessments), for_this_chapter=guidance)
