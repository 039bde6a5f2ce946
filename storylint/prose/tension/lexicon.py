"""The graded words of each language, and one matcher that finds them all."""

from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

import ahocorasick

from storylint.model.manuscript import Language
from storylint.prose.tension.korean import stems

Words = tuple[tuple[str, float], ...]
"""Words or phrases with their weights: up to 3 for the tensest, below 0 for calm, 0 to pass a word over."""

_LETTERS_ONLY = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalpha() else 32 for code in range(256))
_NEGATED_AFTER = {"en": (" no ", " not ", " never ", " without ", "n t "), "ko": (" 안 ",), "zh": ("不", "没", "没有")}
_NEGATED_BEFORE = ("지 않", "지는 않", "하지 않", "하지는 않", "이 없", "은 없", "가 없", "는 없", "도 없", " 없")


class Hit(NamedTuple):
    start: int
    end: int
    weight: float
    word: str
    """The lexicon's entry, which all its forms share."""


class Lexicon:
    def __init__(self, language: Language, added: Words) -> None:
        self._language = language
        self._matcher = ahocorasick.Automaton()
        built_in = list(_built_in(language))
        # A form that is listed in its own right outranks one derived from another word, and the project outranks both.
        for words in (built_in, added):
            for word, weight in words:
                for form in self._forms(word):
                    self._add(form, word, weight)
            for word, weight in words:
                self._add(word, word, weight)
        self._matcher.make_automaton()

    def _forms(self, word: str) -> list[str]:
        if self._language == "en":
            first, space, rest = word.lower().partition(" ")
            return [form + space + rest for form in _inflections(first)]
        return stems(word) if self._language == "ko" else []

    def _add(self, form: str, word: str, weight: float) -> None:
        key = " ".join(self._folded(form).split())
        if key:
            self._matcher.add_word(f" {key} " if self._language == "en" else key, (len(key), weight, word))

    def _folded(self, text: str) -> str:
        """The text as it is matched. Its length does not change."""
        return text.encode("ascii", "replace").translate(_LETTERS_ONLY).decode() if self._language == "en" else text

    def find(self, text: str) -> list[Hit]:
        """The words of `text` that carry weight. Of two that overlap, the earlier wins, and then the longer."""
        padded = f" {self._folded(text)} "
        trailing = self._language == "en"
        found = [
            (last - trailing - length + 1, -length, weight, word)
            for last, (length, weight, word) in self._matcher.iter(padded)
        ]
        hits, reached = [], 0
        for start, shortness, weight, word in sorted(found):
            if start < reached or (self._language == "ko" and padded[start - 1].isalpha()):
                continue
            reached = start - shortness
            if weight and not self._is_negated(padded, start, reached):
                hits.append(Hit(start - 1, reached - 1, weight, word))
        return hits

    def _is_negated(self, text: str, start: int, end: int) -> bool:
        return text.endswith(_NEGATED_AFTER[self._language], 0, start) or text.startswith(_NEGATED_BEFORE, end)


@lru_cache(maxsize=16)
def lexicon(language: Language, added: Words = ()) -> Lexicon:
    return Lexicon(language, added)


def _built_in(language: Language) -> Iterator[tuple[str, float]]:
    for line in files(__package__).joinpath(f"{language}.txt").read_text(encoding="utf-8").splitlines():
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
