"""Finds the stories that some paths mean. A reader is imported only once there is something for it to read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from storylint.manuscript.layout.scenarios import is_named_scenario
from storylint.model.manuscript import Skipped
from storylint.model.story import Story
from storylint.settings.model import Settings
from storylint.source.files import Files
from storylint.source.memo import Memo

if TYPE_CHECKING:
    from storylint.manuscript.text.contents import Contents

LOOKED_FOR = (
    "YAML with a top-level `nodes:`, chapter files such as `chapter_1.md`, `第1章.md` or `1화.txt`, "
    "a book or Fountain script in one file, and a writing tool's state such as `.webnovel/state.json`"
)


@dataclass(frozen=True)
class Found:
    kind: Literal["scenario", "manuscript"]
    path: Path
    settings: Settings
    read: Callable[[], Story]
    root: Path | None = None
    """A manuscript's `root`, known before it is read."""


class Discovery(NamedTuple):
    stories: list[Found]
    skipped: list[Skipped]
    """Files that might have been taken for stories. A manuscript lists its own."""


def discover(paths: Sequence[Path], files: Files, memo: Memo, settings_for: Callable[[Path], Settings]) -> Discovery:
    """`paths` are absolute and exist. `settings_for` gives the nearest settings at or above a folder."""
    if all(is_named_scenario(files, path) for path in paths):
        return Discovery([_scenario(path, files, settings_for(path.parent)) for path in sorted(set(paths))], [])
    from storylint.manuscript.layout.scope import Search

    search = Search(files, settings_for)
    for path in paths:
        search.add(path)
    stories = [_scenario(path, files, settings_for(path.parent)) for path in search.scenarios]
    stories += [_manuscript(contents, files, memo, settings_for(contents.root)) for contents in search.manuscripts()]
    return Discovery(sorted(stories, key=lambda found: found.path), search.skipped())


def _manuscript(contents: Contents, files: Files, memo: Memo, settings: Settings) -> Found:
    from storylint.manuscript.reader import read_manuscript

    read = partial(read_manuscript, contents, files, memo, settings)
    return Found("manuscript", contents.path, settings, read, contents.home(files))


def _scenario(path: Path, files: Files, settings: Settings) -> Found:
    from storylint.formats.kleene.reader.file import read_scenario

    return Found("scenario", path, settings, lambda: read_scenario(files, path))
