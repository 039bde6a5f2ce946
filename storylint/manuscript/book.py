"""A manuscript as far as it counts as written. Every measure is made of one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from storylint.model.manuscript import Chapter
from storylint.model.story import Manuscript
from storylint.settings.model import Settings
from storylint.source.memo import Memo

SHORTEST_CHAPTER = 500
"""Characters of prose below which nothing is concluded from what a chapter lacks."""
_EPILOGUE = re.compile(r"epilogue|에필로그|최종[화회]|尾声|大结局", re.IGNORECASE)
_THE_END = re.compile(r"^[\W_]*(?:the end|fin|완결|全[文书剧]完|正文完)[\W_]*$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Book:
    manuscript: Manuscript
    settings: Settings
    memo: Memo
    checkpoint: Callable[[], None]
    through: int | None = None
    """Chapters after this one count as not yet written, and so do records of them."""

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        """In reading order, up to `through`."""
        chapters, last = self.manuscript.chapters, self.through
        if last is None:
            return chapters
        later = (index for index, each in enumerate(chapters) if each.number is not None and each.number > last)
        return chapters[: next(later, len(chapters))]

    def is_short(self, chapter: Chapter) -> bool:
        """The length is cached, so that a chapter which has not changed need not be parsed."""
        length = self.memo.remember("characters", chapter.digest, lambda: sum(len(p.text) for p in chapter.paragraphs))
        return length < SHORTEST_CHAPTER

    @property
    def is_cut(self) -> bool:
        return len(self.chapters) < len(self.manuscript.chapters)

    @cached_property
    def parts(self) -> dict[int, list[Chapter]]:
        """By number, in reading order: the first chapter that bears it, and then its later parts."""
        found: dict[int, list[Chapter]] = {}
        for chapter in self.chapters:
            if chapter.number is not None and (chapter.number not in found or chapter.part is not None):
                found.setdefault(chapter.number, []).append(chapter)
        return found

    @cached_property
    def numbered(self) -> dict[int, Chapter]:
        """The first chapter that bears each number, in reading order."""
        return {number: parts[0] for number, parts in self.parts.items()}

    @cached_property
    def finale(self) -> int | None:
        """The number of the last chapter, if the whole manuscript is finished."""
        chapters = self.manuscript.chapters
        written = [chapter for chapter in chapters if chapter.number is not None]
        if not written:
            return None
        last, planned = written[-1], self.manuscript.plan.planned_chapters
        if (planned and last.number == planned.value) or self.manuscript.ledger.finished:
            return last.number
        is_closed = any(_EPILOGUE.search(f"{each.path.stem} {each.title}") for each in chapters[chapters.index(last) :])
        return last.number if is_closed or _THE_END.search(last.extent.text[-200:]) else None
