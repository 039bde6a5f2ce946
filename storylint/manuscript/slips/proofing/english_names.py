"""Names in English prose, and the rare spellings that stand one slip of the hand from a common one."""

import gzip
import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from operator import itemgetter
from pathlib import Path

from storylint.manuscript.slips.proofing.prose import Prose
from storylint.source.regex import deferred

MOST_SLIPS = 3
LEAD = 5
"""A name must be this many times as common as a slip for it."""
_SHORTEST = 4
_LONGEST = 40
_LETTERS = "a-zß-öø-ÿā-ž"
_WORD = rf"[A-ZÀ-ÖØ-Þ][{_LETTERS}]+(?:[A-Z][{_LETTERS}]+)?"
_CAPITALISED = deferred(
    rf"([A-ZÀ-ÖØ-Þ](?<!\w.)(?<![^O][’'].)(?:(?:(?<=[a-z,;] .)|(?<=O[’'].)|(?<=[MD]r\. .)|(?<=Mrs\. .))(?=(.))|)"
    rf"[{_LETTERS}]++(?:[A-Z][{_LETTERS}]++)?)(?!\w)"
)
"""Its second group is empty except within a sentence."""
_ENTRY = re.compile(rb'\n"([^"]+)": ?(\d+)')
_ACCENT = deferred("[\u0300-\u036f]")
_DOUBLE_CONSONANT = deferred(r"([^aeiou])(?=\1)")
_STOP = r"[.\n]"
_ENDINGS = ("es", "n", "an", "ian", "y", "ey", "ie", "ish", "i", "d", "r", "a")
_DERIVED = {"en": "an", "an": "en", "sm": "st", "st": "sm", "ie": "e"}
"""Endings that make one word of another: `Dutchmen`, `Methodism`, `Brookie`."""


def capitalised_words(prose: Prose) -> tuple[dict[str, int], list[str]]:
    """How often each occurs; and those that occur within a sentence, where only a name has a capital."""
    found = _CAPITALISED.findall(prose.text)
    return dict(Counter(map(itemgetter(0), found))), sorted(set(map(itemgetter(0), filter(itemgetter(1), found))))


def suspects(
    counts: Mapping[str, int], in_sentence: Collection[str], cast: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each rare word with the one name that it could be a slip for. A declared name need not be common."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    # The first letter is seldom mistyped.
    near: dict[tuple[str, int], list[str]] = defaultdict(list)
    for name in {word for word in in_sentence if counts.get(word, 0) >= LEAD} | set(cast):
        for length in range(len(name) - 1, len(name) + 2) if _SHORTEST <= len(name) <= _LONGEST else ():
            near[_initial(name), length].append(name)
    for word, count in counts.items():
        if count <= MOST_SLIPS and word not in cast and (names := near.get((_initial(word), len(word)))):
            found = extract(word, names, scorer=OSA.distance, score_cutoff=1, limit=None)
            twins = [name for name, *_ in found if name in cast or counts[name] >= LEAD * count]
            if len(twins) == 1 and not _is_inflection(word, twins[0]):
                yield word, twins[0]


def respellings(
    counts: Mapping[str, int], in_sentence: Collection[str], cast: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each word with a commoner name that sounds the same. A writer may slip into such a spelling many times."""

    def weight(word: str) -> tuple[bool, int]:
        return word in cast, counts.get(word, 0) * (1 if word.isascii() else LEAD)

    by_sound: dict[str, list[str]] = defaultdict(list)
    for word in sorted({*in_sentence, *cast}):
        by_sound[_sound(word)].append(word)
    for words in (each for each in by_sound.values() if each[1:]):
        # An accent is more easily lost than gained.
        *rarer, name = sorted(words, key=weight)
        for word in rarer:
            is_outnumbered = name in cast or counts[name] >= LEAD * counts[word]
            if word not in cast and len(word) >= _SHORTEST and (is_outnumbered or differs_in_accents(word, name)):
                yield word, name


def is_slip_of_the_hand(word: str, name: str) -> bool:
    """A letter is lost, doubled or swapped. One that is changed or added makes another real name more often."""
    return len(word) < len(name) or sorted(word.lower()) == sorted(name.lower()) or _sound(word) == _sound(name)


def differs_in_accents(word: str, name: str) -> bool:
    return _unaccented(word) == _unaccented(name)


def _unaccented(word: str) -> str:
    return word if word.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", word))


def _sound(word: str) -> str:
    """The same for `Sibyl` and `Sybil`, or `Garrett` and `Garet`."""
    return _DOUBLE_CONSONANT.sub("", _unaccented(word).replace("y", "i").replace("ph", "f"))


def _initial(word: str) -> str:
    """`Katherine` is `Catherine` by ear. In a short name, the letter more often tells two people apart."""
    return "C" if word[0] == "K" and len(word) > _SHORTEST + 2 else word[0]


def _is_inflection(word: str, name: str) -> bool:
    """`Persian`, `Jimmy` or `Zill`. A name that has lost or gained an `s` is judged where it stands."""
    is_longer = word.startswith(name) and word[len(name) :] in _ENDINGS and word[-1] != word[-2]
    is_shorter = name.startswith(word) and name[len(word) :] in ("n", "y", "i", "a", "o") and name[-1] != name[-2]
    is_other_ending = word[:-1] == name[:-1] and (name[-1] in "sy" or word[-1] == "y")
    is_derived = word[-2:] in _DERIVED and name == word[:-2] + _DERIVED[word[-2:]]
    return is_longer or is_shorter or is_other_ending or is_derived


def slips_for(prose: Prose, word: str, name: str) -> list[tuple[int, str]]:
    """Where the word stands, each time with the capitalised words beside it.

    Empty if anything shows that it is meant: it is broken off, elided or quoted from a letter, it opens a phrase in
    italics, or the sentence compares it with the name.
    """
    text, places = prose.text, []
    for start in places_of(word, text):
        end = start + len(word)
        before, after = text[max(0, start - 60) : start], text[end : end + 60]
        if re.match(r"\u2060?(?:[—–…]|-(?![a-z]{2})|\.\.|[’'](?!s\b))", after) or before.endswith("-"):
            return []
        if text[prose.line_at(start)[0]] == ">" or (before.endswith(("*", "_")) and re.match(r" [a-z]+[,.*_]", after)):
            return []
        # One person has no plural, unless the title marks another: `Mr. Edwards` beside a plain Edward.
        title = re.search(r"(?<![Tt]he )(?<!two )(?:Mrs?|Dr)\. $", before)
        gains_s = word[-1] == "s" and word[:-1] in (name, name[:-1])
        loses_s = name == f"{word}s" and not after.startswith(("’s", "'s"))
        if (gains_s or loses_s) and not (title and any(places_of(title[0] + name, f" {text}"))):
            return []
        if any(places_of(name, f" {re.split(_STOP, before)[-1]} {re.split(_STOP, after)[0]}")):
            return []
        beside = re.search(rf"\b({_WORD}) $", before), re.match(rf" ({_WORD})", after)
        places.append((start, " ".join(each[1] for each in beside if each)))
    return places


def places_of(phrase: str, text: str) -> Iterator[int]:
    """Where it stands as whole words. A pattern for each name would take longer to compile than to run."""
    at = text.find(phrase)
    while at >= 0:
        before, after = text[at - 1 : at], text[at + len(phrase) : at + len(phrase) + 1]
        if not (before.isalnum() or (before in ("’", "'") and text[at - 2 : at - 1] != "O") or after.isalnum()):
            yield at
        at = text.find(phrase, at + 1)


def listed_frequency(word: str) -> int:
    """How common the word list finds it, or 0. The list holds first names and places too."""
    words, key = _word_list(), word.lower().encode()

    def entry_after(offset: int) -> tuple[bytes, int]:
        entry = _ENTRY.search(words, offset)
        return (entry[1], int(entry[2])) if entry else (b"\xff", 0)

    listed, frequency = entry_after(bisect_left(range(len(words)), key, key=lambda offset: entry_after(offset)[0]))
    return frequency if listed == key else 0


@cache
def _word_list() -> bytes:
    """pyspellchecker's, which is sorted. It takes as long to load it as storylint takes to check a novel."""
    package = find_spec("spellchecker")
    assert package and package.origin
    return gzip.decompress((Path(package.origin).parent / "resources" / "en.json.gz").read_bytes())
