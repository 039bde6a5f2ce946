"""Paths that `.gitignore` files and the settings leave out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from storylint.manuscript.naming.labels import normal
from storylint.settings.model import Settings
from storylint.source.files import Files
from storylint.source.problem import UnreadableError


@dataclass(frozen=True)
class Patterns:
    folder: Path
    lines: tuple[str, ...]

    def match(self, path: Path, is_folder: bool = False) -> bool | None:
        """False where a `!` line takes the path back, None where no line speaks of it."""
        if not self.lines or path.parts[: len(self.folder.parts)] != self.folder.parts:
            return None
        relative = "/".join(path.parts[len(self.folder.parts) :]) or "."
        return _matcher(self.lines)(normal(relative) + "/" * is_folder)


@lru_cache(maxsize=256)
def _matcher(lines: tuple[str, ...]) -> Callable[[str], bool | None]:
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([line])
        except Exception:  # pathspec lets the errors of `re` through beside its own. Git passes over such a line.
            return False
        return True

    spec = GitIgnoreSpec.from_lines(filter(is_valid, map(normal, lines)))
    return lambda path: spec.check_file(path).include


def gitignore_in(files: Files, folder: Path) -> tuple[Patterns, ...]:
    path = folder / ".gitignore"
    try:
        return (Patterns(folder, tuple(files.read(path).text.splitlines())),) if files.is_file(path) else ()
    except UnreadableError:
        return ()


def gitignores_above(files: Files, folder: Path) -> tuple[Patterns, ...]:
    """Those of the repository around a folder, outermost first."""
    found: tuple[Patterns, ...] = ()
    for inner in (folder, *folder.parents):
        if files.exists(inner / ".git"):
            return found
        found = gitignore_in(files, inner.parent) + found
    return ()


def is_ignored(gitignores: Iterable[Patterns], path: Path, is_folder: bool = False) -> bool:
    verdicts = [verdict for patterns in gitignores if (verdict := patterns.match(path, is_folder)) is not None]
    return bool(verdicts) and verdicts[-1]


def excluded_by(settings: Settings) -> Patterns:
    return Patterns(settings.path.parent if settings.path else Path(), settings.exclude)


def included_by(settings: Settings) -> Patterns:
    return Patterns(settings.path.parent if settings.path else Path(), settings.include)


def is_spelt_out(settings: Settings, path: Path) -> bool:
    """`include` has this very name in it, which outranks what the name suggests."""
    return any(normal(path.name) in normal(pattern).split("/") for pattern in settings.include)
