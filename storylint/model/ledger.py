"""The one continuity model, into which every state format is read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ledger:
    pass
