"""Reads every format of continuity records into the one Ledger."""

from storylint.model.ledger import Ledger
from storylint.readers.project import Project


def read_ledger(project: Project) -> Ledger:
    return Ledger()
