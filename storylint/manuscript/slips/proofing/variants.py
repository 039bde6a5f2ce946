"""Names that a book spells in two ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from storylint.manuscript.slips.proofing import english_names
from storylint.manuscript.slips.proofing.prose import Prose, Slip
from storylint.manuscript.slips.proofing.scanned import ScannedBook, Spot, key_of
from storylint.model.manuscript import Chapter

_EVERYDAY = 8000
"""A frequency in the word list that no first name reaches."""
_SHORT = 4
_LONG = 6
"""Two such names seldom differ only in a letter more or less."""
_MAJOR_USES = 40
_MAJOR_SPACING = 10_000
_NEAR = 1500
"""Both in letters."""
_NEAR_CHAPTERS = 4
_MOST_SEARCHES = 100
"""After these, it is quicker to list all the words of a book."""


class Variant(NamedTuple):
    written: str
    spots: list[Spot]
    name: str
    name_count: int
    is_certain: bool
    """It is no word or name that anyone would mean."""


def english_variants(book: ScannedBook, cast: Collection[str]) -> Iterator[Variant]:
    words = _Vocabulary(book)
    declared = {word for name in cast for word in re.findall(r"\w+", name) if word[0].isupper()}
    finders = english_names.respellings, english_names.suspects
    pairs = {word: name for find in finders for word, name in find(words.counts, words.in_sentence, declared)}
    for word, name in pairs.items():
        if not english_names.differs_in_accents(word, name):
            yield from _mistyped(book, words, word, name, name in declared)
        elif max(_frequency(book, word), _frequency(book, name)) < _EVERYDAY:
            spots = _places(book, words, word, name)
            yield from [Variant(word, spots, name, words.counts[name], is_certain=False)] if spots else ()


def _mistyped(book: ScannedBook, words: "_Vocabulary", word: str, name: str, is_declared: bool) -> Iterator[Variant]:
    """Nothing if the word may be meant."""
    # A long serial has so many names that two may be a letter apart by chance.
    if not (is_declared or words.are_neighbours(word, name)):
        return
    if not is_declared and words.is_minor(name) and not english_names.is_slip_of_the_hand(word, name):
        return
    frequency = _frequency(book, word)
    if frequency >= _EVERYDAY:
        return
    # `Silk` and `Channel` have many near neighbours, and a slip in a word is a matter for a spelling checker.
    if not is_declared and _frequency(book, name) >= _EVERYDAY:
        return
    spots = _places(book, words, word, name)
    if not spots or (not is_declared and words.has_in_lower_case(name)):
        return
    # At the start of a sentence, a listed word is a name only by the company that it keeps.
    if frequency and word not in words.in_sentence and not all(spot.is_sure for spot in spots):
        return
    # A word that could be someone else's name is a slip only where its twin is about.
    is_plausible = bool(frequency) or len(word) <= _SHORT
    is_likely = is_declared or (len(word) != len(name) and len(word) >= _LONG)
    if is_plausible and not all(_is_near(spot, name, in_chapter=is_likely) for spot in spots):
        return
    is_spoken, count = all(spot.kind == "spoken" for spot in spots), words.counts[name]
    may_be_dialect = is_spoken and not is_declared and count < 2 * english_names.LEAD * len(spots)
    is_pet_name = is_spoken and name.startswith(word) and name[-1] != name[-2] and len(word) <= _SHORT
    if not (may_be_dialect or is_pet_name):
        is_certain = not (is_plausible or is_spoken) and (is_declared or len(spots) == 1)
        yield Variant(word, spots, name, count, is_certain)


class _Vocabulary:
    """The words of a whole book."""

    def __init__(self, book: ScannedBook) -> None:
        self.counts: Counter[str] = Counter()
        self.in_sentence: set[str] = set()
        self.chapters: dict[str, list[Chapter]] = defaultdict(list)
        """Those that hold each capitalised word."""
        self._texts = {chapter.source.text for chapter in book.chapters}
        self._places = {chapter: place for place, chapter in enumerate(book.chapters)}
        self._size = sum(chapter.extent.end - chapter.extent.start for chapter in book.chapters)
        self._searches = 0
        for chapter in book.chapters:
            scan = book.scan(chapter)
            self.counts.update(scan["capitalised"])
            self.in_sentence.update(scan["in_sentence"])
            for word in scan["capitalised"]:
                self.chapters[word].append(chapter)

    def is_minor(self, name: str) -> bool:
        """A book has many such names, so some are alike by chance."""
        return self.counts[name] < min(_MAJOR_USES, self._size / _MAJOR_SPACING)

    def has_in_lower_case(self, word: str) -> bool:
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return word.lower() in self._lower_case
        return any(text[at - 1] == " " for text in self._texts for at in english_names.places_of(word.lower(), text))

    @cached_property
    def _lower_case(self) -> set[str]:
        return {word for text in self._texts for word in re.findall(r" (\w+)", text)}

    def are_neighbours(self, word: str, name: str) -> bool:
        """The word stands within a few chapters of the name."""
        places = self._places
        return any(
            abs(places[a] - places[b]) <= _NEAR_CHAPTERS for a in self.chapters[word] for b in self.chapters[name]
        )

    def has_together(self, name: str, other: str) -> bool:
        texts = {chapter.source.text for chapter in self.chapters[other]}
        return any(f"{name} {other}" in text or f"{other} {name}" in text for text in texts)


def _frequency(book: ScannedBook, word: str) -> int:
    return book.memo.remember("word frequency", word, partial(english_names.listed_frequency, word))


def _is_near(spot: Spot, name: str, in_chapter: bool) -> bool:
    around = spot.at.source.text[max(0, spot.at.start - _NEAR) : spot.at.end + _NEAR]
    return next(english_names.places_of(name, spot.chapter.extent.text if in_chapter else around), None) is not None


def _places(book: ScannedBook, words: _Vocabulary, word: str, name: str) -> list[Spot]:
    """Empty if the book shows anywhere that it means the word. A spot is sure beside another part of the name."""

    def find(prose: Prose) -> Iterator[Slip]:
        for start, partner in english_names.slips_for(prose, word, name):
            kind = "spoken" if prose.is_quoted(start) else "told"
            yield Slip(f"{kind} {partner}", start, start + len(word), name)

    found = [book.search(chapter, "name slips", f"{word} {name}", find) for chapter in words.chapters[word]]
    if not all(found):
        return []
    spots = [spot for each in found for spot in each]
    # `Jake Packard` is no slip for a Jane who is never `Jane Packard`, nor is a word that the book has in lower case.
    partners = {partner for spot in spots for partner in spot.kind.split()[1:] if partner in words.in_sentence}
    if not all(words.has_together(name, partner) for partner in partners) or words.has_in_lower_case(word):
        return []
    return [
        spot._replace(kind=spot.kind.partition(" ")[0], is_sure=not partners.isdisjoint(spot.kind.split()))
        for spot in spots
    ]


def cast_variants(book: ScannedBook, people: Collection[str], cast: Collection[str]) -> Iterator[Variant]:
    """In Korean and Chinese. What is written about as often as the name is a word or a person of its own."""
    from storylint.manuscript.slips.proofing.asian_names import NearNames

    near, key = NearNames(people, cast), key_of(sorted(people), sorted(cast))

    def find(prose: Prose) -> Iterator[Slip]:
        return (Slip(f"{written} {name}", at, at + len(written), name) for at, written, name in near.find(prose))

    found: dict[str, list[Spot]] = defaultdict(list)
    for chapter in book.chapters if near.names else ():
        for spot in book.search(chapter, "near names", key, find):
            found[spot.kind].append(spot)
    for pair, spots in found.items():
        written, name = pair.split()
        if len(spots) > english_names.MOST_SLIPS:
            continue
        count = _count(book, name)
        # Where part of the name is used alone, any word may happen to stand beside it.
        rest = name[1:] if written[0] != name[0] else name[:-1] if written[-1] != name[-1] else None
        is_chance = rest and _count(book, rest) - count - len(spots) > english_names.MOST_SLIPS
        if not is_chance and (len(spots) == 1 or count >= 2 * len(spots)):
            yield Variant(written, spots, name, count, is_certain=False)


def _count(book: ScannedBook, name: str) -> int:
    def count_in(chapter: Chapter) -> int:
        return book.prose(chapter).text.count(name)

    return sum(book.memo.remember("name count", each.digest + name, partial(count_in, each)) for each in book.chapters)
