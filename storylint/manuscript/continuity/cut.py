"""The records as they stood at an earlier chapter."""

from dataclasses import fields, replace

from storylint.model.ledger import Ledger, Thread


def through(ledger: Ledger, last: int) -> Ledger:
    kept = {
        field.name: tuple(each for each in getattr(ledger, field.name) if (getattr(each, "chapter", 0) or 0) <= last)
        for field in fields(ledger)
    }
    return replace(
        Ledger(**kept),
        entities=tuple(
            entity._replace(last_seen=None) if (entity.last_seen or 0) > last else entity for entity in ledger.entities
        ),
        threads=tuple(thread for each in ledger.threads if (thread := _thread_through(each, last))),
        progress=tuple(
            progress._replace(chapter=last) if progress.chapter > last else progress for progress in ledger.progress
        ),
    )


def _thread_through(thread: Thread, last: int) -> Thread | None:
    if thread.paid and thread.paid.chapter > last:
        thread = thread._replace(paid=None, closed=False)
    return None if thread.planted and thread.planted.chapter > last and not thread.paid else thread
