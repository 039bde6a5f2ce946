"""Declares the ink format, in which a story is an entry file and all that it includes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from storylint.formats.base import Candidates, Format, ReadContext, StoryFiles
from storylint.translation.message import tr

if TYPE_CHECKING:
    from storylint.formats.story import BranchingStory
    from storylint.formats.symbols import SymbolTable


def _find(candidates: Candidates) -> Iterable[StoryFiles]:
    from storylint.formats.ink.entries import find_stories

    return find_stories(candidates)


def _read(found: StoryFiles, context: ReadContext) -> BranchingStory:
    from storylint.formats.ink.entries import InkFiles
    from storylint.formats.ink.story import read_story

    assert isinstance(found, InkFiles)
    return read_story(found, context)


def _symbols(story: BranchingStory) -> SymbolTable:
    from storylint.formats.ink.editor import InkSymbols
    from storylint.formats.ink.story import InkStory

    assert isinstance(story, InkStory)
    return InkSymbols(story)


FORMAT = Format("ink", (".ink",), tr("`.ink` files"), _find, _read, comment="// {}", symbols=_symbols)
