"""An index that narrows thousands of names to the few that one of them could be a slip for."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

_NUMBER = re.compile(r"[1-9][0-9]*")
_SEPARATORS = re.compile(r"[\s_.-]+")
_MOST_SLIPS = 2
_FEW = 30
_LEAST_LIKENESS = 70

_Numbers = tuple[str, ...]


class Names:
    """Twins have the same numbers in them, and either the same letters or all but two."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_numbers: dict[_Numbers, list[str]] = {}
        self._by_letters: dict[tuple[_Numbers, str], list[str]] = {}
        self._by_length: dict[tuple[_Numbers, int], tuple[list[str], list[str]]] = {}
        for name in names:
            numbers, letters = _numbers(name), _letters(name)
            self._by_numbers.setdefault(numbers, []).append(name)
            self._by_letters.setdefault((numbers, "".join(sorted(letters))), []).append(name)
            spellings, owners = self._by_length.setdefault((numbers, len(letters)), ([], []))
            spellings.append(letters)
            owners.append(name)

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
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        for length in range(len(letters) - _MOST_SLIPS, len(letters) + _MOST_SLIPS + 1):
            spellings, owners = self._by_length.get((numbers, length), ([], []))
            found = process.extract(letters, spellings, scorer=OSA.distance, score_cutoff=_MOST_SLIPS, limit=None)
            yield from (owners[position] for _, _, position in found)


def _numbers(name: str) -> _Numbers:
    return tuple(_NUMBER.findall(name))


def _letters(name: str) -> str:
    return _SEPARATORS.sub("", unicodedata.normalize("NFKD", name).casefold())
