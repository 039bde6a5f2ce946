"""Beats, and the genre's quotas for them."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from storylint.model.manuscript import Chapter, Language
from storylint.prose.beats.catalogue import UNIVERSAL, Catalogue, Genre
from storylint.prose.beats.detector import Detector
from storylint.prose.beats.quotas import Standing, Status, Tally, overall, standings
from storylint.source.text import Span
from storylint.source.tree import plain

if TYPE_CHECKING:
    from storylint.analysis.manuscript import ManuscriptAnalysis

SHORTEST_CHAPTER = 500
"""Characters of prose below which nothing is concluded from what a chapter lacks."""
STRONG = 8
"""The intensity from which an estimate is trusted without a genre that expects it, or counted as one too many."""


@dataclass(frozen=True)
class Beat:
    """A beat found in the text, and so an estimate."""

    id: str
    """The same in every language, such as `heart-flutter`."""
    name: str
    """In the story's language, such as `심쿵`."""
    intensity: int
    """From 6 to 10."""
    scene: int
    paragraph: int
    """Both from 1, within the chapter."""
    at: Span
    """Its strongest cue."""
    cues: tuple[str, ...]


@dataclass(frozen=True)
class ChapterBeats:
    chapter: Chapter
    found: tuple[Beat, ...]
    """What the text shows, whether or not the author declared the chapter's beats."""
    counts: Mapping[str, int]
    """By beat id (an unknown name stays as written): the declared ones, or else those of `found`."""
    declared_at: Span | None
    is_judged: bool
    """False for a chapter without a number, and for one that declares nothing and is too short to estimate."""
    standings: tuple[Standing, ...] = ()
    """One for each of the genre's quotas, if it is judged."""

    @property
    def estimated(self) -> bool:
        return self.declared_at is None

    @property
    def at(self) -> Span:
        return self.declared_at or self.chapter.at

    @property
    def status(self) -> Status | None:
        return overall(self.standings) if self.is_judged else None


class Beats:
    def __init__(self, story: ManuscriptAnalysis) -> None:
        self._story = story
        written = story.settings.written
        self._own_words = plain(written.mapping("lexicon").mapping("beats"))
        self._own_words_key = json.dumps(self._own_words, sort_keys=True)
        self._detectors: dict[Language, Detector] = {}
        self.catalogue = Catalogue(plain(written.mapping("genres")), self._own_words)
        declared = story.manuscript.plan.genre
        self._named_genres = self.catalogue.genres_in(declared.value if declared else ())

    @property
    def genre(self) -> Genre:
        """The first known one that the story names, or else `universal`."""
        return self._named_genres[0] if self._named_genres else self.catalogue.genres[UNIVERSAL]

    @property
    def has_genre(self) -> bool:
        return self.genre.id != UNIVERSAL

    def name(self, beat: str) -> str:
        """What a beat id is called in the story's language."""
        kind = self.catalogue.beats.get(beat)
        return kind.label(self._story.manuscript.language) if kind else beat

    def of(self, chapter: Chapter) -> ChapterBeats:
        return self._by_chapter[chapter]

    @cached_property
    def chapters(self) -> tuple[ChapterBeats, ...]:
        """One for each of the story's chapters, in reading order."""
        read = [self._read(chapter) for chapter in self._story.chapters]
        judged = {each.chapter: tally for each in read if (tally := _tally(each))}
        columns = [standings(quota, list(judged.values())) for quota in self.genre.quotas]
        rows = dict(zip(judged, zip(*columns, strict=True), strict=False))
        return tuple(replace(each, standings=rows.get(each.chapter, ())) for each in read)

    @cached_property
    def totals(self) -> dict[str, int]:
        """By beat id, most frequent first."""
        totals = Counter[str]()
        for each in self.chapters:
            totals.update(each.counts)
        return dict(totals.most_common())

    @cached_property
    def _by_chapter(self) -> dict[Chapter, ChapterBeats]:
        return {each.chapter: each for each in self.chapters}

    @cached_property
    def _expected(self) -> set[str]:
        """The beats that this story is likely to have: those of its genres, the universal ones, the project's own."""
        genres = (*self._named_genres, self.catalogue.genres[UNIVERSAL])
        own = (self.catalogue.beat_id(name) or name for name in self._own_words)
        return {*(quota.beat for genre in genres for quota in genre.quotas), *own}

    def _read(self, chapter: Chapter) -> ChapterBeats:
        key = f"{chapter.digest} {self._own_words_key}"
        length, rows = self._story.memo.remember("beats", key, lambda: self._scan(chapter))
        found = tuple(
            Beat(beat, self.name(beat), intensity, scene, paragraph, chapter.source.span(start, end), tuple(cues))
            for beat, intensity, scene, paragraph, start, end, cues in rows
            if beat in self._expected or (intensity >= STRONG and not self.has_genre)
        )
        is_numbered = chapter.number is not None and self._story.numbered[chapter.number] is chapter
        plan = self._story.manuscript.plan.of(chapter)
        if not plan.beats:
            counts = Counter(beat.id for beat in found)
            return ChapterBeats(chapter, found, counts, None, is_numbered and length >= SHORTEST_CHAPTER)
        counts = Counter[str]()
        for name, count in plan.beats.value.items():
            counts[self.catalogue.beat_id(name) or name] += count
        return ChapterBeats(chapter, found, +counts, plan.beats.at, is_numbered)

    def _scan(self, chapter: Chapter) -> list[Any]:
        self._story.checkpoint()
        if chapter.language not in self._detectors:
            self._detectors[chapter.language] = Detector(chapter.language, self.catalogue, self._own_words)
        rows, before = [], 0
        for number, scene in enumerate(chapter.scenes, 1):
            for found in self._detectors[chapter.language].find([paragraph.text for paragraph in scene.paragraphs]):
                at = scene.paragraphs[found.paragraph].span_of(found.start, found.end)
                paragraph = before + found.paragraph + 1
                rows.append([found.beat, found.intensity, number, paragraph, at.start, at.end, found.cues])
            before += len(scene.paragraphs)
        return [sum(len(paragraph.text) for paragraph in chapter.paragraphs), rows]


def _tally(each: ChapterBeats) -> Tally | None:
    if not each.is_judged or each.chapter.number is None:
        return None
    strong = Counter(beat.id for beat in each.found if beat.intensity >= STRONG)
    return Tally(each.chapter.number, each.counts, strong if each.estimated else each.counts)
