"""Tension by scene, chapter and act."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from storylint.model.manuscript import Chapter
from storylint.source.text import Span

if TYPE_CHECKING:
    from storylint.analysis.manuscript import ManuscriptAnalysis


class SceneTension(NamedTuple):
    level: float
    """From 1 to 10, unrounded."""
    estimated: bool
    at: Span
    cues: tuple[Span, ...]
    """The tensest words of the scene, strongest first."""


@dataclass(frozen=True)
class ChapterTension:
    chapter: Chapter
    scenes: tuple[SceneTension, ...]
    levels: tuple[float, ...]
    """As declared, whether or not they fit the scenes; else the scenes' estimates."""
    peak: float
    estimated: bool
    at: Span
    """The declared value, or else the chapter."""

    @property
    def average(self) -> float:
        return fmean(self.levels)

    @property
    def valley(self) -> float:
        return min(self.levels)


class Tension:
    def __init__(self, story: ManuscriptAnalysis) -> None:
        self._story = story

    @cached_property
    def chapters(self) -> tuple[ChapterTension, ...]:
        """In reading order. A chapter with no prose and no declared tension is left out."""
        return tuple(filter(None, map(self._measure, self._story.chapters)))

    @cached_property
    def _by_chapter(self) -> dict[Chapter, ChapterTension]:
        return {each.chapter: each for each in self.chapters}

    def of(self, chapter: Chapter) -> ChapterTension | None:
        return self._by_chapter.get(chapter)

    def _measure(self, chapter: Chapter) -> ChapterTension | None:
        self._story.checkpoint()
        scanned = self._story.memo.remember("tension", chapter.digest, lambda: _scan(chapter))
        plan, span = self._story.manuscript.plan.of(chapter), chapter.source.span
        levels = plan.tension.value if plan.tension else tuple(level for level, _, _ in scanned)
        if not levels:
            return None
        fitted = levels if len(levels) == len(scanned) else [fmean(levels)] * len(scanned)
        scenes = tuple(
            SceneTension(level, not plan.tension, span(*place), tuple(span(*cue) for cue in cues))
            for level, (_, place, cues) in zip(fitted, scanned, strict=True)
        )
        peak = max(*levels, plan.peak_tension.value if plan.peak_tension else 1)
        at = plan.tension.at if plan.tension else chapter.at
        return ChapterTension(chapter, scenes, levels, peak, not plan.tension, at)


def _scan(chapter: Chapter) -> list[list[Any]]:
    """For each scene: its estimated level, its place and those of its cues."""
    from storylint.prose.tension.estimate import estimate

    texts = [[paragraph.text for paragraph in scene.paragraphs] for scene in chapter.scenes]
    scanned = []
    for scene, found in zip(chapter.scenes, estimate(texts, chapter.language), strict=True):
        cues = [scene.paragraphs[cue.paragraph].span_of(cue.start, cue.end) for cue in found.cues]
        scanned.append([found.level, [scene.at.start, scene.at.end], [[cue.start, cue.end] for cue in cues]])
    return scanned
