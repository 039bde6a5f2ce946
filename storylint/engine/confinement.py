"""Keeps writes inside the project. Settings and links come with a repository, and may be someone else's."""

import os
from collections.abc import Iterable
from pathlib import Path

from storylint.model.errors import StorylintError
from storylint.settings.load import FILE_NAMES
from storylint.source.files import absolute, shown_path
from storylint.source.git import repository_root
from storylint.translation.message import tr


class Confinement:
    """The projects of the paths that the user named."""

    def __init__(self, named: Iterable[Path], homes: Iterable[Path] = ()) -> None:
        """`homes` are the stories' folders. One that lies above a named path counts as named."""
        folders = [path if path.is_dir() else path.parent for path in map(absolute, named)]
        folders += [home for home in homes if any(home in folder.parents for folder in folders)]
        self._projects = {_real(_declared_project(folder) or folder) for folder in folders}

    def require(self, path: Path, home: Path) -> None:
        """`home` is the folder of the story or settings on whose behalf `path` is written. Raises StorylintError."""
        real, own = _real(path), _declared_project(home)
        is_in_own = own is None or _holds(_real(own), real)
        if not (is_in_own and any(_holds(project, real) for project in self._projects)):
            raise _outside(path)


def require_no_link_out(path: Path) -> None:
    """A file that the user named may lie anywhere, but not only seem to lie in the project. Raises StorylintError."""
    project = _declared_project(Path.cwd()) or Path.cwd()
    if _holds(project, absolute(path)) and not _holds(_real(project), _real(path)):
        raise _outside(path)


def _declared_project(folder: Path) -> Path | None:
    """The repository, or else the folder of the nearest settings."""
    above = (folder, *folder.parents)
    with_settings = (each for each in above if any(os.path.lexists(each / name) for name in FILE_NAMES))
    return repository_root(folder) or next(with_settings, None)


def _holds(project: Path, path: Path) -> bool:
    return path.is_relative_to(project) and ".git" not in map(str.lower, path.relative_to(project).parts)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links.


def _outside(path: Path) -> StorylintError:
    if (real := _real(path)) == absolute(path):
        return StorylintError(
            tr("{path} lies outside the project, where storylint does not write", path=shown_path(path))
        )
    return StorylintError(
        tr(
            "{path} leads through a link to {real}, outside the project, where storylint does not write",
            path=shown_path(path),
            real=real,
        )
    )
