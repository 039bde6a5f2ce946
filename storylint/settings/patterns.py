"""The paths that `include` and `exclude` in the settings name."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from pathlib import Path
from unicodedata import normalize

from storylint.model.skipped import Skipped
from storylint.model.wording import quoted
from storylint.settings.model import Settings
from storylint.source.regex import deferred
from storylint.translation.message import tr

_normal = partial(normalize, "NFKC")
_CANNOT_MATCH = deferred(r"^[“”‘’「]|[“”‘’」]$|\\\w|(?:^|/)\.\./|^[A-Za-z]:[/\\]|^~/")


def matches(settings: Settings, patterns: tuple[str, ...], path: Path, is_folder: bool = False) -> bool:
    if not (patterns and settings.path and path.is_relative_to(settings.path.parent)):
        return False
    return _matcher(patterns)(_normal(path.relative_to(settings.path.parent).as_posix()) + "/" * is_folder)


@lru_cache(maxsize=256)
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(re.sub(r"^(!?)\./", r"\1/", _normal(each)) for each in patterns).match_file


def is_spelt_out(settings: Settings, path: Path) -> bool:
    """`include` has this very name in it, which outranks what the name and the text suggest."""
    return any(_normal(path.name) in _normal(each).replace("\\", "").split("/") for each in settings.include)


def idle_patterns(settings: Settings, paths: Callable[[], Iterable[Path]]) -> list[Skipped]:
    """Names those that match no path. An `exclude` may be waiting for its files, unless it looks mistyped."""
    idle = []
    for pattern in (*settings.include, *settings.exclude):
        # The walk does not enter a folder that is left out, so the folder stands for what is in it.
        whole, folder = pattern.lstrip("!"), pattern.lstrip("!").rstrip("/*")
        if not any(matches(settings, (whole, folder), path, is_folder=True) for path in paths()):
            from difflib import get_close_matches

            names = {path.name.casefold() for path in paths()}
            is_mistyped = _CANNOT_MATCH.search(whole) or get_close_matches(Path(folder).name.casefold(), names, 1, 0.85)
            idle += [pattern] * bool(is_mistyped or pattern in settings.include)
    reason = tr(
        "no file matches {names}; write a pattern as in .gitignore, with plain quotes and slashes",
        names=quoted(idle, "or"),
    )
    return [Skipped(settings.path, reason)] if idle and settings.path else []
