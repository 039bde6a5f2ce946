"""Threads, from lists of them and from logs of events."""

from collections.abc import Iterable

from storylint.manuscript.state.record import Record, chapters_in
from storylint.manuscript.state.vocabulary import is_closed, weight_of
from storylint.model.ledger import Mark, Thread, Unread
from storylint.model.wording import counted

_TITLE = ("content", "name", "title", "question", "description", "note", "id")
_PLANTED = (
    *("planted_chapter", "added_chapter", "source_chapter", "start_chapter", "chapter"),
    *("set_chapter", "plant_chapter", "setup_chapter", "introduced_chapter", "opened_chapter"),
)
_DUE = (
    *("target_chapter", "due_chapter", "deadline_chapter", "resolve_by_chapter", "target"),
    *("carry_to", "target_resolution_chapter"),
)
_PLANNED_PAYOFF = ("payoff_chapter", "reveal_chapter", "answered_chapter")
_PAID = ("resolved_chapter", "resolved_at_chapter", "resolved", "回收_chapter")
_DEFAULT_TERM = 100

_OPENING = ("open_loop_created", "promise_created")
_CLOSING = ("open_loop_closed", "promise_paid_off")
_CLOSES = ("closes_event", "closed_loop_id", "closed_promise_id", "references_event", "loop_id", "promise_id")


def listed_thread(item: Record) -> Thread:
    planted = item.mark(*_PLANTED)
    target, planned = item.mark(*_DUE, latest=True), item.mark(*_PLANNED_PAYOFF, latest=True)
    paid = item.mark(*_PAID, latest=True)
    # A thread that is partly paid has a payoff chapter and an open status.
    status = item.text("status", "phase")
    closed = is_closed(status) or is_closed(item.text("phase")) or item.data.get("resolved") is True
    closed = closed or (paid is not None and not status)
    return Thread(
        title=item.text(*_TITLE) or "untitled",
        origin=item.place(*_TITLE),
        planted=planted,
        due=target or planned,
        paid=paid or (planned if closed else None),
        closed=closed,
        id=item.text("id"),
        weight=weight_of(item.text("tier", "importance")),
        due_by_default=bool(planted and target and target.chapter - planted.chapter == _DEFAULT_TERM),
    )


def unread_dues(items: Iterable[Record]) -> tuple[Unread, ...]:
    """Open threads whose due chapter is given in words, such as `soon`."""
    vague = [
        item
        for item in items
        if (due := item.text(*_DUE, *_PLANNED_PAYOFF))
        and not chapters_in(due)
        and not ((thread := listed_thread(item)).due or thread.closed)
    ]
    if not vague:
        return ()
    count, name = counted(len(vague), "open thread"), vague[0].origin.path.name
    reason = f"`{name}` gives the due chapter of {count} in words, so it was not held against the chapters"
    return (Unread(vague[0].origin, reason, damaged=False),)


def event_threads(events: Iterable[tuple[int, Record]]) -> tuple[Thread, ...]:
    """A payoff closes the loop whose id or very words it repeats. Its subject, often a character, is no guide."""
    threads: dict[str, Thread] = {}
    ids: dict[str, str] = {}
    payoffs: list[tuple[Mark, list[str]]] = []
    for chapter, event in events:
        kind = event.text("event_type")
        if kind not in _OPENING + _CLOSING:
            continue
        payload, mark = event.record("payload", "payload_json"), Mark(chapter, event.origin)
        if kind in _CLOSING:
            payoffs.append((mark, [name for key in (*_CLOSES, "content") if (name := payload.text(key))]))
            continue
        id = event.text("event_id") or f"event {len(threads) + 1}"
        title = payload.text("unanswered_question", "content", "description", "details") or f"untitled ({id})"
        due = payload.mark(*_DUE, "expected_payoff_chapter", latest=True)
        threads.setdefault(id, Thread(title, event.origin, mark, due, from_event=True))
        for name in (payload.text("content"), payload.text("loop_id", "promise_id"), id):
            ids.setdefault(name, id)
    for mark, names in payoffs:
        if closes := next((ids[name] for name in names if name in ids), None):
            threads[closes] = threads[closes]._replace(paid=mark, closed=True)
    return tuple(threads.values())
