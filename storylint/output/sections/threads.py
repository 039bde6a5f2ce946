"""The threads that are still open, the most pressing first."""

from collections.abc import Iterator
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.continuity.threads import OpenThread
from storylint.model.ledger import Thread
from storylint.output.section import Findings, Section
from storylint.output.table import table
from storylint.source.files import shown_path
from storylint.translation.message import term, tr, trn

_MOST_SHOWN = 30
_LONGEST_TITLE = 48


def _data(story: ManuscriptAnalysis, _: Findings) -> dict[str, Any]:
    records = story.continuity
    return {
        "threads": {
            "current_chapter": records.now,
            "open": [_open(each) for each in records.open_threads],
            "closed": [_thread(thread) for thread in records.ledger.threads if thread.closed],
        }
    }


def _thread(thread: Thread) -> dict[str, Any]:
    return {
        "title": thread.title,
        "path": shown_path(thread.origin.path),
        "line": None if thread.origin.row else thread.origin.at.line,
        "weight": thread.weight,
        "planted_chapter": thread.planted.chapter if thread.planted else None,
        "due_chapter": thread.due.chapter if thread.due else None,
        "paid_chapter": thread.paid.chapter if thread.paid else None,
    }


def _open(each: OpenThread) -> dict[str, Any]:
    urgency = None if each.urgency is None else round(each.urgency, 2)
    return _thread(each.thread) | {"age": each.age, "urgency": urgency, "status": each.level}


def _text(story: ManuscriptAnalysis, _: Findings) -> Iterator[str]:
    threads = story.continuity.open_threads
    if threads:
        yield from table(
            [(tr("status"), tr("urgency"), tr("planted"), tr("due"), tr("thread")), *map(_row, threads[:_MOST_SHOWN])]
        )
    if len(threads) > _MOST_SHOWN:
        yield trn(
            "and {count:,} other; `--format json` lists them all.",
            "and {count:,} others; `--format json` lists them all.",
            len(threads) - _MOST_SHOWN,
        )
    if any(each.thread.from_event for each in threads):
        yield tr("These come from the log of events. A payoff that does not name its thread leaves it open here.")
    if not threads and story.continuity.ledger.threads:
        yield tr("No thread is open.")


def _row(each: OpenThread) -> tuple[object, ...]:
    thread, title = each.thread, " ".join(each.thread.title.split())
    return (
        term("urgency", each.level),
        "-" if each.urgency is None else f"{each.urgency:.1f}",
        thread.planted.chapter if thread.planted else "-",
        thread.due.chapter if thread.due else "-",
        title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 3] + "...",
    )


SECTION = Section("threads", tr("Open threads"), 82, ManuscriptAnalysis, _data, _text)
