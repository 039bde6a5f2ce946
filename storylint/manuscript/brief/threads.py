"""The threads that the next chapter should pay off, or keep alive."""

from collections.abc import Iterable, Iterator

from storylint.manuscript.brief.point import Point, Topic, point
from storylint.manuscript.continuity.threads import OpenThread
from storylint.model.ledger import Thread
from storylint.translation.message import tr

_SOON = 10
"""A thread is due soon if it is due within this many chapters, the next one included."""
_MOST_UNDATED = 3


def open_before(threads: Iterable[OpenThread], number: int) -> list[Thread]:
    """The most pressing first. One whose due chapter a tool supplied comes after those that the author dated."""
    planted = (each.thread for each in threads if not each.thread.planted or each.thread.planted.chapter < number)
    return sorted(planted, key=lambda thread: thread.due_by_default or thread.from_event)


def overdue(threads: Iterable[Thread], number: int) -> Iterator[Point]:
    """Those that were due before this chapter."""
    for thread in threads:
        if (due := _due(thread)) is not None and due < number:
            yield _point("overdue_threads", tr("`{thread}` was due in chapter {due}."), thread, due)


def due_soon(threads: list[Thread], number: int, is_finale: bool) -> Iterator[Point]:
    ahead = [(due, thread) for thread in threads if (due := _due(thread)) is not None and due >= number]
    for due, thread in sorted(ahead, key=lambda each: each[0]):
        if due == number:
            yield _point("due_threads", tr("`{thread}` is due in this chapter."), thread, due)
        elif due < number + _SOON and not is_finale:
            yield _point("due_threads", tr("`{thread}` is due in chapter {due}."), thread, due)
    for thread in threads if is_finale else ():
        if ((end := _due(thread)) is None or end > number) and not thread.may_stay_open:
            yield _point("due_threads", tr("`{thread}` is still open, and this is the last chapter."), thread, number)


def longest_open(threads: Iterable[Thread], number: int) -> Iterator[Point]:
    """The weightiest and oldest of those that no near due chapter will bring back.

    In a log of events the oldest are those most likely to have been paid off unrecorded, so it is left out.
    """
    waiting = [
        (thread.planted.chapter, thread)
        for thread in threads
        if thread.planted and not thread.from_event and ((due := _due(thread)) is None or due >= number + _SOON)
    ]
    for _, thread in sorted(waiting, key=lambda each: (-each[1].weight, each[0]))[:_MOST_UNDATED]:
        yield _point(
            "hooks", tr("`{thread}` has been open since chapter {planted}. Keep it alive."), thread, _due(thread)
        )


def _due(thread: Thread) -> int | None:
    return thread.due.chapter if thread.due and not thread.is_due_before_plant else None


def _point(topic: Topic, template: str, thread: Thread, due: int | None) -> Point:
    planted = thread.planted.chapter if thread.planted else None
    # A log of events often fails to say what a payoff closes.
    return point(topic, template, estimated=thread.from_event, thread=thread.title, planted=planted, due=due)
