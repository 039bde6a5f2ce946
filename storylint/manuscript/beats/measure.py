"""Beats, and the genre's quotas for them."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from typing import Any, NamedTuple

from storylint.manuscript.beats.catalogue import UNIVERSAL, Catalogue, Genre, Quota
from storylint.manuscript.beats.cues import sentence_around
from storylint.manuscript.beats.detector import Detector
from storylint.manuscript.beats.quotas import BeatTally, QuotaStatus, Standing, overall, standings
from storylint.manuscript.book import SHORTEST_CHAPTER, Book
from storylint.model.manuscript import Chapter, Language
from storylint.model.pacing import Declared
from storylint.source.text import Span
from storylint.source.tree import plain

STRONG = 8
"""The intensity from which an estimate is trusted without a genre that expects it, or counted as one too many."""
_TENSE = 4.5
"""The level, where the band of conflict begins, from which a scene is a sign of the `tension` beat."""


@dataclass(frozen=True)
class FoundBeat:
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

    @property
    def snippet(self) -> str:
        """The sentence around the cue."""
        text = self.at.source.text
        start, end = sentence_around(text, self.at.start, self.at.end)
        return " ".join(text[start : end + 1].split())


@dataclass(frozen=True)
class ChapterBeats:
    chapter: Chapter
    found: tuple[FoundBeat, ...]
    """What the text shows, whether or not the author declared the chapter's beats."""
    counts: Mapping[str, int]
    """By beat id (an unknown name stays as written): the declared ones, or else those of `found`."""
    declared_at: Span | None
    is_judged: bool
    """False without a number, for a later part of a chapter, and for a stub that declares nothing."""
    standings: tuple[Standing, ...] = ()
    """One for each of the genre's quotas, if it is judged."""

    @property
    def estimated(self) -> bool:
        return self.declared_at is None

    @property
    def at(self) -> Span:
        return self.declared_at or self.chapter.at

    @property
    def status(self) -> QuotaStatus | None:
        return overall(self.standings) if self.is_judged else None


class QuotaEntry(NamedTuple):
    number: int
    beats: ChapterBeats
    standing: Standing


class Beats:
    """Each chapter's beats, declared or found, and how they stand with the genre's quotas."""

    def __init__(self, book: Book, peak_tension: Callable[[int], float]) -> None:
        """`peak_tension` is that of the chapter with a given number."""
        self._peak_tension = peak_tension
        self._book = book
        written = book.settings.written
        self._own_words = plain(written.mapping("lexicon").mapping("beats"))
        self._own_words_key = json.dumps(self._own_words, sort_keys=True)
        self._detectors: dict[Language, Detector] = {}
        self.catalogue = Catalogue(plain(written.mapping("genres")), self._own_words)
        declared = book.manuscript.plan.genre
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
        return kind.label(self._book.manuscript.language) if kind else beat

    def of(self, chapter: Chapter) -> ChapterBeats:
        return self._by_chapter[chapter]

    @cached_property
    def chapters(self) -> tuple[ChapterBeats, ...]:
        """One for each of the story's chapters, in reading order."""
        read = [self._read(chapter) for chapter in self._book.chapters]
        later_parts: dict[int | None, list[ChapterBeats]] = {}
        for each in read:
            if each.chapter.part is not None and not each.is_judged:
                later_parts.setdefault(each.chapter.number, []).append(each)
        judged = {
            each.chapter: _tally(each, later_parts.get(each.chapter.number, [])) for each in read if each.is_judged
        }
        tallies = list(judged.values())
        columns = [standings(quota, tallies, self._has_words(quota.beat)) for quota in self.genre.quotas]
        rows = dict(zip(judged, zip(*columns, strict=True), strict=False))
        return tuple(replace(each, standings=rows.get(each.chapter, ())) for each in read)

    @cached_property
    def totals(self) -> dict[str, int]:
        """By beat id, most frequent first."""
        totals = Counter[str]()
        for each in self.chapters:
            totals.update(each.counts)
        return dict(totals.most_common())

    def course(self, quota: Quota) -> list[QuotaEntry]:
        """How each judged chapter stands with one of the genre's quotas."""
        column = self.genre.quotas.index(quota)
        return [
            QuotaEntry(each.chapter.number or 0, each, each.standings[column])
            for each in self.chapters
            if each.standings
        ]

    def absences(self, quota: Quota) -> list[list[QuotaEntry]]:
        """Each stretch of chapters running without the beat."""
        stretches: list[list[QuotaEntry]] = []
        for entry in self.course(quota):
            if entry.standing.absent_for == 1:
                stretches.append([])
            if entry.standing.absent_for:
                stretches[-1].append(entry)
        return stretches

    def plain_absences(self, quota: Quota, length: int) -> Iterator[list[QuotaEntry]]:
        """Each stretch of `length` chapters or more that lack the beat, and show no weaker sign of it either."""
        for stretch in self.absences(quota):
            if len(stretch) >= length:
                parts = groupby(stretch, lambda entry: entry.beats.estimated and self._has_signs(entry, quota.beat))
                bare = (list(part) for has_signs, part in parts if not has_signs)
                yield from (part for part in bare if len(part) >= length)

    def overdue(self, quota: Quota, length: int) -> Iterator[list[QuotaEntry]]:
        """Each absence of `length` chapters or more, or the part of it that is so long on declared values alone."""
        for stretch in self.absences(quota):
            parts = groupby(stretch, lambda entry: entry.beats.estimated)
            declared = [list(part) for estimated, part in parts if not estimated]
            yield from islice((part for part in (*declared, stretch) if len(part) >= length), 1)

    def saturations(self, quota: Quota, window: int, surplus: int) -> list[list[QuotaEntry]]:
        """The chapters that go beyond the quota, for each stretch in which `window` chapters go `surplus` beyond it."""
        over = sorted((entry for entry in self.course(quota) if entry.standing.surplus), key=lambda each: each.number)
        stretches: list[list[int]] = []
        first = total = 0
        for last, entry in enumerate(over):
            total += entry.standing.surplus
            while first < last and over[first].number <= entry.number - window:
                total -= over[first].standing.surplus
                first += 1
            if total >= surplus and stretches and stretches[-1][1] >= first:
                stretches[-1][1] = last
            elif total >= surplus:
                stretches.append([first, last])
        return [over[first : last + 1] for first, last in stretches]

    @property
    def unknown_genre(self) -> Declared[tuple[str, ...]] | None:
        """The story's genre, if it names one and no part of it is known."""
        return None if self._named_genres else self._book.manuscript.plan.genre

    @property
    def unknown_parents(self) -> list[Declared[str]]:
        """What the project's own genres extend, where that is not a genre defined before them."""
        genres = self._book.settings.written.mapping("genres")
        parents = (genres.mapping(name).scalar("extends") for name in self.catalogue.orphans)
        return [Declared(parent.text, parent.span) for parent in parents if parent]

    @cached_property
    def unknown_beats(self) -> dict[str, list[ChapterBeats]]:
        """The declared names that are no known beat, each with the chapters that declare it."""
        found: dict[str, list[ChapterBeats]] = {}
        for each in self.chapters:
            for name in each.counts:
                if name not in self.catalogue.beats:
                    found.setdefault(name, []).append(each)
        return found

    def _has_signs(self, entry: QuotaEntry, beat: str) -> bool:
        if beat == "tension" and self._peak_tension(entry.number) >= _TENSE:
            return True
        return any(self._has_cues(chapter, beat) for chapter in self._book.parts[entry.number])

    def _has_cues(self, chapter: Chapter, beat: str) -> bool:
        def search() -> bool:
            return self._detector(chapter).has_signs(beat, [paragraph.text for paragraph in chapter.paragraphs])

        return self._book.memo.remember("beat-signs", f"{chapter.digest} {beat} {self._own_words_key}", search)

    def _has_words(self, beat: str) -> bool:
        own = [entry for name, entry in self._own_words.items() if self.catalogue.beat_id(name) == beat]
        if any(entry.get("primary") or entry.get("secondary") for entry in own):
            return True
        return self.catalogue.beats[beat].is_built_in and not any(entry.get("replace") for entry in own)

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
        length, rows = self._book.memo.remember("beats", key, lambda: self._scan(chapter))
        found = tuple(
            FoundBeat(beat, self.name(beat), intensity, scene, paragraph, chapter.source.span(start, end), tuple(cues))
            for beat, intensity, scene, paragraph, start, end, cues in rows
            if beat in self._expected or (intensity >= STRONG and not self.has_genre)
        )
        is_numbered = chapter.number is not None and self._book.numbered[chapter.number] is chapter
        plan = self._book.manuscript.plan.of(chapter)
        if not plan.beats:
            counts = Counter(beat.id for beat in found)
            return ChapterBeats(chapter, found, counts, None, is_numbered and length >= SHORTEST_CHAPTER)
        counts = Counter[str]()
        for name, count in plan.beats.value.items():
            counts[self.catalogue.beat_id(name) or name] += count
        return ChapterBeats(chapter, found, +counts, plan.beats.at, is_numbered)

    def _detector(self, chapter: Chapter) -> Detector:
        self._book.checkpoint()
        if chapter.language not in self._detectors:
            self._detectors[chapter.language] = Detector(chapter.language, self.catalogue, self._own_words)
        return self._detectors[chapter.language]

    def _scan(self, chapter: Chapter) -> list[Any]:
        detector, rows, before = self._detector(chapter), [], 0
        for number, scene in enumerate(chapter.scenes, 1):
            for found in detector.find([paragraph.text for paragraph in scene.paragraphs]):
                at = scene.paragraphs[found.paragraph].span_of(found.start, found.end)
                paragraph = before + found.paragraph + 1
                rows.append([found.beat, found.intensity, number, paragraph, at.start, at.end, found.cues])
            before += len(scene.paragraphs)
        return [sum(len(paragraph.text) for paragraph in chapter.paragraphs), rows]


def _tally(first: ChapterBeats, later_parts: list[ChapterBeats]) -> BeatTally:
    counts, certain = Counter[str](), Counter[str]()
    # A state file's record is given to every part of its chapter, and must count once.
    parts = {each.declared_at or each.chapter: each for each in (first, *later_parts)}
    for each in parts.values():
        counts.update(each.counts)
        certain.update([beat.id for beat in each.found if beat.intensity >= STRONG] if each.estimated else each.counts)
    return BeatTally(first.chapter.number or 0, counts, certain, first.estimated)
