"""Names in English prose, and the rare spellings that stand one slip of the hand from a common one."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from importlib.resources import files

from storylint.manuscript.slips.proofing.prose import Prose

MOST_SLIPS = 3
LEAD = 5
"""A name must be this many times as common as a slip for it."""
_SHORTEST = 4
_LETTERS = "a-zß-öø-ÿā-ž"
_WORD = rf"[A-ZÀ-ÖØ-Þ][{_LETTERS}]+(?:[A-Z][{_LETTERS}]+)?"
_CAPITALISED = re.compile(rf"[A-ZÀ-ÖØ-Þ](?<![\w’'].)[{_LETTERS}]+(?:[A-Z][{_LETTERS}]+)?(?!\w)")
_IN_SENTENCE = re.compile(rf" (?:(?<=[a-z,;] )|(?<=Mr\. )|(?<=Mrs\. )|(?<=Dr\. ))({_WORD})(?!\w)")
_ENDINGS = ("s", "es", "n", "an", "ian", "y", "ey", "ie", "ish", "i", "d", "r", "a")


def capitalised_words(prose: Prose) -> tuple[dict[str, int], dict[str, int]]:
    """How often each occurs, and how often within a sentence, where only a name has a capital."""
    return dict(Counter(_CAPITALISED.findall(prose.text))), dict(Counter(_IN_SENTENCE.findall(prose.text)))


def suspects(
    counts: Mapping[str, int], in_sentence: Collection[str], cast: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each rare word with the one name that it could be a slip for. A declared name need not be common."""
    from rapidfuzz.distance import OSA

    names = {word for word in in_sentence if counts.get(word, 0) >= LEAD} | set(cast)
    near: dict[str, set[str]] = defaultdict(set)
    for name in names:
        for key in _shortened(name) if len(name) >= _SHORTEST else ():
            near[key].add(name)
    for word, count in counts.items():
        if count > MOST_SLIPS or len(word) < _SHORTEST - 1 or word in cast:
            continue
        twins = [
            name
            for name in {name for key in _shortened(word) for name in near.get(key, ())}
            if (name in cast or counts[name] >= LEAD * count) and OSA.distance(word, name) == 1
        ]
        if len(twins) == 1 and not _is_inflection(word, twins[0]):
            yield word, twins[0]


def _shortened(word: str) -> Iterator[str]:
    """Two words one edit apart share one of these. The first letter is kept, since it is seldom mistyped."""
    yield word
    if len(word) < 40:
        yield from (word[:index] + word[index + 1 :] for index in range(1, len(word)))


def _is_inflection(word: str, name: str) -> bool:
    """`Bennets`, `Persian` or `Jimmy`. A name that has lost its `s` is judged where it stands."""
    is_longer = word.startswith(name) and word[len(name) :] in _ENDINGS and word[-1] != word[-2]
    is_shorter = name.startswith(word) and name[len(word) :] in ("n", "y", "i") and name[-1] != name[-2]
    is_other_ending = word[:-1] == name[:-1] and bool({word[-1], name[-1]} & {"s", "y"})
    return is_longer or is_shorter or is_other_ending or word.replace("men", "man") == name.replace("men", "man")


def slips_for(prose: Prose, word: str, name: str) -> list[tuple[int, str]]:
    """Where the word stands, each time with the capitalised word beside it, if any.

    Empty if anything shows that it is meant: it is broken off or elided, or the sentence compares it with the name.
    """
    text, places = prose.text, []
    for found in re.finditer(rf"{word}(?<![\w’']{word})(?!\w)", text):
        start, end = found.span()
        before, after = text[max(0, start - 60) : start], text[end : end + 60]
        if re.match(r"\u2060?(?:[—–…]|-(?![a-z]{2})|\.\.|[’'](?!s\b))", after) or before.endswith("-"):
            return []
        if name == f"{word}s" and not after.startswith(("’s", "'s")):
            return []
        if re.search(rf"\b{name}\b[^.\n]*$", before) or re.match(rf"[^.\n]*\b{name}\b", after):
            return []
        beside = re.search(rf"[a-z,;] ({_WORD}) $", before) or re.match(rf" ({_WORD})", after)
        places.append((start, beside[1] if beside else ""))
    return places


def listed_frequency(word: str) -> int:
    """How common the word list finds it, or 0. The list holds first names and places too."""
    words, key = _word_list(), f'"{word.lower()}":'.encode()
    at = words.find(key)
    entry = re.match(rb" ?(\d+)", words[at + len(key) : at + len(key) + 20]) if at >= 0 else None
    return int(entry[1]) if entry else 0


@cache
def _word_list() -> bytes:
    """Searched as text: pyspellchecker takes as long to load it as storylint takes to check a novel."""
    return gzip.decompress((files("spellchecker") / "resources" / "en.json.gz").read_bytes())
