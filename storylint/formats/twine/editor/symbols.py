"""A Twine story's table of symbols."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from storylint.formats.story import BranchingStory
from storylint.formats.symbols import Completion, Description, Part, RenameError, Role, Symbol, SymbolTable, shown_place
from storylint.formats.twine.editor.commenting import comment_for, comment_for_file
from storylint.formats.twine.editor.completion import complete
from storylint.formats.twine.editor.strays import stray_mention
from storylint.formats.twine.reader import TwineStory
from storylint.formats.twine.special import is_special
from storylint.formats.twine.symbols import Use
from storylint.formats.twine.tree import Link, Prose
from storylint.formats.twine.walking import walk
from storylint.model.fault import Edit
from storylint.source.text import Source, Span

_ROLES: dict[str, Role] = {"definition": "declares", "write": "gives"}
_SPELLINGS = {
    "variable": (re.compile(r"[$_][A-Za-z][A-Za-z0-9_]*"), "a variable's name is made of letters, digits and `_`"),
    "widget": (re.compile(r"[A-Za-z][\w-]*"), "a widget's name is made of letters, digits, `_` and `-`"),
    "passage": (
        re.compile(r"(?:(?!->|<-)[^\[\]|])+"),
        "no link can name a passage that has a square bracket, `|`, `->` or `<-` in its name",
    ),
}
_ENGINES_OWN = ("_args", "$args", "_contents")
_HIDING_RULES = ("syntax-error", "duplicate-passage", "input-too-large")
"""Where these are found, some markup was not read."""


class TwineSymbols(SymbolTable):
    def __init__(self, story: BranchingStory) -> None:
        super().__init__()
        self._problems = story.problems
        self._parsed = parsed = story.parsed if isinstance(story, TwineStory) else None
        if not parsed or not isinstance(story, TwineStory):
            return
        self.title = parsed.title
        for use in story.uses:
            if (at := _narrowed(use)) and (use.kind != "widget" or use.name in parsed.widgets):
                self.add(Symbol(use.kind, use.name), at, _ROLES.get(use.role, "uses"))
        if parsed.start and parsed.start.at.source.text.startswith('"', parsed.start.at.end):
            self.add(Symbol("passage", parsed.start.text), parsed.start.at, "uses")

    def describe(self, symbol: Symbol) -> Description:
        if symbol.sort == "passage":
            return Description("passage", symbol.text, goal=(symbol.text,), verbs={})
        if symbol.sort == "widget":
            return Description("widget", symbol.text, verbs={"declares": "Defined", "uses": "Used"})
        return Description("variable", symbol.text)

    def parts(self, path: Path) -> Iterator[Part]:
        for name, passage in self._parsed.passages.items() if self._parsed else ():
            if self._parsed and passage.at.path == path:
                nodes = list(walk(self._parsed.markup[name].body))
                words = " ".join(word for node in nodes if isinstance(node, Prose) for word in node.words.split())
                links = (Part(each.label, None, "choice", each.at, each.at) for each in nodes if isinstance(each, Link))
                yield Part(name, words, "place", passage.at, passage.whole, tuple(links))

    def completions(self, source: Source, offset: int) -> Iterable[Completion]:
        return complete(source, offset, self) if self._parsed and not self._parsed.is_published else ()

    def spelt(self, symbol: Symbol, written: str) -> str:
        sigil = symbol.text[0] if symbol.sort == "variable" else ""
        return sigil + written.removeprefix(sigil)

    def check_whole(self) -> None:
        if self._parsed and self._parsed.is_published:
            raise RenameError("Twine writes this page anew each time; rename it there")
        if fault := next((each for each in self._problems if each.rule in _HIDING_RULES), None):
            raise RenameError(f"{shown_place(fault.at, None)} cannot be read as it stands; mend that first")
        if not self._parsed or not self._parsed.is_whole:
            raise RenameError("this is only a part of a story; open the folder that holds its `StoryData` passage")

    def renamed(self, symbol: Symbol, name: str) -> list[Edit]:
        assert self._parsed
        spelling, rule = _SPELLINGS[symbol.sort]
        if not spelling.fullmatch(name):
            raise RenameError(rule)
        passage = self._parsed.passages.get(symbol.text) if symbol.sort == "passage" else None
        for each in (symbol.text, name):
            if each in _ENGINES_OWN or (passage and is_special(replace(passage, name=each, tags=()))):
                raise RenameError(f"`{each}` means something to the story format")
        if at := stray_mention(self._parsed, symbol, self.spans(symbol)):
            where = shown_place(at, None)
            raise RenameError(f"`{symbol.text}` may also be meant on {where}, where storylint cannot rename it")
        return [Edit(at, _escaped(name, at, passage is not None and at == passage.at)) for at in self.spans(symbol)]

    def line_comment(self, line: Span, comment: str) -> Edit | None:
        return comment_for(line, comment, self._parsed) if self._parsed and not self._parsed.is_published else None

    def file_comment(self, source: Source, comment: str) -> Edit | None:
        parsed = self._parsed
        return comment_for_file(source, comment, parsed) if parsed and not parsed.is_published else None


def _narrowed(use: Use) -> Span | None:
    """To the name itself. None for a variable that is written in another way, as in `State.variables.gold`."""
    at = use.at
    if (start := at.text.find(use.name)) >= 0:
        return at._replace(start=at.start + start, end=at.start + start + len(use.name))
    return at if use.kind == "passage" and at.text else None


def _escaped(name: str, at: Span, is_header: bool) -> str:
    if is_header:
        return re.sub(r"[\\{}]", r"\\\g<0>", name)
    quote = at.source.text[at.start - 1]
    if quote not in "\"'" or not at.source.text.startswith(quote, at.end):
        return name
    return json.dumps(name, ensure_ascii=False)[1:-1] if quote == '"' else re.sub(r"[\\']", r"\\\g<0>", name)
