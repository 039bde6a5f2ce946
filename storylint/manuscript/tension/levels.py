"""The tension of one scene and of one chapter."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from storylint.manuscript.beats.surroundings import sentence_around
from storylint.manuscript.book import SHORTEST_CHAPTER
from storylint.model.manuscript import Chapter
from storylint.source.text import Span
from storylint.translation.message import tr

_BANDS = ((2.5, "calm"), (4.5, "unease"), (6.5, "conflict"), (8.5, "crisis"))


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
        return tr("about {average:.1f}", average=self.average) if self.estimated else f"{round(self.average, 2):g}"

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
