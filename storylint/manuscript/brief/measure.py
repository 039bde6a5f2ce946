"""The brief for the next chapter."""

from collections.abc import Iterator
from functools import cached_property

from storylint.manuscript.axes.measure import Axes
from storylint.manuscript.beats.measure import Beats
from storylint.manuscript.book import Book
from storylint.manuscript.brief import beats, hooks, tension, threads
from storylint.manuscript.brief.point import Point, point
from storylint.manuscript.continuity.measure import Continuity
from storylint.manuscript.hooks.measure import Hooks
from storylint.manuscript.tension.measure import Tension
from storylint.translation.message import tr

_LONG_ABSENCE = 30
_LENGTH = {
    "word": tr("Write between {low:,} and {high:,} words."),
    "character": tr("Write between {low:,} and {high:,} characters."),
}


class Brief:
    """What the chapter after the last written one should do, the most urgent first."""

    def __init__(
        self, book: Book, axes: Axes, tension: Tension, beats: Beats, hooks: Hooks, continuity: Continuity
    ) -> None:
        self._axes, self._tension, self._beats, self._hooks, self._continuity = axes, tension, beats, hooks, continuity
        self._book = book

    @cached_property
    def chapter(self) -> int | None:
        """Its number; an empty file may await it. None if the book is finished, or nothing numbers its chapters."""
        numbered = self._book.numbered
        if not numbered:
            recorded = self._continuity.now if not self._book.chapters else 0
            return recorded + 1 if recorded and not self._continuity.is_finished else None
        last = max(self._axes.chapters, default=min(numbered) - 1)
        return None if last == self._book.finale else last + 1

    @cached_property
    def points(self) -> tuple[Point, ...]:
        return () if self.chapter is None else tuple(self._points(self.chapter))

    def overdue_at(self, number: int) -> list[Point]:
        """The threads that were due before this chapter."""
        return list(threads.overdue(threads.open_before(self._continuity.open_threads, number), number))

    def _points(self, number: int) -> Iterator[Point]:
        last, planned = number - 1, self._book.manuscript.plan.planned_chapters
        is_finale = planned is not None and planned.value == number
        open_threads = threads.open_before(self._continuity.open_threads, number)
        yield from threads.overdue(open_threads, number)
        yield from threads.due_soon(open_threads, number, is_finale)
        yield from beats.owed(self._beats, last)
        yield from tension.to_aim_for(self._tension, last)
        yield from hooks.still_open(self._hooks, last, {thread.title for thread in open_threads})
        if not is_finale:
            yield from threads.longest_open(open_threads, number)
            yield from hooks.to_end_on(self._hooks, last)
        yield from self._absent(last)
        if aim := self._axes.length_to_aim_for:
            yield point("length", _LENGTH[aim.unit], low=aim.low, high=aim.high, unit=aim.unit)

    def _absent(self, last: int) -> Iterator[Point]:
        """Those who were on stage most come first. An absence is long by the option of the rule `long-absence`."""
        rule, records = self._book.settings.rules.get("long-absence"), self._continuity
        length = rule.options["chapters"][1] if rule and "chapters" in rule.options else _LONG_ABSENCE
        away = [each for each in records.absences(length) if last - each.last_seen >= length]
        for each in sorted(away, key=lambda each: (-len(records.timelines[each.member].present), -each.last_seen)):
            template = tr("`{name}` was last seen in chapter {last_seen}.")
            yield point(
                "characters", template, estimated=each.from_text, name=each.member.name, last_seen=each.last_seen
            )
