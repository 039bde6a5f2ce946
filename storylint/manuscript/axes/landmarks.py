"""act_structure: whether the four landmarks of a three-act story stand out where they are due."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from statistics import fmean, median
from typing import NamedTuple

from storylint.manuscript.axes.axis import THRESHOLD, Assessment, Axis, Guidance, label, scored, tension_cause
from storylint.manuscript.axes.escalation import Level
from storylint.model.wording import chapter_runs
from storylint.translation.message import filled, tr
from storylint.translation.phrases import clauses, in_a_row

NAME = "act_structure"
_OPENING_CHAPTERS = 2
_CALM, _CONFLICT = 2, 5
"""Levels on the tension scale."""
_DOUBT = 1.0
"""How far an estimated level may be off."""
_CHAPTERS_PER_SMOOTHING = 30
"""Among hundreds of chapters one always stands out by chance, so a long book is judged by runs of them."""


class _Landmark(NamedTuple):
    name: str
    start: int
    end: int
    """Both in percent of the planned length."""
    remedy: str


_INCITING = _Landmark(tr("inciting incident"), 0, 10, tr("Bring forward the event that upsets the protagonist's life."))
_MIDPOINT = _Landmark(
    tr("midpoint"), 40, 60, tr("Give the middle of the book a reversal that changes what is at stake.")
)
_DARK_NIGHT = _Landmark(
    tr("dark night"), 65, 85, tr("Let the protagonist lose what matters most before the last push.")
)
_CLIMAX = _Landmark(tr("climax"), 80, 100, tr("Make the final confrontation the tensest part of the book."))
_LANDMARKS = (_INCITING, _MIDPOINT, _DARK_NIGHT, _CLIMAX)
_AHEAD = {
    _INCITING: tr("Build toward the inciting incident, which is due from chapter {first}."),
    _MIDPOINT: tr("Build toward a reversal at the midpoint, which is due from chapter {first}."),
    _DARK_NIGHT: tr("Build toward the protagonist's worst loss, which is due from chapter {first}."),
    _CLIMAX: tr("Build toward the final confrontation, which is due from chapter {first}."),
}


class _Verdict(NamedTuple):
    score: float
    level: Level
    evidence: str
    at_best: float = 0
    """Where the score rests on one estimated level, what it would be were that too low."""


def act_structure(
    levels: Sequence[Level], planned: int | None, hooked: Collection[int], tragic: Collection[int]
) -> Axis:
    """The mean clarity of the landmarks that are due. `hooked` and `tragic` hold chapter numbers."""
    written = levels[-1].chapter if levels else 0
    is_placed = planned is not None and planned >= 3
    verdicts: dict[_Landmark, _Verdict] = {}
    assessments: dict[_Landmark, Assessment] = {}
    waiting = []
    for landmark in _LANDMARKS if is_placed else (_INCITING,):
        first, last = _window(landmark, planned)
        verdict = _judge(landmark, levels, first, last, planned, hooked, tragic)
        # Until its last chapter is written, a landmark can earn its point but not lose it.
        if verdict is None or (written < last and verdict.score < 1):
            waiting.append(tr("the {landmark} ({chapters})", landmark=landmark.name, chapters=label(first, last)))
            continue
        verdicts[landmark] = verdict
        assessments[landmark] = _assessment(landmark.name, verdict, first, last)
    reasons = [tr("too little is written to judge {items}", items=in_a_row(waiting))] if waiting else []
    if not is_placed:
        reasons.append(tr("the midpoint, dark night and climax need a planned length (`chapters`) of 3 or more"))
    reason = clauses(reasons) or None
    if not verdicts:
        return Axis(NAME, None, reason=reason)
    weakest = min(reversed(verdicts), key=lambda landmark: verdicts[landmark].score)
    return Axis(
        NAME,
        scored(fmean(verdict.score for verdict in verdicts.values())),
        weakest.remedy if verdicts[weakest].score < 1 else tr("Keep each act building toward its turn."),
        tuple(assessments.values()),
        any(level.estimated for level in levels),
        reason,
        scored(fmean(max(verdict.score, verdict.at_best) for verdict in verdicts.values())),
        _for_this_chapter(assessments, written, planned if is_placed else None),
    )


def _for_this_chapter(judged: Mapping[_Landmark, Assessment], written: int, planned: int | None) -> Guidance:
    """A landmark whose chapters are past is a matter for revision; this chapter can only serve one that is not."""
    for landmark in _LANDMARKS if planned else (_INCITING,):
        (first, last), found = _window(landmark, planned), judged.get(landmark)
        if written > last or (found and not found.complaint):
            continue
        if written < first:
            return Guidance(filled(_AHEAD[landmark], first=first), ())
        return Guidance(landmark.remedy, (found,) if found else ())
    return Guidance(tr("Give this chapter a clear turn, after which things cannot go back to how they were."), ())


def _assessment(name: str, verdict: _Verdict, first: int, last: int) -> Assessment:
    chapter, at = verdict.level.chapter, verdict.level.at
    if verdict.score >= THRESHOLD:
        return Assessment(
            chapter,
            tr(
                "{chapters} marks the {name}: {evidence}", chapters=label(chapter), name=name, evidence=verdict.evidence
            ),
            at,
        )
    complaint = tr(
        "no {name} stands out in {chapters}, where {evidence}",
        name=name,
        chapters=chapter_runs([(first, last)]),
        evidence=verdict.evidence,
    )
    text = tr(
        "{chapters} has no clear {name}: {evidence}", chapters=label(first, last), name=name, evidence=verdict.evidence
    )
    return Assessment(chapter, text, at, complaint, (tension_cause(chapter, "below"),))


def _window(landmark: _Landmark, planned: int | None) -> tuple[int, int]:
    """The first and last chapter that reach into the landmark's part of the book."""
    total = planned or 0
    last = math.ceil(total * landmark.end / 100)
    if landmark is _INCITING:
        return 1, max(last, min(_OPENING_CHAPTERS, planned or _OPENING_CHAPTERS))
    return total * landmark.start // 100 + 1, last


def _judge(
    landmark: _Landmark,
    levels: Sequence[Level],
    first: int,
    last: int,
    planned: int | None,
    hooked: Collection[int],
    tragic: Collection[int],
) -> _Verdict | None:
    if landmark is _INCITING:
        return _inciting([level for level in levels if level.chapter <= last], hooked)
    smooth = _smoothed(levels, max(1, (planned or 0) // _CHAPTERS_PER_SMOOTHING))
    before = [level.mean for level in smooth if level.chapter < first]
    within = [level for level in smooth if first <= level.chapter <= last]
    if not before or not within:
        return None
    usual = median(before)
    highest = max(within, key=lambda level: level.mean)
    if landmark is _CLIMAX:
        clarity = (highest.mean - usual) / max(1, max(before) - usual)
        return _Verdict(
            scored(clarity),
            highest,
            tr("tension is {mean:.1f} after a high of {before:.1f}", mean=highest.mean, before=max(before)),
        )
    if landmark is _DARK_NIGHT:
        if grief := next((level for level in within if level.chapter in tragic), None):
            return _Verdict(1, grief, tr("its register is tragic"))
        # The lowest moment may be a crisis, or the stillness after one.
        highest = max(within, key=lambda level: abs(level.mean - usual))
    rise = abs(highest.mean - usual) if landmark is _DARK_NIGHT else highest.mean - usual
    return _Verdict(
        scored(rise), highest, tr("tension is {mean:.1f} against a usual {usual:.1f}", mean=highest.mean, usual=usual)
    )


def _inciting(opening: Sequence[Level], hooked: Collection[int]) -> _Verdict | None:
    if not opening:
        return None
    highest = max(opening, key=lambda level: level.peak)
    clarity = scored((highest.peak - _CALM) / (_CONFLICT - _CALM))
    if clarity < 1 and (pulling := next((level for level in opening if level.chapter in hooked), None)):
        return _Verdict(1, pulling, tr("it ends on a hook"))
    at_best = scored((highest.peak + _DOUBT - _CALM) / (_CONFLICT - _CALM)) if highest.estimated else 0
    return _Verdict(clarity, highest, tr("tension peaks at {peak:.1f}", peak=highest.peak), at_best)


def _smoothed(levels: Sequence[Level], width: int) -> list[Level]:
    """Each chapter with the mean of the `width` chapters that end with it."""
    sums = list(accumulate((level.mean for level in levels), initial=0.0))
    return [
        level._replace(mean=(sums[end] - sums[max(0, end - width)]) / min(end, width))
        for end, level in enumerate(levels, 1)
    ]
