"""Beats, and the genre's quotas for them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby, islice

from storylint.manuscript.beats.catalogue import UNIVERSAL, Catalogue, Genre, Quota
from storylint.manuscript.beats.quotas import standings
from storylint.manuscript.beats.results import STRONG, ChapterBeats, FoundBeat, QuotaEntry, tallies
from storylint.manuscript.beats.search import Search
from storylint.manuscript.book import Book
from storylint.model.manuscript import Chapter
from storylint.model.pacing import Declared
from storylint.source.tree import plain

_TENSE = 4.5
"""The level, where the band of conflict begins, from which a scene is a sign of the `tension` beat."""


class Beats:
    """Each chapter's beats, declared or found, and how they stand with the genre's quotas."""

    def __init__(self, book: Book, peak_tension: Callable[[int], float]) -> None:
        """`peak_tension` is that of the chapter with a given number."""
        self._peak_tension = peak_tension
        self._book = book
        written = book.settings.written
        self._own_words = plain(written.mapping("lexicon").mapping("beats"))
        self.catalogue = Catalogue(plain(written.mapping("genres")), self._own_words)
        self._search = Search(book, self.catalogue, self._own_words)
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
        sought = self._expected if self.has_genre else self.catalogue.beats
        others = tuple(sorted(set(sought).difference(self._limited)))
        read = [self._read(chapter, self._limited, others) for chapter in self._book.chapters]
        judged, counted = (each.chapter for each in read if each.is_judged), tallies(read)
        columns = [standings(quota, counted, self._has_words(quota.beat)) for quota in self.genre.quotas]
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
        """How each judged chapter stands with one of the genre's quotas. Empty for a quota without limits."""
        if not quota.has_limits:
            return []
        judged = (each for each in self._by_limits if each.is_judged)
        column = standings(quota, tallies(self._by_limits), self._has_words(quota.beat))
        return [QuotaEntry(each.chapter.number or 0, each, at) for each, at in zip(judged, column, strict=True)]

    @property
    def too_short(self) -> list[int]:
        """The numbers of the chapters that declare no beats, and have too little prose for an estimate."""
        return [number for number, chapter in self._book.numbered.items() if not self._is_judged(chapter)]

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
        for chapter in self._book.chapters:
            for name in self._declared(chapter):
                if name not in self.catalogue.beats:
                    found.setdefault(name, []).append(self.of(chapter))
        return found

    def _has_signs(self, entry: QuotaEntry, beat: str) -> bool:
        if beat == "tension" and self._peak_tension(entry.number) >= _TENSE:
            return True
        return any(self._search.has_signs(chapter, beat) for chapter in self._book.parts[entry.number])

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

    @cached_property
    def _limited(self) -> tuple[str, ...]:
        return tuple(sorted(quota.beat for quota in self.genre.quotas if quota.has_limits))

    @cached_property
    def _by_limits(self) -> list[ChapterBeats]:
        """All that a check needs. To search for every beat takes several times as long."""
        return [self._read(chapter, self._limited) for chapter in self._book.chapters]

    def _read(self, chapter: Chapter, *searches: tuple[str, ...]) -> ChapterBeats:
        """Each of `searches` holds beats that are looked for, and cached, together."""
        rows = sorted(row for beats in searches for row in self._search.rows(chapter, beats))
        found = tuple(
            FoundBeat(beat, self.name(beat), intensity, scene, paragraph, chapter.source.span(start, end), tuple(cues))
            for paragraph, start, beat, end, scene, intensity, cues in rows
            if beat in self._expected or intensity >= STRONG
        )
        declared = self._book.manuscript.plan.of(chapter).beats
        counts = self._declared(chapter) if declared else Counter(beat.id for beat in found)
        return ChapterBeats(chapter, found, counts, declared.at if declared else None, self._is_judged(chapter))

    def _is_judged(self, chapter: Chapter) -> bool:
        if chapter.number is None or self._book.numbered[chapter.number] is not chapter:
            return False
        return bool(self._book.manuscript.plan.of(chapter).beats) or not self._book.is_short(chapter)

    def _declared(self, chapter: Chapter) -> Counter[str]:
        written, counts = self._book.manuscript.plan.of(chapter).beats, Counter[str]()
        for name, count in written.value.items() if written else ():
            counts[self.catalogue.beat_id(name) or name] += count
        return +counts
