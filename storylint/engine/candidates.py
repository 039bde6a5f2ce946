"""Gathers the files that are offered to a format: those in the paths given, and on request those around them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from os.path import expanduser, lexists
from pathlib import Path

from storylint.formats.base import Candidates, Format
from storylint.model.errors import SettingsError
from storylint.model.skipped import Skipped
from storylint.settings.load import FILE_NAMES
from storylint.settings.model import Settings
from storylint.source.files import Files

SettingsFor = Callable[[Path], Settings]
"""Gives the nearest settings at or above a folder."""
_LOOSE_REACH = 2
"""How many folders above a file's own may hold its story, where no repository or settings mark the project."""


def files_in(
    paths: Sequence[Path], suffixes: Collection[str], files: Files, settings_for: SettingsFor
) -> tuple[list[Path], list[Skipped]]:
    """The files with these suffixes that the paths are or hold, and those left out. Settings stand for their folder."""
    held, skipped = set(), []
    for path in paths:
        if files.is_file(path) and path.name not in FILE_NAMES:
            held.add(path)
        else:
            from storylint.manuscript.folders import files_under

            folder = path.parent if files.is_file(path) else path
            search = partial(files_under, folder, suffixes, files, settings_for)
            under, left_out = files.searched((folder, frozenset(suffixes)), search)
            held.update(under)
            skipped += [skip for skip in left_out if skip.path.name not in FILE_NAMES]
    return sorted(path for path in held if path.suffix.lower() in suffixes and path.name not in FILE_NAMES), skipped


def candidates_for(
    format: Format, held: Sequence[Path], named: Collection[Path], files: Files, settings_for: SettingsFor
) -> Candidates:
    own = tuple(path for path in held if path.suffix.lower() in format.suffixes)

    def lenient(folder: Path) -> Settings:
        try:
            return settings_for(folder)
        except SettingsError:
            return Settings()

    @cache
    def below(folder: Path) -> tuple[Path, ...]:
        """Broken settings and locked folders out here are a neighbour's affair."""
        unlisted = dict(files.unlisted)
        under, _ = files_in([folder], format.suffixes, files, lenient)
        files.unlisted = unlisted
        return tuple(sorted({*under, *(path for path in own if path.is_relative_to(folder))}))

    def around(path: Path) -> Iterator[tuple[Path, tuple[Path, ...]]]:
        return ((folder, below(folder)) for folder in _project_folders(path.parent, files))

    return Candidates(files, own, frozenset(own).intersection(named), around)


def _project_folders(folder: Path, files: Files) -> list[Path]:
    """From a folder up to its repository or settings. The home and temporary folders, and all above, are no project."""
    from tempfile import gettempdir

    home = Path(expanduser("~"))  # noqa: PTH111 - Path.home raises where there is none
    shared = home, Path(gettempdir())
    chain = [folder, *(above for above in folder.parents if not any(each.is_relative_to(above) for each in shared))]
    for count, above in enumerate(chain, 1):
        if lexists(above / ".git") or any(files.is_file(above / name) for name in FILE_NAMES):
            return chain[:count]
    return chain[: 1 + _LOOSE_REACH]
