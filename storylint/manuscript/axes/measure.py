"""The five pacing axes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from statistics import fmean
from typing import Any

from storylint.manuscript.axes import registers
from storylint.manuscript.axes.axis import THRESHOLD, Axis
from storylint.manuscript.axes.escalation import Level, escalation
from storylint.manuscript.axes.landmarks import act_structure
from storylint.manuscript.axes.lengths import Aim, ChapterLength, consistency, length_to_aim_for
from storylint.manuscript.axes.momentum import ChapterEnding, momentum
from storylint.manuscript.axes.variety import Mood, variety
from storylint.manuscript.book import Book
from storylint.manuscript.hooks.measure import Hooks
from storylint.manuscript.slips.measure import Text
from storylint.manuscript.tension.measure import Tension
from storylint.model.fault import Fault
from storylint.model.manuscript import Chapter
from storylint.source.problem import Related
from storylint.translation.message import filled, joined, tr

_SHORTEST = 30
"""The length below which a chapter's tension is not estimated for the arc."""
_FEWEST = 3
"""Fewer chapters than this have no arc to find fault with."""
_MOST_RELATED = 10


def context_line(text: str) -> str:
    """A line of the guidance that supports the one above it."""
    return joined("", ("  ", tr("Context: {text}", text=text)))


class Axes:
    """The score of each pacing axis, from the other measures of the numbered chapters."""

    def __init__(self, book: Book, text: Text, tension: Tension, hooks: Hooks) -> None:
        self._text, self._tension, self._hooks = text, tension, hooks
        self._book = book

    @cached_property
    def chapters(self) -> dict[int, Chapter]:
        """Those that are scored: the numbered ones that have prose, by number."""
        return {number: self._book.numbered[number] for number in self._lengths}

    @cached_property
    def tension_escalation(self) -> Axis:
        closing = [act.first for act in self._tension.acts if act.is_declared and act.phase.name == "RESOLUTION"]
        return escalation(self._levels, self._planned, min(closing, default=None))

    @cached_property
    def act_structure(self) -> Axis:
        hooked = {ending.chapter for ending in self._endings if ending.has_hook}
        tragic = {mood.chapter for mood in self._moods if mood.register == "tragic"}
        return act_structure(self._levels, self._planned, hooked, tragic)

    @cached_property
    def chapter_length_consistency(self) -> Axis:
        return consistency(*self._comparable_lengths)

    @property
    def length_to_aim_for(self) -> Aim | None:
        return length_to_aim_for(*self._comparable_lengths)

    @cached_property
    def emotional_beat_variety(self) -> Axis:
        return variety(self._moods)

    @cached_property
    def narrative_momentum(self) -> Axis:
        return momentum(self._endings, self._planned)

    @property
    def all(self) -> tuple[Axis, ...]:
        return (
            self.tension_escalation,
            self.act_structure,
            self.chapter_length_consistency,
            self.emotional_beat_variety,
            self.narrative_momentum,
        )

    @property
    def overall_score(self) -> float | None:
        """The mean of the axes that could be judged."""
        return round(fmean(score for score, _ in self._ranked), 3) if self._ranked else None

    @property
    def priority_fix(self) -> str:
        return self._ranked[0][1].recommendation if self._ranked else ""

    @property
    def weak(self) -> list[Axis]:
        """Those under the threshold, lowest first."""
        return [axis for score, axis in self._ranked if score < THRESHOLD]

    def report(self) -> dict[str, Any]:
        """The content of `pacing_report.json`."""
        return {
            "chapter_numbers": list(self.chapters),
            "overall_score": self.overall_score,
            "priority_fix": self.priority_fix,
            "axes": [
                {
                    "name": axis.name,
                    "score": axis.score,
                    "chapter_assessments": [assessment.text for assessment in axis.assessments],
                    "recommendation": axis.recommendation,
                    "estimated": axis.estimated,
                    "not_judged": axis.reason,
                }
                for axis in self.all
            ],
        }

    def guidance(self, first: Iterable[str] = ()) -> list[str]:
        """The lines of the block for an editor's prompt: `first`, then each axis under the threshold. May be empty."""
        lines = list(first)
        for axis in self.weak:
            lines.append(joined(" ", (f"- [{axis.name} score={axis.score:.2f}]", axis.guidance.action)))
            lines += [context_line(each.text) for each in axis.guidance.context]
        return [tr("PACING GUIDANCE (cross-chapter arc issues to address in this chapter):"), *lines] if lines else []

    def faults(self, axis: Axis, threshold: float, message: str) -> Iterator[Fault]:
        """One fault for an axis that is surely under the threshold. Its latest weakness fills `{weakness}` or `{}`."""
        if len(self.chapters) < _FEWEST or axis.score is None or (axis.at_best or axis.score) >= threshold:
            return
        if weaknesses := [each for each in axis.weaknesses if not (axis.estimated and self._is_stub(each.chapter))]:
            *earlier, latest = weaknesses
            yield Fault(
                filled(message, weakness=latest.complaint)
                if "{weakness}" in message
                else message.format(latest.complaint),
                latest.at,
                tr("{remedy} (`{axis}` scores {score:.2f})", remedy=axis.remedy, axis=axis.name, score=axis.score),
                tuple(Related(each.at, each.complaint) for each in earlier[-_MOST_RELATED:]),
                subject=axis.name,
                estimated=axis.estimated,
                chapter=latest.chapter,
                because=latest.because,
            )

    def _is_stub(self, number: int) -> bool:
        """Too short for a finding to rest on its estimates; it has a finding of its own."""
        return number not in self._tension.judged

    @cached_property
    def _lengths(self) -> dict[int, int]:
        """By chapter number, with the parts of one chapter added up."""
        length = self._text.length
        sizes = {
            number: sum(length(part.chapter) for part in each.parts or (each,))
            for number, each in self._tension.numbered.items()
        }
        return {number: size for number, size in sizes.items() if size}

    @cached_property
    def _comparable_lengths(self) -> tuple[list[ChapterLength], str]:
        """With their unit. Words and characters do not compare, so a chapter in another script is left out."""
        text, tension = self._text, self._tension.numbered
        units = Counter(map(text.unit, self.chapters.values()))
        unit = max(units, key=lambda each: units[each], default="word")
        lengths = [
            ChapterLength(number, self._lengths[number], chapter.at, tension[number].length, tension[number].is_judged)
            for number, chapter in self.chapters.items()
            if text.unit(chapter) == unit
        ]
        return lengths, unit

    @cached_property
    def _ranked(self) -> list[tuple[float, Axis]]:
        return sorted(((axis.score, axis) for axis in self.all if axis.score is not None), key=lambda each: each[0])

    @cached_property
    def _planned(self) -> int | None:
        """None also for a book that has outgrown its plan, since then nobody knows where it ends."""
        plan, written = self._book.manuscript.plan, max(self.chapters, default=0)
        if written and self._book.finale == written:
            return written
        if plan.planned_chapters:
            planned = plan.planned_chapters.value
        else:
            planned = max(act.last for act in plan.acts) if len(plan.acts) >= 3 else 0
        return planned if planned and planned >= written else None

    @cached_property
    def _levels(self) -> list[Level]:
        return [
            Level(number, tension.average, tension.peak, tension.estimated, tension.at)
            for number, tension in self._tension.numbered.items()
            if number in self._lengths and (not tension.estimated or self._lengths[number] >= _SHORTEST)
        ]

    @cached_property
    def _endings(self) -> list[ChapterEnding]:
        emotion = self._book.manuscript.emotion
        scheduled = {each.episode: each for each in emotion.schedule.cliffhangers} if emotion else {}
        endings = []
        for number in self.chapters:
            hook = self._hooks.endings[number]
            if hook.estimated and (cliffhanger := scheduled.get(number)):
                endings.append(ChapterEnding(number, True, cliffhanger.type, False, cliffhanger.at))
            else:
                endings.append(ChapterEnding(number, hook.present, hook.type, hook.estimated, hook.at))
        return endings

    @cached_property
    def _moods(self) -> list[Mood]:
        return [
            self._declared_mood(number, chapter) or self._estimated_mood(number, chapter)
            for number, chapter in self.chapters.items()
        ]

    def _declared_mood(self, number: int, chapter: Chapter) -> Mood | None:
        emotion = self._book.manuscript.emotion
        if not emotion or not (declared := emotion.moods.get(number)):
            return None
        labels = declared.value
        if len(labels) == 1 and (named := registers.register_named(labels[0])):
            return Mood(number, named, (), False, declared.at)
        register, words, _ = registers.read_plan(labels, chapter.language)
        return Mood(number, register, tuple(words), True, declared.at) if register else None

    def _estimated_mood(self, number: int, chapter: Chapter) -> Mood:
        scanned = self._tension.scanned(chapter)
        at = chapter.source.span(*scanned.register_place) if scanned.register_place else chapter.at
        return Mood(number, scanned.register, tuple(scanned.register_words), True, at)
