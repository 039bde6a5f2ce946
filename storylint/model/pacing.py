"""What the author declared about pacing, in the settings, front matter or state files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from storylint.model.manuscript import Chapter
from storylint.source.text import Span

T = TypeVar("T")


class Declared(NamedTuple, Generic[T]):
    value: T
    at: Span


@dataclass(frozen=True)
class Act:
    number: int
    first: int
    last: int
    at: Span | None
    tension: tuple[float, float] | None = None
    """The author's range, if one was given."""


@dataclass(frozen=True)
class ChapterPlan:
    tension: Declared[tuple[float, ...]] | None = None
    """One number for all its scenes, or one each."""
    beats: Declared[Mapping[str, int]] | None = None
    """Counts by name, as written. Empty declares that there are none."""
    hook: Declared[str] | None = None
    """Its type as written, or `none`."""
    hook_strength: Declared[float] | None = None
    """From 0 to 10."""
    peak_tension: Declared[float] | None = None
    """From a state file that gives a chapter's average and peak but not its scenes."""
    unresolved_hooks: Declared[tuple[Declared[str], ...]] | None = None
    """What is still open when the chapter ends, in the author's words. Empty declares that nothing is."""


@dataclass(frozen=True)
class Plan:
    genre: Declared[tuple[str, ...]] | None = None
    """As written: free text, one entry for each item of a list."""
    planned_chapters: Declared[int] | None = None
    acts: tuple[Act, ...] = ()
    chapters: Mapping[int, ChapterPlan] = field(default_factory=dict)
    act_count: int | None = None
    """For a project that says how many acts it has but not where they part."""
    novel_id: str | None = None
    """What the project's state files call the book."""
    by_chapter: Mapping[Chapter, ChapterPlan] = field(default_factory=dict)
    """For the chapters that exist, those without a number included."""

    def of(self, chapter: Chapter) -> ChapterPlan:
        return self.by_chapter.get(chapter) or ChapterPlan()
