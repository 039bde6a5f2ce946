"""Whether files repeat each other, judged by how their chapters open."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from storylint.manuscript.naming.labels import normal
from storylint.model.manuscript import Naming

_OPENING = 1500
_SENTENCE = re.compile(r"(?m)^#.*|[.!?。]")
_NOT_LETTERS = re.compile(r"[\W_]+")


class Opening(NamedTuple):
    """Only letters count, so that markup and line ends do not."""

    number: int | None
    title: str
    sentences: frozenset[str]


def opening_of(naming: Naming, text: str) -> Opening:
    sentences = (_NOT_LETTERS.sub("", each) for each in _SENTENCE.split(normal(text[:_OPENING]).casefold()))
    telling = frozenset(each for each in sentences if len(each.encode("utf-8", "replace")) >= 20)
    return Opening(naming.number, _NOT_LETTERS.sub("", (naming.title or "").casefold()), telling)


def letters_of(text: str) -> str:
    return _NOT_LETTERS.sub("", normal(text).casefold())


class Library:
    """Chapters that are read, by their titles and their sentences."""

    def __init__(self) -> None:
        self._owners: dict[Hashable, set[Hashable]] = defaultdict(set)

    def __bool__(self) -> bool:
        return bool(self._owners)

    def add(self, owner: Hashable, openings: Iterable[Opening]) -> None:
        for number, title, sentences in openings:
            for mark in (*sentences, *([(number, title)] if title and number is not None else [])):
                self._owners[mark].add(owner)

    def holding(self, opening: Opening, fewest: int = 1) -> set[Hashable]:
        """Those with a chapter of this number and title, or with half of its sentences and at least `fewest`."""
        shared = Counter(owner for sentence in opening.sentences for owner in self._owners.get(sentence, ()))
        enough = max(fewest, len(opening.sentences) / 2)
        return {owner for owner, count in shared.items() if count >= enough} | self._owners.get(opening[:2], set())
