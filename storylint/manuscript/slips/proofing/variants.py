"""Names that a book spells in two ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from storylint.manuscript.slips.proofing import english_names
from storylint.manuscript.slips.proofing.asian_names import NearNames
from storylint.manuscript.slips.proofing.prose import Prose, Slip
from storylint.manuscript.slips.proofing.scanned import ScannedBook, Spot, key_of
from storylint.model.manuscript import Chapter

_EVERYDAY = 8000
"""A frequency in the word list that no first name reaches."""
_SHORT = 4


class Variant(NamedTuple):
    written: str
    spots: list[Spot]
    name: str
    name_count: int
    is_certain: bool
    """It is no word or name that anyone would mean."""


def english_variants(book: ScannedBook, cast: Collection[str]) -> Iterator[Variant]:
    counts: Counter[str] = Counter()
    in_sentence: set[str] = set()
    for chapter in book.chapters:
        counts.update(book.scan(chapter)["capitalised"])
        in_sentence.update(book.scan(chapter)["in_sentence"])
    declared = {word for name in cast for word in re.findall(r"\w+", name) if word[0].isupper()}
    for word, name in english_names.suspects(counts, in_sentence, declared):
        frequency = _frequency(book, word)
        if frequency >= (_EVERYDAY if word in in_sentence else 1):
            continue
        # `Silk` and `Channel` have many near neighbours, and a slip in a word is a matter for a spelling checker.
        if name not in declared and (_frequency(book, name) >= _EVERYDAY or _has(book, f" {name.lower()}")):
            continue
        chapters = [chapter for chapter in book.chapters if word in book.scan(chapter)["capitalised"]]
        # A word that could be someone else's name is a slip only where its twin is about.
        is_plausible = bool(frequency) or len(word) <= _SHORT
        if is_plausible and not all(name in book.scan(chapter)["capitalised"] for chapter in chapters):
            continue
        spots = _places(book, chapters, word, name)
        is_spoken = all(spot.kind == "spoken" for spot in spots)
        may_be_dialect = is_spoken and name not in declared and counts[name] < 2 * english_names.LEAD * len(spots)
        if spots and not may_be_dialect:
            is_certain = not (is_plausible or is_spoken) and (name in declared or len(spots) == 1)
            yield Variant(word, spots, name, counts[name], is_certain)


def _frequency(book: ScannedBook, word: str) -> int:
    return book.memo.remember("word frequency", word, partial(english_names.listed_frequency, word))


def _places(book: ScannedBook, chapters: list[Chapter], word: str, name: str) -> list[Spot]:
    """Empty if the book shows anywhere that it means the word."""

    def find(prose: Prose) -> Iterator[Slip]:
        for start, partner in english_names.slips_for(prose, word, name):
            kind = "spoken" if prose.is_quoted(start) else "told"
            yield Slip(f"{kind} {partner}", start, start + len(word), name)

    found = [book.search(chapter, "name slips", f"{word} {name}", find) for chapter in chapters]
    if not all(found):
        return []
    spots = [spot for each in found for spot in each]
    # `Jake Packard` is no slip for a Jane who is never `Jane Packard`, nor is a word that the book has in lower case.
    partners = {partner for spot in spots if (partner := spot.kind.partition(" ")[2])}
    if _has(book, f" {word.lower()}") or not all(_has(book, f"{name} {x}", f"{x} {name}") for x in partners):
        return []
    return [spot._replace(kind=spot.kind.partition(" ")[0]) for spot in spots]


def _has(book: ScannedBook, *phrases: str) -> bool:
    """One of them stands somewhere, up to the end of a word."""
    pattern = re.compile(rf"(?:{'|'.join(map(re.escape, phrases))})\b")
    texts = {chapter.source.text for chapter in book.chapters}
    return any(any(phrase in text for phrase in phrases) and pattern.search(text) for text in texts)


def cast_variants(book: ScannedBook, cast: Collection[str]) -> Iterator[Variant]:
    """In Korean and Chinese. What is written about as often as the name is a word or a person of its own."""
    near, key = NearNames(cast), key_of(sorted(cast))

    def find(prose: Prose) -> Iterator[Slip]:
        return (Slip(f"{written} {name}", at, at + len(written), name) for at, written, name in near.find(prose))

    found: dict[str, list[Spot]] = defaultdict(list)
    for chapter in book.chapters if near.names else ():
        for spot in book.search(chapter, "near names", key, find):
            found[spot.kind].append(spot)
    for pair, spots in found.items():
        written, name = pair.split()
        count = sum(_count(book, chapter, name) for chapter in book.chapters)
        if len(spots) <= english_names.MOST_SLIPS and (len(spots) == 1 or count >= 2 * len(spots)):
            yield Variant(written, spots, name, count, is_certain=False)


def _count(book: ScannedBook, chapter: Chapter, name: str) -> int:
    return book.memo.remember("name count", chapter.digest + name, lambda: book.prose(chapter).text.count(name))
