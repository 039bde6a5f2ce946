"""Which strand leads each chapter: quest (the main plot), fire (relationships) or constellation (the world)."""

from collections import defaultdict
from typing import NamedTuple

from storylint.model.ledger import Ledger, StrandMark
from storylint.model.wording import runs


class Stretch(NamedTuple):
    first: StrandMark
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first.chapter + 1


class Strands:
    def __init__(self, ledger: Ledger) -> None:
        self._history = ledger.strand_history
        self.by_chapter = {mark.chapter: mark for mark in (*ledger.strand_history, *ledger.strand_labels)}
        """A chapter's own label outranks the tracker's history."""

    def only(self, strand: str) -> list[Stretch]:
        return self._stretches([number for number, mark in self.by_chapter.items() if mark.strands == (strand,)])

    def without(self, strand: str) -> list[Stretch]:
        """A chapter with no label ends a stretch, since nothing is known of it."""
        return self._stretches([number for number, mark in self.by_chapter.items() if strand not in mark.strands])

    def latest(self, strand: str) -> StrandMark | None:
        marks = (mark for mark in self.by_chapter.values() if strand in mark.strands)
        return max(marks, key=lambda mark: mark.chapter, default=None)

    def share(self, strand: str) -> float:
        """A chapter with two strands counts half for each."""
        marks = self.by_chapter.values()
        return sum(1 / len(mark.strands) for mark in marks if strand in mark.strands) / max(len(marks), 1)

    def listed_twice(self) -> list[list[StrandMark]]:
        entries: dict[int, list[StrandMark]] = defaultdict(list)
        for mark in self._history:
            entries[mark.chapter].append(mark)
        return [marks for marks in entries.values() if len(marks) > 1]

    def _stretches(self, chapters: list[int]) -> list[Stretch]:
        return [Stretch(self.by_chapter[first], last) for first, last in runs(chapters)]
