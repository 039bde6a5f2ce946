"""Gives a symbol another name, in every file of its story or not at all."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace

from storylint.analysis.base import UnreadScenario
from storylint.analysis.branching import BranchingAnalysis
from storylint.engine.fixing import apply_edits
from storylint.engine.run import Request, Run
from storylint.formats.symbols import RenameError, Symbol, SymbolTable, shown_place
from storylint.model.fault import Edit
from storylint.model.story import Story
from storylint.settings.model import Settings
from storylint.source.text import Span
from storylint.source.tree import scalars_in

_SETTINGS_WITH_NAMES = ("external", "endings", "expect")


def rename(
    analysis: BranchingAnalysis | UnreadScenario, symbols: SymbolTable, old: Symbol, written: str, request: Request
) -> list[Edit]:
    """`request` is what found the story. Raises RenameError."""
    story, new = analysis.story, old._replace(text=symbols.spelt(old, unicodedata.normalize("NFC", written.strip())))
    if new == old:
        return []
    if not new.text or not new.text.isprintable():
        raise RenameError("a name needs at least one character, and must be on one line")
    symbols.check_whole()
    if taken := symbols.definitions(new) or symbols.spans(new):
        where = shown_place(taken[0], story.path)
        raise RenameError(f"the {symbols.describe(new).noun} `{new.text}` is already named on {where}")
    edits = list(symbols.renamed(old, new.text))
    if at := _in_the_settings(old.text, analysis.settings):
        raise RenameError(f"`{old.text}` is also named on {shown_place(at, None)}; take it out there first")
    refusal = f"writing `{new.text}` for `{old.text}` would change the story in other ways too"
    if not (read := _read_with(edits, story, request)):
        raise RenameError(refusal)
    edited, edited_symbols = read
    added = Counter(each.rule for each in edited.problems) - Counter(each.rule for each in story.problems)
    known = {each.message for each in story.problems}
    if fault := next((each for each in edited.problems if each.rule in added and each.message not in known), None):
        raise RenameError(f"{refusal}: {fault.message}")
    if _bindings(edited_symbols, {}) != _bindings(symbols, {old: new.text}):
        raise RenameError(refusal)
    return edits


def _in_the_settings(name: str, settings: Settings) -> Span | None:
    word = re.compile(rf"(?<!\w){re.escape(name.lstrip('$'))}(?!\w)")
    blocks = filter(None, map(settings.written.get, _SETTINGS_WITH_NAMES))
    return next((each.span for block in blocks for each in scalars_in(block) if word.search(each.text)), None)


def _read_with(edits: list[Edit], story: Story, request: Request) -> tuple[Story, SymbolTable] | None:
    sources = {edit.at.path: edit.at.source for edit in edits}
    texts = {
        path: apply_edits(source.text, [edit for edit in edits if edit.at.path == path])
        for path, source in sources.items()
    }
    paths = (*request.paths, *sources)
    stories = Run(replace(request, paths=paths, buffers={**request.buffers, **texts})).discovery.stories
    if other := next((found for found in stories if found.path != story.path), None):
        raise RenameError(f"`{other.path.name}` is another story that shares a file in which this is named")
    if not stories or not (format := stories[0].format) or not format.symbols:
        return None
    edited = stories[0].read()
    return edited, format.symbols(edited)


def _bindings(symbols: SymbolTable, renamed: dict[Symbol, str]) -> list[tuple[int, str, str]]:
    """What each mention refers to, in the order of the text. A new name may capture another, or mean something."""
    mentions = ((span, symbol) for symbol, spans in symbols.mentions.items() for span in spans)
    in_order = sorted(mentions, key=lambda each: (each[0].path, each[0].start, each[1].sort))
    numbers: dict[Symbol, int] = {}
    return [(numbers.setdefault(each, len(numbers)), each.sort, renamed.get(each, each.text)) for _, each in in_order]
