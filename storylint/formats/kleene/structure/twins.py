"""An index that narrows thousands of names to the few that one of them could be a slip for."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from storylint.source.spelling import words_of

_NUMBER = re.compile(r"[1-9][0-9]*")
_MOST_SLIPS = 2
_FEW = 30
_LEAST_LIKENESS = 70

_Numbers = tuple[str, ...]


class TwinIndex:
    """Twins have the same numbers in them, and either the same letters or all but two."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_numbers: dict[_Numbers, list[str]] = {}
        self._by_letters: dict[tuple[_Numbers, str], list[str]] = {}
        self._by_piece: dict[tuple[_Numbers, int, int, str], list[str]] = {}
        self._letters: dict[str, str] = {}
        for name in names:
            numbers, letters = _numbers(name), _letters(name)
            self._by_numbers.setdefault(numbers, []).append(name)
            self._by_letters.setdefault((numbers, "".join(sorted(letters))), []).append(name)
            self._letters[name] = letters
            for start, end in _pieces(len(letters)):
                self._by_piece.setdefault((numbers, len(letters), start, letters[start:end]), []).append(name)

    def like(self, name: str) -> list[str]:
        """Names among which are all the near twins of this one."""
        numbers, letters = _numbers(name), _letters(name)
        if len(kin := self._by_numbers.get(numbers, [])) <= _FEW:
            return kin
        return [*self._by_letters.get((numbers, "".join(sorted(letters))), ()), *self._within_slips(numbers, letters)]

    def closest(self, name: str) -> str | None:
        """The name that is most like this one, if any is much like it."""
        from rapidfuzz import fuzz, process

        kin = self._by_numbers.get(_numbers(name), [])
        best = process.extractOne(name, kin, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
        return best[0] if best else None

    def _within_slips(self, numbers: _Numbers, letters: str) -> Iterator[str]:
        from rapidfuzz.distance import OSA

        shifts = range(-_MOST_SLIPS, _MOST_SLIPS + 1)
        keys = (
            (numbers, length, start, letters[start + shift : end + shift])
            for length in (len(letters) + shift for shift in shifts)
            for start, end in _pieces(length)
            for shift in shifts
        )
        for name in dict.fromkeys(name for key in keys for name in self._by_piece.get(key, ())):
            if OSA.distance(letters, self._letters[name], score_cutoff=_MOST_SLIPS) <= _MOST_SLIPS:
                yield name


@cache
def _pieces(length: int) -> list[tuple[int, int]]:
    """One more than the slips that a name so long may have, so that its twin keeps one of them whole.

    A letter is left out between them, lest a swap of two letters spoil two pieces.
    """
    count = 1 if length < 3 else 2 if length < 7 else _MOST_SLIPS + 1
    return [(piece * (length + 1) // count, (piece + 1) * (length + 1) // count - 1) for piece in range(count)]


def _numbers(name: str) -> _Numbers:
    return tuple(_NUMBER.findall(name))


def _letters(name: str) -> str:
    return "".join(words_of(name))
