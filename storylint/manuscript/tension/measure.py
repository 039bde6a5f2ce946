"""Tension by scene, chapter and act."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from storylint.manuscript.axes.axis import tension_cause
from storylint.manuscript.beats.cues import sentence_around
from storylint.manuscript.beats.measure import SHORTEST_CHAPTER
from storylint.manuscript.tension.acts import ActTension, acts_of
from storylint.manuscript.tension.trends import WINDOW, Fatigue, Momentum, fatigue_in, momentum_of
from storylint.model.manuscript import Chapter
from storylint.source.problem import Related
from storylint.source.text import Span

if TYPE_CHECKING:
    from storylint.analysis.manuscript import ManuscriptAnalysis

_BANDS = ((2.5, "calm"), (4.5, "unease"), (6.5, "conflict"), (8.5, "crisis"))
_OWN_WORD_WEIGHT = 2.0


class Scanned(NamedTuple):
    """What a chapter's words suggest, whatever its author declared."""

    length: int
    """Characters of prose."""
    levels: list[float]
    sizes: list[int]
    """Characters of prose in each scene."""
    places: list[list[int]]
    """For each scene, the start and end of its first line and then of each cue."""
    register: str | None
    register_words: list[str]
    register_place: list[int]


class SceneTension(NamedTuple):
    level: float
    """From 1 to 10, unrounded."""
    estimated: bool
    at: Span
    cues: tuple[Span, ...]
    """The tensest words of the scene, strongest first."""

    @property
    def event(self) -> str:
        """The strongest cue, quoted with the words around it; empty if there is none."""
        if not self.cues:
            return ""
        cue = self.cues[0]
        return " ".join(cue.source.span(*sentence_around(cue.source.text, cue.start, cue.end)).text.split())


@dataclass(frozen=True, eq=False)
class ChapterTension:
    chapter: Chapter
    levels: tuple[float, ...]
    """As declared, whether or not they fit the scenes; else the scenes' estimates."""
    peak: float
    estimated: bool
    at: Span
    """The declared value, or else the chapter."""
    length: int
    """Characters of prose."""
    _places: list[list[int]]
    weights: tuple[int, ...] | None
    """For estimates, the length of each scene: a dateline between two breaks is no scene's worth of calm."""
    parts: tuple[ChapterTension, ...] = ()
    """For a chapter that is written in several files, each of them."""

    @cached_property
    def scenes(self) -> tuple[SceneTension, ...]:
        if self.parts:
            return tuple(scene for part in self.parts for scene in part.scenes)
        fitted = self.levels if len(self.levels) == len(self._places) else [fmean(self.levels)] * len(self._places)
        scenes = []
        for level, offsets in zip(fitted, self._places, strict=True):
            at, *cues = map(self.chapter.source.span, offsets[::2], offsets[1::2])
            scenes.append(SceneTension(level, self.estimated, at, tuple(cues)))
        return tuple(scenes)

    @cached_property
    def average(self) -> float:
        # Rounded, so that levels of 4.9 and 5.1 lie within a range that ends at 5.
        return round(fmean(self.levels, self.weights), 9)

    @property
    def valley(self) -> float:
        return min(self.levels)

    @property
    def shown(self) -> str:
        """The average for a message. A declared one keeps enough digits not to be mistaken for a range's end."""
        return f"about {self.average:.1f}" if self.estimated else f"{round(self.average, 2):g}"

    @property
    def band(self) -> str:
        return next((name for top, name in _BANDS if self.average < top), "peak")

    @property
    def is_short(self) -> bool:
        return self.length < SHORTEST_CHAPTER

    @property
    def is_judged(self) -> bool:
        return not (self.estimated and self.is_short)

    @property
    def label(self) -> str:
        """The chapter's number, or else its name."""
        return str(self.chapter.title or self.chapter.path.stem if self.chapter.number is None else self.chapter.number)

    @property
    def evidence(self) -> tuple[Span, ...]:
        """The cues of its tensest scene; none where the tension is declared."""
        return max(self.scenes, key=lambda scene: scene.level).cues if self.estimated else ()

    @property
    def fits_scenes(self) -> bool:
        """False for a list in the front matter that has more or fewer values than the chapter has scenes."""
        is_in_chapter = self.at.source is self.chapter.source
        return not is_in_chapter or not self._places or len(self.levels) in (1, len(self._places))


class Tension:
    cause_of = staticmethod(tension_cause)

    def __init__(self, story: ManuscriptAnalysis) -> None:
        self._story = story
        own = story.settings.written.mapping("lexicon").scalars("tension")
        self._own_words = tuple((word.text, _OWN_WORD_WEIGHT) for word in own)
        self._own_key = ascii(self._own_words)

    @cached_property
    def chapters(self) -> tuple[ChapterTension, ...]:
        """In reading order. A chapter with no prose and no declared tension is left out."""
        return tuple(filter(None, map(self._measure, self._story.chapters)))

    @cached_property
    def _by_chapter(self) -> dict[Chapter, ChapterTension]:
        return {each.chapter: each for each in self.chapters}

    def of(self, chapter: Chapter) -> ChapterTension | None:
        return self._by_chapter.get(chapter)

    @cached_property
    def numbered(self) -> dict[int, ChapterTension]:
        """In the order of their numbers, each with its parts joined."""
        parts: dict[int, list[ChapterTension]] = {}
        for each in self.chapters:
            number = each.chapter.number
            if number is not None and (number not in parts or each.chapter.part is not None):
                parts.setdefault(number, []).append(each)
        return {number: _joined(*parts[number]) for number in sorted(parts)}

    @cached_property
    def judged(self) -> dict[int, ChapterTension]:
        """Those of `numbered` that declare their tension or are long enough to estimate."""
        return {number: each for number, each in self.numbered.items() if each.is_judged}

    @cached_property
    def acts(self) -> tuple[ActTension, ...]:
        """The author's, or else equal ones over the planned length. With neither there are none."""
        return acts_of(self._story, self.judged)

    def act_of(self, number: int | None) -> ActTension | None:
        return next((act for act in self.acts if number is not None and act.first <= number <= act.last), None)

    @cached_property
    def fatigue(self) -> tuple[Fatigue, ...]:
        return fatigue_in(self.judged)

    def fatigue_at(self, last: int) -> Fatigue | None:
        """The pattern that this chapter is the latest of, as it looked when the chapter was new."""
        recent = {number: self.judged[number] for number in range(last - WINDOW + 1, last + 1) if number in self.judged}
        return next((each for each in fatigue_in(recent) if last in each.chapters), None)

    def window(self, last: int) -> list[ChapterTension]:
        """The judged ones among the three chapters that end with this one."""
        return [self.judged[number] for number in range(last - 2, last + 1) if number in self.judged]

    def momentum(self, last: int) -> Momentum:
        """Over the three chapters that end with this one."""
        return momentum_of(self.window(last))

    @property
    def latest(self) -> int:
        """The number of the last chapter that is judged, or 0."""
        return max(self.judged, default=0)

    @staticmethod
    def places(chapters: Mapping[int, ChapterTension]) -> tuple[Related, ...]:
        return tuple(Related(each.at, f"chapter {n} has a tension of {each.shown}") for n, each in chapters.items())

    def scanned(self, chapter: Chapter) -> Scanned:
        key = chapter.digest + self._own_key
        return Scanned(*self._story.memo.remember("tension", key, lambda: self._scan(chapter)))

    def _scan(self, chapter: Chapter) -> list[Any]:
        from storylint.manuscript.tension.scan import scan

        self._story.checkpoint()
        return scan(chapter, self._own_words)

    def _measure(self, chapter: Chapter) -> ChapterTension | None:
        scanned, plan = self.scanned(chapter), self._story.manuscript.plan.of(chapter)
        levels = plan.tension.value if plan.tension else tuple(scanned.levels)
        if not levels:
            return None
        peak = max(*levels, plan.peak_tension.value if plan.peak_tension else 1)
        at = plan.tension.at if plan.tension else chapter.at
        weights = None if plan.tension else tuple(max(size, 1) for size in scanned.sizes)
        return ChapterTension(chapter, levels, peak, not plan.tension, at, scanned.length, scanned.places, weights)


def _joined(first: ChapterTension, *later: ChapterTension) -> ChapterTension:
    if not later:
        return first
    parts = (first, *later)
    # A state file's record is given to every part of its chapter, and must count once.
    levels = {each.at: each.levels for each in parts}
    return replace(
        first,
        levels=tuple(level for each in levels.values() for level in each),
        peak=max(each.peak for each in parts),
        estimated=any(each.estimated for each in parts),
        length=sum(each.length for each in parts),
        weights=tuple(size for each in parts for size in each.weights or ())
        if all(each.weights for each in parts)
        else None,
        parts=parts,
    )
