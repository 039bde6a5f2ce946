"""The graded words of each language, and one matcher that finds them all."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import ahocorasick

from storylint.manuscript.tension.korean import stems
from storylint.model.manuscript import Language

Words = tuple[tuple[str, float], ...]
"""Words or phrases with their weights: up to 3 for the tensest, below 0 for calm, 0 to pass a word over."""

_LETTERS_ONLY = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalpha() else 32 for code in range(256))
_NOT_BEFORE = {
    "en": (" no ", " not ", " never ", " without ", "n t "),
    "ko": (" 안 ",),
    "zh": ("不", "没", "没有"),
}
"""What negates the word that follows. `n t` is how "n't" is folded."""
_KOREAN_NOT_AFTER = (
    "지 않",
    "지는 않",
    "하지 않",
    "하지는 않",
    "이 없",
    "은 없",
    "가 없",
    "는 없",
    "도 없",
    " 없",
)


Hit = tuple[int, int, str, float]
"""Start, end, the listed word that all its forms share, and its weight. A book has too many for named tuples."""


class Matched(NamedTuple):
    text: str
    graded: list[Hit]
    """The words that bear on tension."""
    watched: list[Hit]


class Lexicon:
    """Finds the graded words, and in the same pass the `watched` ones, which have no bearing on tension."""

    def __init__(self, language: Language, added: Words, watched: Iterable[str]) -> None:
        self._language = language
        graded = self._by_form(_built_in(language)) | self._by_form(added)
        others = self._by_form((word, 0) for word in watched)
        self._matcher = ahocorasick.Automaton()
        for form in graded | others:
            # An English word is matched with a space on each side, and a match is reported by its last character.
            key, reach = (f" {form} ", len(form)) if language == "en" else (form, len(form) - 1)
            self._matcher.add_word(key, (reach, len(form), *graded.get(form, ("", 0)), others.get(form, ("", 0))[0]))
        self._matcher.make_automaton()

    def _by_form(self, words: Iterable[tuple[str, float]]) -> dict[str, tuple[str, float]]:
        """A form that is listed in its own right outranks one derived from another word."""
        derived, listed = {}, {}
        for word, weight in words:
            if key := " ".join(self._folded(word).split()):
                listed[key] = word, weight
                derived.update(dict.fromkeys(self._forms(key), listed[key]))
        return derived | listed

    def _forms(self, word: str) -> list[str]:
        if self._language == "en":
            first, space, rest = word.partition(" ")
            return [form + space + rest for form in _inflections(first)]
        return stems(word) if self._language == "ko" else []

    def _folded(self, text: str) -> str:
        """The text as it is matched. Its length does not change."""
        return text.encode("ascii", "replace").translate(_LETTERS_ONLY).decode() if self._language == "en" else text

    def find(self, text: str) -> Matched:
        """Negated words are left out. Of two that overlap, the earlier wins, and then the longer."""
        padded = f" {self._folded(text)} "
        found = [(last - entry[0], entry) for last, entry in self._matcher.iter(padded)]
        found.reverse()  # Matches come in the order of their ends, so the longer of two now comes first.
        found.sort(key=itemgetter(0))
        negations, is_korean = _NOT_BEFORE[self._language], self._language == "ko"
        graded: list[Hit] = []
        watched: list[Hit] = []
        graded_until = watched_until = 0
        for start, (_, length, word, weight, other) in found:
            end = start + length
            if is_korean and padded[start - 1].isalpha():
                continue
            counts = not (
                padded.endswith(negations, 0, start) or (is_korean and padded.startswith(_KOREAN_NOT_AFTER, end))
            )
            if word and start >= graded_until:
                graded_until = end
                if weight and counts:
                    graded.append((start - 1, end - 1, word, weight))
            if start >= watched_until:
                watched_until = end
                if other and counts:
                    watched.append((start - 1, end - 1, other, 0))
        return Matched(text, graded, watched)


@lru_cache(maxsize=16)
def lexicon(language: Language, added: Words = (), watched: tuple[str, ...] = ()) -> Lexicon:
    return Lexicon(language, added, watched)


def _built_in(language: Language) -> Iterator[tuple[str, float]]:
    for line in Path(__file__).with_name(f"{language}.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            weight, *words = line.split()
            yield from ((word.replace("_", " "), float(weight)) for word in words)


def _inflections(word: str) -> list[str]:
    """The regular forms of an English word. Those that do not exist do no harm, since no text holds them."""
    if word.endswith("e"):
        return [word + "s", word + "d", word[:-1] + "ing", word[:-1] + "y" if word.endswith("ble") else word + "ly"]
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return [word[:-1] + "ies", word[:-1] + "ied", word[:-1] + "ily", word + "ing"]
    is_short = len(word) > 2 and word[-1] not in "aeiouwxy" and word[-2] in "aeiou" and word[-3] not in "aeiou"
    has_one_vowel = sum(letter in "aeiou" for letter in word) == 1
    stem = word + word[-1] if is_short and has_one_vowel else word
    plural = word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
    return [plural, stem + "ed", stem + "ing", word + ("ally" if word.endswith("ic") else "ly")]
