"""A linter for branching scenarios and serial fiction. This module is the API for callers."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from storylint.engine.report import Report
from storylint.model.errors import StorylintError
from storylint.model.severity import Severity
from storylint.model.version import VERSION

if TYPE_CHECKING:
    from storylint.model.finding import Finding
else:

    def __getattr__(name: str) -> object:
        """Imports `Finding` on first use, since a run that finds no story needs nothing that it is made of."""
        if name != "Finding":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from storylint.model.finding import Finding

        return Finding


__all__ = ["Finding", "Report", "Severity", "StorylintError", "__version__", "analyze", "check"]
__version__ = VERSION

_Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def check(
    paths: _Paths = ".",
    *,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    chapters: tuple[int, int] | None = None,
) -> Report:
    """Checks the stories at a path, or at several, as `storylint check` does. It writes nothing, not even a cache.

    `chapters` is the first and last to report on. Raises StorylintError for a wrong call, bad settings or no story.
    """
    from storylint.engine.run import Request, Run

    wanted = range(chapters[0], chapters[1] + 1) if chapters else None
    return Run(Request(_paths(paths), _names(select), _names(ignore), wanted)).check().with_plain_text()


def analyze(paths: _Paths = ".", *, only: Iterable[str] = (), through: int | None = None) -> dict[str, Any]:
    """The data that `storylint analyze --format json` prints. Raises as `check` does."""
    from storylint.engine.run import Request, Run
    from storylint.output.analysis import analysis_data
    from storylint.output.safe import with_each_text
    from storylint.translation.message import english

    data = analysis_data(Run(Request(_paths(paths), through=through, baseline=False)), _names(only))
    return {key: with_each_text(value, english) for key, value in data.items()}


def _paths(paths: _Paths) -> tuple[Path, ...]:
    return (Path(paths),) if isinstance(paths, str | os.PathLike) else tuple(map(Path, paths))


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
