"""emotional_beat_variety: whether neighbouring chapters feel different."""

from collections.abc import Sequence
from typing import NamedTuple

from storylint.manuscript.axes.axis import Assessment, Axis, Guidance, label, latest_weaknesses, scored
from storylint.model.wording import chapter_runs, quoted
from storylint.source.text import Span
from storylint.translation.message import term, tr
from storylint.translation.phrases import aside, in_a_row

NAME = "emotional_beat_variety"
MIXED = "mixed"
_RUN = 3
_RELIEF = {
    "tense": tr("a tender or comic passage in which the reader can breathe"),
    "tender": tr("some friction, danger or loss"),
    "comic": tr("a moment that is played in earnest"),
    "tragic": tr("some warmth or unexpected humour"),
}


class Mood(NamedTuple):
    chapter: int
    register: str | None
    """Tense, tender, comic, tragic or mixed. None when there is too little to go on."""
    evidence: tuple[str, ...]
    estimated: bool
    at: Span


def variety(moods: Sequence[Mood]) -> Axis:
    """The share of runs of three chapters that do not all have one register."""
    if len(moods) < _RUN:
        return Axis(NAME, None, reason=tr("it needs {run} chapters", run=_RUN))
    runs: list[int] = []
    assessments = []
    judged = 0
    for index, mood in enumerate(moods):
        three = moods[max(0, index - _RUN + 1) : index + 1]
        before = moods[index - 1]
        follows = index > 0 and before.chapter == mood.chapter - 1 and before.register == mood.register
        runs.append(runs[-1] + 1 if follows and mood.register in _RELIEF else 1)
        judged += len(three) == _RUN and mood.chapter - three[0].chapter == _RUN - 1 and _can_be_judged(three)
        if mood.register:
            assessments.append(_assessment(mood, runs[-1]))
    if not judged:
        reason = tr("too few chapters show a register; declare their `emotional_beat`")
        return Axis(NAME, None, assessments=tuple(assessments), estimated=True, reason=reason)
    repeats = [mood.register for mood, run in zip(moods, runs, strict=True) if run >= _RUN and mood.register]
    named = None
    if not repeats:
        recommendation = tr("Keep changing the register from chapter to chapter.")
    elif runs[-1] >= _RUN:
        named = repeats[-1]
        recommendation = tr(
            "Follow these {count} {register} chapters with {relief}.",
            count=runs[-1],
            register=term("register", named),
            relief=_RELIEF[named],
        )
    else:
        named = max(_RELIEF, key=repeats.count)
        recommendation = tr(
            "Break up runs of {register} chapters with {relief}.",
            register=term("register", named),
            relief=_RELIEF[named],
        )
    estimated = any(mood.estimated for mood in moods if mood.register)
    of_that_register = {mood.chapter for mood in moods if mood.register == named}
    guidance = Guidance(
        recommendation, latest_weaknesses(each for each in assessments if each.chapter in of_that_register)
    )
    score = scored(1 - len(repeats) / judged)
    return Axis(NAME, score, recommendation, tuple(assessments), estimated, for_this_chapter=guidance)


def _can_be_judged(three: Sequence[Mood]) -> bool:
    """All are known, or the known ones already vary."""
    registers = {mood.register for mood in three}
    return None not in registers or MIXED in registers or len(registers) == _RUN


def _assessment(mood: Mood, run: int) -> Assessment:
    chapter, at = mood.chapter, mood.at
    if mood.register == MIXED:
        return Assessment(chapter, tr("{chapters} has no one register", chapters=label(chapter)), at)
    register = term("register", mood.register or MIXED)
    feeling = aside(register, in_a_row(mood.evidence))
    if run < _RUN:
        return Assessment(chapter, tr("{chapters} is {register}", chapters=label(chapter), register=feeling), at)
    text = tr(
        "{chapters} is {register}, which makes {run} in a row", chapters=label(chapter), register=feeling, run=run
    )
    chapters = chapter_runs([(chapter - run + 1, chapter)])
    if not mood.evidence:
        return Assessment(chapter, text, at, tr("{chapters} are all {register}", chapters=chapters, register=register))
    return Assessment(
        chapter,
        text,
        at,
        tr(
            "{chapters} are all {register}, with words such as {names}",
            chapters=chapters,
            register=register,
            names=quoted(mood.evidence),
        ),
    )
