"""The threads that are still open, how pressing each is, and the plants that no thread tracks."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from storylint.model.ledger import Ledger, Plant, Thread


class OpenThread(NamedTuple):
    thread: Thread
    age: int | None
    urgency: float | None
    """Its weight times the share of its term that has passed. None without a plant and a due chapter."""
    overdue_by: int

    @property
    def level(self) -> Literal["overdue", "urgent", "warning", "normal"]:
        urgency = self.urgency or 0
        return "overdue" if self.overdue_by else "urgent" if urgency >= 2 else "warning" if urgency >= 1 else "normal"


def open_threads(threads: Iterable[Thread], now: int) -> list[OpenThread]:
    """The most pressing first. One that is yet to be planted is not open."""
    found = [
        _measure(thread, now)
        for thread in threads
        if not thread.closed and not (thread.planted and thread.planted.chapter > now)
    ]
    return sorted(found, key=lambda each: (not each.overdue_by, -(each.urgency or 0), -(each.age or 0)))


def _measure(thread: Thread, now: int) -> OpenThread:
    age = now - thread.planted.chapter if thread.planted else None
    urgency = None
    if thread.planted and thread.due:
        term = thread.due.chapter - thread.planted.chapter
        urgency = thread.weight * ((now - thread.planted.chapter) / term if term > 0 else 2.0)
    return OpenThread(thread, age, urgency, max(now - thread.due.chapter, 0) if thread.due else 0)


def untracked_plants(ledger: Ledger) -> list[Plant]:
    """A summary and a list seldom use the same words, so half of the shorter one's pairs of letters will do."""
    tracked = [_letter_pairs(thread.title) for thread in ledger.threads] if ledger.summary_plants else []
    return [
        plant
        for plant in ledger.summary_plants
        for pairs in [_letter_pairs(plant.title)]
        if not any(2 * len(pairs & other) >= min(len(pairs), len(other)) > 0 for other in tracked)
    ]


def _letter_pairs(title: str) -> set[tuple[str, str]]:
    return set(pairwise(filter(str.isalnum, title.casefold())))
