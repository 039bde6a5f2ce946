"""The chapters of a book, each with its cached scan."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from storylint.manuscript.slips.proofing.prose import Prose, Slip
from storylint.manuscript.slips.proofing.scan import Scan, scan
from storylint.model.fault import Edit
from storylint.model.manuscript import Chapter
from storylint.source.memo import Memo
from storylint.source.text import Span


class Spot(NamedTuple):
    """A slip in its chapter."""

    chapter: Chapter
    kind: str
    at: Span
    correction: str | None
    times: int
    is_sure: bool

    @property
    def edits(self) -> tuple[Edit, ...]:
        return () if self.correction is None else (Edit(self.at, self.correction),)


class ScannedBook:
    def __init__(self, chapters: Sequence[Chapter], memo: Memo, checkpoint: Callable[[], None]) -> None:
        self.chapters = chapters
        self.memo, self._checkpoint = memo, checkpoint
        self._prose: dict[Chapter, Prose] = {}

    def prose(self, chapter: Chapter) -> Prose:
        if chapter not in self._prose:
            self._checkpoint()
            self._prose[chapter] = Prose(chapter)
        return self._prose[chapter]

    def scan(self, chapter: Chapter) -> Scan:
        return self.memo.remember("slips", chapter.digest, lambda: scan(self.prose(chapter)))

    def spots(self, chapter: Chapter, check: str) -> list[Spot]:
        """What the shared scan found."""
        return _spots(chapter, self.scan(chapter)["slips"].get(check, ()))

    def search(self, chapter: Chapter, kind: str, key: str, find: Callable[[Prose], Iterable[Slip]]) -> list[Spot]:
        """A cached search for what only the whole book or the settings can name. `key` stands for those inputs."""

        def placed(chapter: Chapter) -> list[Slip]:
            prose = self.prose(chapter)
            return [prose.placed(slip) for slip in find(prose)]

        return self.remembered(chapter, kind, key, placed)

    def remembered(self, chapter: Chapter, kind: str, key: str, find: Callable[[Chapter], list[Slip]]) -> list[Spot]:
        """As `search`, for slips that hold offsets in the file."""
        return _spots(chapter, self.memo.remember(kind, chapter.digest + key, lambda: find(chapter)))


def key_of(*inputs: object) -> str:
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()[:16]


def _spots(chapter: Chapter, slips: Iterable[Slip]) -> list[Spot]:
    return [
        Spot(chapter, kind, chapter.source.span(start, end), correction, times, is_sure)
        for kind, start, end, correction, times, is_sure in slips
    ]
