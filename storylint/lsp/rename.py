"""Gives a node, an ending, a flag or an item another name, everywhere or not at all."""

import unicodedata

from storylint.engine.fixing import apply_edits
from storylint.formats.kleene.reader.file import read_scenario
from storylint.lsp.names import Symbol, SymbolTable
from storylint.lsp.quoting import as_yaml
from storylint.model.fault import Edit
from storylint.source.files import Files
from storylint.source.text import Span


class RenameError(Exception):
    """Its message is for the writer."""


def rename(names: SymbolTable, old: Symbol, written: str) -> list[Edit]:
    new = Symbol(old.sort, unicodedata.normalize("NFC", written.strip()))
    if new == old:
        return []
    if not new.text or not new.text.isprintable():
        raise RenameError("a name needs at least one character, and must be on one line")
    if taken := names.definitions(new) or names.spans(new):
        raise RenameError(f"the {names.noun(new)} `{new.text}` is already named on line {taken[0].line}")
    if old.sort != "place" and (unread := names.unread.get(old.text)):
        raise RenameError(
            f"`{old.text}` is also in the block on line {unread.line}, which cannot be read; mend that first"
        )
    edits = [_edit(span, new.text) for span in names.spans(old)]
    if not _changes_only(names, edits, old, new):
        raise RenameError(f"writing `{new.text}` for `{old.text}` would change the story in other ways too")
    return edits


def _edit(span: Span, name: str) -> Edit:
    text = span.source.text
    if span.start and text[span.start - 1] in "\"'" and text.startswith(text[span.start - 1], span.end):
        span = span.source.span(span.start - 1, span.end + 1)
    return Edit(span, as_yaml(name, span.text[0] if span.text.startswith(('"', "'")) else ""))


def _changes_only(names: SymbolTable, edits: list[Edit], old: Symbol, new: Symbol) -> bool:
    """An alias may stand for two kinds of name at once, and some words mean something to the format."""
    source = names.scenario.span.source
    scenario = read_scenario(Files({source.path: apply_edits(source.text, edits)}), source.path).scenario
    expected = {new if name == old else name: len(spans) for name, spans in names.mentions.items()}
    return (
        scenario is not None
        and {name: len(spans) for name, spans in SymbolTable(scenario).mentions.items()} == expected
    )
