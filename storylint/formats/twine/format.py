"""Declares Twine as a format."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from storylint.formats.base import Candidates, Format, ReadContext, StoryFiles
from storylint.model.skipped import Skipped
from storylint.translation.message import tr

if TYPE_CHECKING:
    from storylint.formats.story import BranchingStory
    from storylint.formats.symbols import SymbolTable
    from storylint.formats.twine.container.discovery import TwineFiles


def _find(candidates: Candidates) -> Iterable[StoryFiles | Skipped]:
    from storylint.formats.twine.container.discovery import find_stories

    return find_stories(candidates)


def _read(story: TwineFiles, context: ReadContext) -> BranchingStory:
    from storylint.formats.twine.reader import read_story

    return read_story(story, context)


def _symbols(story: BranchingStory) -> SymbolTable:
    from storylint.formats.twine.editor.symbols import TwineSymbols

    return TwineSymbols(story)


FORMAT = Format(
    name="twine",
    suffixes=(".twee", ".tw", ".html", ".htm"),
    looked_for=tr("Twine's `.twee` files and published pages"),
    find=_find,
    read=_read,
    comment="<!-- {} -->",
    symbols=_symbols,
)
