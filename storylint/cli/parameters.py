"""Arguments and options that several commands take."""

import functools
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import click

from storylint.engine.cache import Cache, user_cache_folder
from storylint.translation.language import translated
from storylint.translation.message import tr

_Command = Callable[..., None]
_Decorator = Callable[[_Command], _Command]


def gathered(name: str, record: type[NamedTuple], *options: _Decorator) -> _Decorator:
    """Hands a command the values of several options as one argument: a named tuple with a field for each."""

    def decorate(command: _Command) -> _Command:
        @functools.wraps(command)
        def gather(**given: Any) -> None:
            values = [given.pop(field) for field in record._fields]
            command(**given, **{name: record._make(values)})

        decorated: _Command = gather
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _split(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for value in values for name in value.replace(",", " ").split())


def _or_here(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> tuple[Path, ...]:
    return tuple(map(Path, values or (".",)))


def _cache(_context: click.Context, _parameter: click.Parameter, is_off: bool) -> Cache:
    return Cache(None if is_off else user_cache_folder())


def chapter_range(_context: click.Context, _parameter: click.Parameter, value: str | None) -> range | None:
    if value is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,9})?\s*(-)?\s*(\d{1,9})?\s*", value)
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise click.BadParameter(translated(tr("write one chapter or a range of them, such as 7, 3-12 or 40-")))
    first = int(found[1] or 0)
    last = int(found[3]) if found[3] else sys.maxsize - 1 if found[2] else first
    if last < first:
        raise click.BadParameter(translated(tr("put the earlier chapter first")))
    return range(first, last + 1)


def _replaceable(_context: click.Context, _parameter: click.Parameter, path: Path | None) -> Path | None:
    if path:
        from storylint.cli.own_output import require_replaceable

        require_replaceable(path)
    return path


def _appendable(_context: click.Context, _parameter: click.Parameter, path: Path | None) -> Path | None:
    if path:
        from storylint.cli.own_output import require_appendable

        require_appendable(path)
    return path


FILE = click.Path(dir_okay=False, path_type=Path)
REPLACED_FILE: dict[str, Any] = {"type": FILE, "callback": _replaceable}
APPENDED_FILE: dict[str, Any] = {"type": FILE, "callback": _appendable}
"""For options that name a file to write. It is vetted before any work is done."""
NAMES: dict[str, Any] = {"multiple": True, "callback": _split}
"""For an option that takes names, separated by commas or given more than once."""

paths = click.argument("paths", nargs=-1, callback=_or_here, metavar="[PATH]...")
no_cache = click.option("--no-cache", "cache", is_flag=True, callback=_cache, help="Neither read nor write the cache.")
timings = click.option("--timings", is_flag=True, help="Show how long each step took.")
rule_folders = click.option(
    "--rules-dir",
    "rule_folders",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Also load the rules in this folder. This runs their code.",
)
