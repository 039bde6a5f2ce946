"""Weighs the stories of one project against each other. One may repeat another, continue it, or be about it."""

import os
from collections import Counter
from functools import cache
from pathlib import Path

from storylint.manuscript.layout.candidates import Omissions
from storylint.manuscript.layout.evidence import Kind, Library, Opening, Texts
from storylint.manuscript.layout.series import Series
from storylint.manuscript.naming.names import Stage
from storylint.manuscript.words import has_one_of, is_one_of


class Neighbours:
    def __init__(self, texts: Texts, left: Omissions) -> None:
        self._texts, self._left, self._library = texts, left, Library()
        self._numbers = cache(self._read_numbers)

    def weigh(self, stories: list[Series]) -> list[Series]:
        ranks = {story: self._rank(story) for story in stories if len(stories) > 1}
        kept: list[Series] = []
        for story in sorted(ranks, key=ranks.__getitem__, reverse=True):
            # Of two equals neither is the copy, and both are read.
            better = [other for other in kept if ranks[other] > ranks[story] and not story.first.is_included]
            if better and self._is_version(story, better):
                continue
            if whole := next((other for other in kept if self._continues(story, other)), None):
                whole.path = whole.root = Path(os.path.commonpath([whole.root, story.root]))
                whole.members = sorted([*whole.members, *story.members], key=lambda each: each.name.volume or 0)
                self._numbers.cache_clear()
            elif better and self._is_paperwork(story, better):
                continue
            else:
                kept.append(story)
            self._library.add(whole or story, self._chapters(story))
        return [story for story in stories if story in kept or not ranks]

    def _rank(self, story: Series) -> tuple[object, ...]:
        """Higher for the likelier of two versions."""
        first, slots = story.first, {each.slot for each in story.members}
        is_current = not story.is_put_away and self._texts.reading_of(story.paths).kind > Kind.NOTES
        form = not first.is_book, not first.is_word, story.is_ordered, first.place.is_dedicated, bool(story.numbers)
        size = len(slots), -len(story.members)
        place = -len(first.path.parts), story.path == story.root, first.path.name * (first.is_word and first.is_book)
        return is_current, form, story.edition, size, place

    def _chapters(self, story: Series) -> list[Opening]:
        return [opening for each in story.members for opening in self._texts.openings(each.path, each.is_book)]

    def _read_numbers(self, story: Series) -> set[int]:
        headed = (each.number for each in self._chapters(story) if each.number is not None)
        return set(headed) if story.first.is_book else story.numbers or set(headed)

    def _is_version(self, story: Series, better: list[Series]) -> bool:
        first, chapters, numbers = story.first, self._chapters(story), self._numbers(story)
        holders = [self._library.holding(each, 1 if first.is_book else 3).intersection(better) for each in chapters]
        shared = Counter(owner for owners in holders for owner in owners)
        is_built = not story.is_script and (first.place.has_state or has_one_of(first.name.title, "compiled"))
        for other in better:
            is_copy = first.is_book and not other.first.is_book
            is_named = story.is_put_away or is_one_of(story.root.name, "version") or (is_copy and is_built)
            # Chapters from the middle of a story, kept apart inside its folder, are its drafts or plans.
            is_extract = min(numbers, default=0) > 1 and 2 * len(numbers & self._numbers(other)) > len(numbers)
            is_shorter = len(numbers) <= len(self._numbers(other) or other.members) + 1
            is_shared = 2 * sum(map(bool, holders)) >= len(chapters) and 0 < shared[other] == max(shared.values())
            if is_shared or ((is_named or is_extract) and is_shorter and story.is_inside(other)):
                where = other.first.path if other.first.is_book else other.first.place.shelf
                reason = f"it was taken for {'a copy or a plan' if is_copy else 'another version'} of `{where.name}`"
                is_plain = is_shorter and (is_copy or story.is_put_away or first.name.edition.stage < Stage.PLAIN)
                could_be_story = not is_plain if is_shared or is_named else len(story.members) > 2 or None
                self._left.skip(story.members, reason, could_be_story)
                other.path = story.path if story.path == story.root == other.root else other.path
                return True
        return False

    def _continues(self, story: Series, other: Series) -> bool:
        """As finished chapters in one folder and drafts in the next do, or a book kept in several files."""
        is_apart = story.is_ordered or other.is_ordered or story.first.is_included or story.prefix != other.prefix
        if is_apart or story.first.is_book != other.first.is_book:
            return False
        volumes = [each.name.volume for each in (*other.members, story.first)]
        if story.first.is_book and story.root == other.root and None not in volumes:
            return len(set(volumes)) == len(volumes)
        earlier, later = sorted(sorted(self._numbers(each)) for each in (story, other))
        fills_gap = len(later) == 1 and later[0] not in earlier and later[0] + 1 in earlier
        is_next = bool(earlier) and (later[0] == earlier[-1] + 1 > 1 or fills_gap)
        is_next = is_next and (other.root.parent in story.root.parents or story.root.parent in other.root.parents)
        return is_next and self._texts.reading_of(story.paths).kind >= self._texts.reading_of(other.paths).kind

    def _is_paperwork(self, story: Series, better: list[Series]) -> bool:
        """Beside a story, more numbered files are mostly about it. To be a story too they must read as it does."""
        first, reading, numbers = story.first, self._texts.reading_of(story.paths), self._numbers(story)
        if story.is_script or (first.place.is_dedicated and not first.is_book and reading.kind >= Kind.UNCLEAR):
            return False
        is_inside, model = any(map(story.is_inside, better)), self._texts.reading_of(better[0].paths)
        least = Kind.UNCLEAR + (is_inside and (first.is_book or model.is_plainly_story))
        if model.is_plainly_story and reading.is_long:
            # Narration without speech is a summary, unless it is as long as the chapters.
            is_full = 2 * self._texts.reading(first.path).size > self._texts.reading(better[0].paths[-1]).size
            least = Kind.NARRATION if is_full and not first.is_book else Kind.SCENE
        if reading.kind < least:
            self._left.skip(story.members, reading.objection, (reading.kind > Kind.NOTES and len(numbers) > 2) or None)
        elif not numbers or (is_inside and _is_scattered(numbers)):
            self._left.skip(story.members, "it lies apart from the chapters, and starts no run of its own")
        else:
            return False
        return True


def _is_scattered(numbers: set[int]) -> bool:
    return max(numbers) > 2 * len(numbers) if min(numbers) <= 1 else len(numbers) < 3
