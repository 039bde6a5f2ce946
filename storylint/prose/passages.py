"""Finds passages that stand twice in a story, in time linear in its length.

Each sentence gets a fingerprint. A passage is a run of sentences whose fingerprints first occurred close together.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storylint.model.manuscript import Chapter, Language, Paragraph

# Counted in letters, so that the three languages are held to about the same amount of story.
_LETTERS_PER_WORD: dict[Language, float] = {"en": 4.3, "ko": 2.2, "zh": 1.6}
_SHORTEST_SENTENCE = 4
"""In words. Anything shorter may well be said twice."""
_LONG_QUOTATION = 40
_WEIGHT_BITS = 8
_MOST_SKIPPED = 6
"""So many sentences may be new, or left out, within one passage."""
_RECAP_REACH = 3
_REFRAIN_CHAPTERS = 3
_DELIBERATE_FACTOR = 3
"""A refrain or a recap is a fault only when it is this many times the least length."""

_SENTENCE = re.compile(r"[^.!?。！？\n]++[.!?。！？]*+[\"”’'」』]?")
_NOT_LETTERS = re.compile(r"[\W_]+")
_QUOTATION = re.compile(r"[\"“「][^\"“”「」]*[\"”」]?")
_SET_APART = re.compile(r"[\[【〖<〈《>|`『].*|([*_]).*\1\W?", re.DOTALL)


class Sentence(NamedTuple):
    paragraph: Paragraph
    start: int
    end: int
    fingerprint: int
    """Its low bits are the sentence's weight in words."""


class Stretch(NamedTuple):
    chapter: int
    """An index into the chapters."""
    first: int
    last: int


class Repeat(NamedTuple):
    copy: Stretch
    original: Stretch
    sentences: int
    weight: int


class _Match(NamedTuple):
    here: int
    there: int
    fingerprint: int


def sentences_of(chapter: Chapter) -> Iterator[Sentence]:
    """Leaves out what is set apart, as system announcements, verses and quoted letters are."""
    per_word = _LETTERS_PER_WORD[chapter.language]
    least = _SHORTEST_SENTENCE * per_word
    for paragraph in chapter.paragraphs:
        text = paragraph.text
        if paragraph.boxed or len(text) < least or _SET_APART.fullmatch(text):
            continue
        # A letter or a speech may be quoted again, so it counts for less.
        is_quoted = len(text) > _LONG_QUOTATION * per_word and bool(_QUOTATION.fullmatch(text))
        for found in _SENTENCE.finditer(text):
            letters = _NOT_LETTERS.sub("", found[0])
            if len(letters) >= least and not _SET_APART.fullmatch(written := found[0].lstrip()):
                data = letters.lower().encode("utf-8", "surrogatepass")
                weight = min(
                    round(len(letters) / per_word / (_DELIBERATE_FACTOR if is_quoted else 1)), 2**_WEIGHT_BITS - 1
                )
                fingerprint = (zlib.crc32(data) << 12 | zlib.adler32(data) & 0xFFF) << _WEIGHT_BITS | weight
                yield Sentence(paragraph, found.end() - len(written), found.end(), fingerprint)


def repeats_in(chapters: Sequence[Sequence[int]], least_words: int) -> Iterator[Repeat]:
    """From each chapter's fingerprints, its repeats of earlier text."""
    counts: Counter[int] = Counter()
    for fingerprints in chapters:
        counts.update(fingerprints)
    recurring = {fingerprint for fingerprint, count in counts.items() if count > 1}
    first_seen: dict[int, tuple[int, int]] = {}
    for index, fingerprints in enumerate(chapters):
        matches: dict[int, list[_Match]] = defaultdict(list)
        for place, fingerprint in enumerate(() if recurring.isdisjoint(fingerprints) else fingerprints):
            if fingerprint in recurring:
                source, there = first_seen.setdefault(fingerprint, (index, place))
                if (source, there) != (index, place):
                    matches[source].append(_Match(place, there, fingerprint))
        for source, found in matches.items():
            for run in _runs(found):
                weights = {match.fingerprint: match.fingerprint % 2**_WEIGHT_BITS for match in run}
                theres = [match.there for match in run]
                copy, original = Stretch(index, run[0].here, run[-1].here), Stretch(source, min(theres), max(theres))
                is_refrain = 2 * sum(counts[each] >= _REFRAIN_CHAPTERS for each in weights) > len(weights)
                is_recap = (
                    source == index - 1
                    and copy.first < _RECAP_REACH
                    and len(chapters[source]) - original.last <= _RECAP_REACH
                ) and (copy.last + 1 < len(fingerprints) or original.first > 0)
                if sum(weights.values()) >= least_words * (_DELIBERATE_FACTOR if is_refrain or is_recap else 1):
                    yield Repeat(copy, original, len(weights), sum(weights.values()))


def _runs(matches: list[_Match]) -> list[list[_Match]]:
    runs: list[list[_Match]] = []
    for match in matches:
        # A stock sentence from elsewhere in the source may interrupt a run, so look back a little.
        run = next((run for run in reversed(runs[-3:]) if _continues(run[-1], match)), None)
        if run is None:
            runs.append([match])
        else:
            run.append(match)
    return runs


def _continues(last: _Match, match: _Match) -> bool:
    return match.here - last.here <= _MOST_SKIPPED + 1 and abs(match.there - last.there) <= _MOST_SKIPPED + 1
