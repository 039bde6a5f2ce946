"""Finds the stories that some paths mean."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from storylint.model.manuscript import Skipped
from storylint.model.story import Story
from storylint.readers.scenario import is_scenario, read_scenario
from storylint.settings.model import Settings
from storylint.source.files import Files
from storylint.source.memo import Memo

LOOKED_FOR = "YAML with a top-level `nodes:`"


@dataclass(frozen=True)
class Found:
    kind: Literal["scenario", "manuscript"]
    path: Path
    settings: Settings
    read: Callable[[], Story]


class Discovery(NamedTuple):
    stories: list[Found]
    skipped: list[Skipped]
    """Files that might have been taken for stories. A manuscript lists its own."""


def discover(paths: Sequence[Path], files: Files, memo: Memo, settings_for: Callable[[Path], Settings]) -> Discovery:
    """`paths` are absolute and exist. `settings_for` gives the nearest settings at or above a folder."""
    named = [path for path in paths if files.is_file(path) and is_scenario(files, path, named=True)]
    return Discovery([_scenario(files, path, settings_for(path.parent)) for path in named], [])


def _scenario(files: Files, path: Path, settings: Settings) -> Found:
    return Found("scenario", path, settings, lambda: read_scenario(files, path))
