"""Declares the Kleene format, in which a story is one YAML file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from storylint.formats.base import Candidates, Format, ReadContext, StoryFiles, Unread
from storylint.model.skipped import Skipped
from storylint.translation.message import tr

if TYPE_CHECKING:
    from storylint.formats.symbols import Rereader, SymbolTable
    from storylint.model.story import ScenarioFile


def _find(candidates: Candidates) -> Iterator[StoryFiles | Skipped]:
    from storylint.formats.kleene.reader.file import is_scenario, resembles_scenario

    for path in candidates.paths:
        if is_scenario(candidates.files, path, named=path in candidates.named):
            yield StoryFiles(path, (path,))
        else:
            kind = Unread if resembles_scenario(candidates.files, path) else Skipped
            yield kind(path, tr("it has no top-level `nodes:` of a scenario"))


def _read(story: StoryFiles, context: ReadContext) -> ScenarioFile:
    from storylint.formats.kleene.reader.file import read_scenario

    return read_scenario(context.files, story.path)


def _symbols(story: ScenarioFile) -> SymbolTable:
    from storylint.formats.kleene.editor.symbols import ScenarioSymbols

    return ScenarioSymbols(story.scenario)


def _rereader() -> Rereader:
    from storylint.formats.kleene.editor.splice import Splicer

    return Splicer()


FORMAT = Format(
    name="kleene",
    suffixes=(".yaml", ".yml"),
    looked_for=tr("YAML with a top-level `nodes:`"),
    find=_find,
    read=_read,
    comment="# {}",
    symbols=_symbols,
    rereader=_rereader,
    idle_settings=(
        (
            "external",
            tr(
                "`external` here does nothing for a Kleene scenario; "
                "put it in the scenario itself, with `flags`, `items` and `entries`"
            ),
        ),
    ),
)
