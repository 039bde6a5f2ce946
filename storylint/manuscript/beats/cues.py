"""Finds many phrase patterns in one pass.

A pattern is a regular expression over lower-case text, in which `~` stands for a few words of the same sentence.
The literal texts that patterns open with go into one automaton, and a pattern is compiled and tried only where its
opening occurs. One that opens with anything else is searched for by itself, which suits only a short text.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Generic, NamedTuple, TypeVar

from storylint.manuscript.beats.openings import branches, openings
from storylint.model.manuscript import Language

L = TypeVar("L")

_GAP = {"en": r"[^.!?;\n]{0,32}?", "ko": r"[^.!?\n]{0,14}?", "zh": r"[^。！？；\n]{0,8}?"}
# A cue's gap holds no negation: "her heart did not race" is no racing heart.
_NEGATED_WITHIN = {"en": r"\bnot\b|n't|\bnever\b", "ko": r" [안못] ", "zh": r"不(?![由禁住自觉受])|没"}
_TILDE = re.compile(r"(\\.)|~")
_LONG_OPENING = {"en": 8, "ko": 3, "zh": 2}
"""So many characters seldom occur by chance."""


class CueMatch(NamedTuple, Generic[L]):
    start: int
    end: int
    label: L
    pattern: str


class _Branch(Generic[L]):
    """One alternative of a pattern. It is compiled when its opening first occurs."""

    def __init__(self, label: L, pattern: str, language: Language) -> None:
        self.label, self.pattern, self._language = label, pattern, language

    @cached_property
    def match(self) -> Callable[[str, int], re.Match[str] | None]:
        return _compiled(self.pattern, self._language).match


class Matcher(Generic[L]):
    def __init__(self, language: Language, patterns: Iterable[tuple[L, str]]) -> None:
        import ahocorasick

        self._language = language
        by_opening: dict[str, list[_Branch[L]]] = {}
        self._unanchored: list[_Branch[L]] = []
        for label, pattern in patterns:
            for text in branches(pattern):
                branch, literals = _Branch(label, text, language), openings(text, _LONG_OPENING[language])
                if not literals:
                    self._unanchored.append(branch)
                for opening in literals:
                    by_opening.setdefault(opening, []).append(branch)
        self._automaton = ahocorasick.Automaton()
        for opening, candidates in by_opening.items():
            is_word = language == "en" and opening[0].isalpha()
            self._automaton.add_word(opening, (len(opening) - 1, is_word, candidates))
        self._automaton.make_automaton()

    def find(self, text: str, first: int = 0) -> list[CueMatch[L]]:
        """The matches in folded text from `first` on, by where they start, longest first."""
        matches = [
            (found, branch)
            for branch in self._unanchored
            for found in _compiled(branch.pattern, self._language).finditer(text, first)
        ]
        for last, (back, is_word, candidates) in self._automaton.iter(text, first) if len(self._automaton) else ():
            start = last - back
            if is_word and start and text[start - 1].isalpha():
                continue
            for branch in candidates:
                if found := branch.match(text, start):
                    matches.append((found, branch))
        hits = (CueMatch(*at.span(), each.label, each.pattern) for at, each in matches if self._is_affirmed(at))
        return sorted(hits, key=lambda hit: (hit.start, -hit.end))

    def _is_affirmed(self, found: re.Match[str]) -> bool:
        if not found.re.groupindex:
            return True
        negation = _compiled(_NEGATED_WITHIN[self._language], self._language)
        return not any(gap and negation.search(gap) for gap in found.groupdict().values())


def fold(text: str) -> str:
    """One line in lower case with plain quotes, each character staying at its index."""
    text = text.replace("İ", "i").lower().replace("\n", " ")
    return text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')


@cache
def any_of(patterns: tuple[str, ...], language: Language) -> re.Pattern[str]:
    """One expression for patterns that are searched for only in a short stretch."""
    either = "|".join(patterns) or "(?!)"
    return _compiled(rf"(?!(?<=[a-z])[a-z])(?:{either})" if language == "en" else either, language)


@cache
def _compiled(pattern: str, language: Language) -> re.Pattern[str]:
    return re.compile(_TILDE.sub(lambda found: found[1] or f"(?P<gap{found.start()}>{_GAP[language]})", pattern))
