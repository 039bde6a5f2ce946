"""A file or folder that was left out, and why."""

from pathlib import Path
from typing import NamedTuple


class Skipped(NamedTuple):
    path: Path
    reason: str
