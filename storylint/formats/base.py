"""What a branching format declares, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from storylint.model.skipped import Skipped
from storylint.settings.model import Settings
from storylint.source.files import Files
from storylint.source.memo import Memo

if TYPE_CHECKING:
    from storylint.formats.symbols import Rereader, SymbolTable
    from storylint.model.story import Story


@dataclass(frozen=True)
class Candidates:
    """The files with a format's suffixes, from which it makes stories."""

    files: Files
    paths: tuple[Path, ...]
    """Those that the user named, or that lie in the folders that they named. Sorted."""
    named: frozenset[Path]
    """Those given by name, which are stories if there is any doubt."""
    around: Callable[[Path], Iterator[tuple[Path, tuple[Path, ...]]]]
    """For a story that reaches beyond `paths`: a file's folder, then each above it to the edge of the project, with
    the format's files at or below it. A folder is searched only when it is asked for."""


@dataclass(frozen=True)
class StoryFiles:
    """A story that was found. A format may subclass this, to hand more to its reader."""

    path: Path
    """What the story is called in reports and baselines: the file in which it begins."""
    files: tuple[Path, ...]
    """All its files. To name any of them is to name the story, and none is taken for a chapter."""


class Unread(Skipped):
    """A file that is left out although it may hold a story or a part of one. Every report says so."""


@dataclass(frozen=True)
class ReadContext:
    files: Files
    """Read through this, so that an editor's unsaved text is seen and changes are noticed."""
    settings: Settings
    memo: Memo
    checkpoint: Callable[[], None]
    """Long work calls this now and then. It raises when the result is no longer wanted."""


@dataclass(frozen=True)
class Format:
    """Every run imports every format's declaration, so `find` and `read` import their parser themselves."""

    name: str
    suffixes: tuple[str, ...]
    """In lower case, each with its dot."""
    looked_for: str
    """Completes "storylint looked for ...", when no story is found."""
    find: Callable[[Candidates], Iterable[StoryFiles | Skipped]]
    read: Callable[[Any, ReadContext], Story]
    """Takes what `find` gave. A fault of the files is a problem of the story, not an exception."""
    comment: str | None = None
    """A comment on a line of its own, with `{}` for its words. With it, an editor offers to hide a finding."""
    symbols: Callable[[Any], SymbolTable] | None = None
    """Takes what `read` gave, even if that has no program. With it, an editor navigates, renames and completes."""
    rereader: Callable[[], Rereader] | None = None
    idle_settings: tuple[tuple[str, str], ...] = ()
    """Keys of the settings that do nothing for its stories, each with what a run then says."""
