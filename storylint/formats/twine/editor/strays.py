"""Finds where a name may be meant although the parsers saw no use of it. A rename would leave that behind."""

import re
from collections.abc import Collection, Iterator

from storylint.formats.symbols import Symbol
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.tree import Constant, Goto, Include, Link, Operation, Script
from storylint.formats.twine.walking import walk
from storylint.source.text import Span

_COMMENT = r"<!--.*?-->|/\*.*?\*/|/%.*?%/"


def stray_mention(story: ParsedStory, symbol: Symbol, known: Collection[Span]) -> Span | None:
    found = (*_in_passages(story, symbol), *_in_scripts(story, symbol), *_pieces(story, symbol))
    return next((at for at in found if not any(_overlap(at, each) for each in known)), None)


def _in_passages(story: ParsedStory, symbol: Symbol) -> Iterator[Span]:
    name = re.escape(symbol.text)
    written = {
        "passage": rf"""(?<=["'`]){name}(?=["'`])""",
        "variable": rf"(?<![\w$]){name}(?!\w)",
        "widget": rf"(?:(?<=<<)|(?<=<</)){name}(?![\w-])",
    }[symbol.sort]
    if symbol.sort == "variable":
        written += rf"""|\b(?:variables|temporary)(?:\(\))?(?:\.|\[["']){re.escape(symbol.text[1:])}(?!\w)"""
    pattern = re.compile(rf"(?s){_COMMENT}|(?P<name>{written})")
    for passage in (each for each in story.passages.values() if each.is_markup):
        text = passage.text
        yield from (text.span(*found.span()) for found in pattern.finditer(text.value) if found["name"])


def _in_scripts(story: ParsedStory, symbol: Symbol) -> Iterator[Span]:
    nodes = (node for markup in story.markup.values() for node in walk(markup.body))
    for script in (*story.scripts, *(node for node in nodes if isinstance(node, Script))):
        effects = script.effects
        names = {
            "passage": effects.texts | effects.goes_to | effects.shows | effects.starts,
            "variable": effects.texts | effects.reads | effects.writes,
            "widget": effects.calls,
        }[symbol.sort]
        if symbol.text in names:
            yield script.at


def _pieces(story: ParsedStory, symbol: Symbol) -> Iterator[Span]:
    """Texts from which the name of a passage could be put together, as in `"Room " + $number`."""
    nodes = [node for markup in story.markup.values() for node in walk(markup.body)]
    targets = (node.target for node in nodes if isinstance(node, Link | Goto | Include) and node.target)
    if symbol.sort != "passage" or all(isinstance(target, Constant) for target in targets):
        return
    for node in nodes:
        for part in node.operands if isinstance(node, Operation) and node.operator == "+" else ():
            piece = part.value if isinstance(part, Constant) else None
            if piece and isinstance(piece, str) and (symbol.text.startswith(piece) or symbol.text.endswith(piece)):
                yield part.at


def _overlap(one: Span, other: Span) -> bool:
    return one.path == other.path and one.start < other.end and other.start < one.end
