"""Finds the stories that some paths mean."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from storylint.model.manuscript import Skipped
from storylint.model.story import Story
from storylint.readers.manuscript import read_manuscript
from storylint.readers.manuscript.contents import ChapterFile, Contents
from storylint.readers.manuscript.names import read_name
from storylint.readers.scenario import is_scenario, read_scenario
from storylint.settings.model import Settings
from storylint.source.files import Files
from storylint.source.memo import Memo

LOOKED_FOR = "YAML with a top-level `nodes:`, and numbered chapter files"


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
    stories: list[Found] = []
    for path in paths:
        root = path.parent if files.is_file(path) else path
        found = [path] if files.is_file(path) else _files_under(files, path)
        for file in found:
            if file.suffix in (".yaml", ".yml") and is_scenario(files, file, named=file == path):
                stories.append(_scenario(files, file, settings_for(file.parent)))
        texts = [
            ChapterFile(file, read_name(file.stem), file.suffix == ".fountain")
            for file in found
            if file.suffix in (".md", ".txt", ".fountain")
        ]
        chapters = [file for file in texts if file.name.is_strong or file.is_book] or [
            file for file in texts if file.name.number
        ]
        if chapters or files.is_folder(root / ".webnovel"):
            stories.append(_manuscript(Contents(root, root, tuple(chapters)), files, memo, settings_for(root)))
    return Discovery(stories, [])


def _files_under(files: Files, folder: Path) -> list[Path]:
    listing = files.listing(folder)
    inner = [
        each
        for each in listing.folders
        if each.name[0] != "." and each.name not in ("审查报告", "大纲", "context", "world", "outline")
    ]
    return [*listing.files, *(file for each in inner for file in _files_under(files, each))]


def _manuscript(contents: Contents, files: Files, memo: Memo, settings: Settings) -> Found:
    return Found("manuscript", contents.path, settings, lambda: read_manuscript(contents, files, memo, settings))


def _scenario(files: Files, path: Path, settings: Settings) -> Found:
    return Found("scenario", path, settings, lambda: read_scenario(files, path))
