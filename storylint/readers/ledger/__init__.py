"""Reads every format of continuity records into the one Ledger."""

from dataclasses import replace

from storylint.model.ledger import Ledger
from storylint.readers.ledger.declared_threads import with_declared_threads
from storylint.readers.ledger.emotional_arc import read_emotional_arc
from storylint.readers.ledger.front_matter import read_appearances, read_cast
from storylint.readers.ledger.libriscribe import read_libriscribe
from storylint.readers.ledger.novel_dev import read_novel_dev
from storylint.readers.ledger.webnovel import read_webnovel
from storylint.readers.project import Project


def read_ledger(project: Project) -> Ledger:
    """Where two sources describe one entity, the earlier one here counts."""
    cast = read_cast(project.settings.written)
    ledger = Ledger.joined(
        cast,
        read_appearances(project, has_cast=bool(cast.entities)),
        read_webnovel(project),
        read_novel_dev(project),
        read_emotional_arc(project),
        read_libriscribe(project),
    )
    return replace(ledger, threads=with_declared_threads(project, ledger.threads))
