"""Finds the formats: each folder of `storylint/formats`, and the entry point group `storylint.formats`."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import storylint.formats
from storylint.engine.plugins import installed
from storylint.formats.base import Format
from storylint.translation.message import tr

GROUP = "storylint.formats"


class Formats(NamedTuple):
    by_name: dict[str, Format]
    failures: list[str]
    """Formats that could not be loaded."""

    @property
    def suffixes(self) -> frozenset[str]:
        return frozenset(suffix for each in self.by_name.values() for suffix in each.suffixes)


@cache
def load_formats() -> Formats:
    found = Formats({}, [])
    for folder in pkgutil.iter_modules(storylint.formats.__path__, "storylint.formats."):
        if folder.ispkg:
            _load(found, folder.name, partial(_built_in, folder.name))
    for point in sorted(installed(GROUP), key=lambda point: point.name):
        _load(found, point.value, point.load)
    return found


def _built_in(package: str) -> object:
    try:
        return importlib.import_module(f"{package}.format").FORMAT
    except ModuleNotFoundError as error:
        if error.name != f"{package}.format":
            raise
        return None  # A folder that declares nothing is no format.


def _load(found: Formats, name: str, load: Callable[[], object]) -> None:
    try:
        loaded = load()
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        found.failures.append(tr("the format `{name}` could not be loaded: {cause}", name=name, cause=cause))
        return
    if isinstance(loaded, Format):
        if found.by_name.setdefault(loaded.name, loaded) is not loaded:
            found.failures.append(
                tr("the format `{name}` is called `{loaded}`, but that name is taken", name=name, loaded=loaded.name)
            )
    elif loaded is not None:
        found.failures.append(
            tr("the entry point `{name}` must name a Format, not a {kind}", name=name, kind=type(loaded).__name__)
        )
