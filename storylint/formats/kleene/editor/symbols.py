"""A scenario's table of symbols."""

import contextlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from storylint.formats.comments import above, at_the_top
from storylint.formats.kleene.editor.completion import complete
from storylint.formats.kleene.editor.mentions import PLACE, mentions_in, not_understood
from storylint.formats.kleene.editor.quoting import as_yaml
from storylint.formats.symbols import Completion, Description, Part, RenameError, Role, Symbol, SymbolTable
from storylint.model.fault import Edit
from storylint.model.scenario import Scenario
from storylint.source.problem import UnreadableError
from storylint.source.text import Source, Span
from storylint.source.tree import Value, scalars_in
from storylint.source.yaml import parse_yaml

_CHANGED: Mapping[Role, str] = {"declares": "Declared", "gives": "Changed", "uses": "Tested"}
_VERBS: dict[str, Mapping[Role, str]] = {
    "flag": {"declares": "Declared", "gives": "Set", "takes": "Cleared", "uses": "Tested"},
    "item": {"declares": "Declared", "gives": "Gained", "takes": "Lost", "uses": "Tested"},
    "event": {"declares": "Scheduled", "gives": "Triggered", "takes": "Cancelled", "uses": "Tested"},
    "trait": _CHANGED,
    "character": _CHANGED,
}


class ScenarioSymbols(SymbolTable):
    def __init__(self, scenario: Scenario | None) -> None:
        super().__init__()
        self._scenario = scenario
        self.title = scenario.name if scenario else ""
        for mention in mentions_in(scenario) if scenario else ():
            self.add(*mention)

    def describe(self, symbol: Symbol) -> Description:
        if symbol.sort != PLACE:
            return Description(symbol.sort, symbol.text, verbs=_VERBS[symbol.sort])
        if not self._scenario or not (place := self._scenario.place(symbol.text)):
            return Description("node or ending", symbol.text, goal=(symbol.text,), verbs={})
        noun = "ending" if symbol.text in self._scenario.endings else "node"
        return Description(noun, symbol.text, place.title, goal=(symbol.text,), verbs={})

    def parts(self, path: Path) -> Iterator[Part]:
        if not self._scenario or self._scenario.span.path != path:
            return
        for node in self._scenario.nodes.values():
            # What an alias repeats is written elsewhere.
            own = (each for each in node.options if not each.automatic and each.span.start > node.span.start)
            options = tuple(Part(each.id, each.text, "choice", each.span, each.span) for each in own)
            yield Part(node.id, node.title, "place", node.span, node.extent, options)
        for ending in self._scenario.endings.values():
            detail = f"{ending.type} ending" if ending.type else "ending"
            yield Part(ending.id, detail, "ending", ending.span, ending.extent)

    def completions(self, source: Source, offset: int) -> list[Completion]:
        return complete(source, offset, self, follows_schema=not self._scenario or self._scenario.has_conditions)

    def check_whole(self) -> None:
        if not self._scenario:
            raise RenameError("this file cannot be read as it stands; mend that first")

    def renamed(self, symbol: Symbol, name: str) -> list[Edit]:
        for block in not_understood(self._scenario) if self._scenario and symbol.sort != PLACE else ():
            if symbol.text in block.names:
                raise RenameError(
                    f"`{symbol.text}` is also in the block on line {block.span.line}, which cannot be read; "
                    "mend that first"
                )
        return [_rewritten(span, name) for span in self.spans(symbol)]

    def line_comment(self, line: Span, comment: str) -> Edit | None:
        """Inside a value of several lines, a comment would become part of the story's text."""
        if not self._scenario:
            return None
        first = line.end - len(line.text.lstrip())
        values = (each.span for each in scalars_in(_around(line, self._scenario)))
        return None if any(each.start < line.start and first < each.end for each in values) else above(line, comment)

    def file_comment(self, source: Source, comment: str) -> Edit:
        return at_the_top(source, comment)


def _rewritten(span: Span, name: str) -> Edit:
    text = span.source.text
    if span.start and text[span.start - 1] in "\"'" and text.startswith(text[span.start - 1], span.end):
        span = span.source.span(span.start - 1, span.end + 1)
    return Edit(span, as_yaml(name, span.text[0] if span.text.startswith(('"', "'")) else ""))


def _around(line: Span, scenario: Scenario) -> Value:
    """The node that holds the line, if it can be parsed alone: an editor asks at every move of the cursor."""
    for node in scenario.nodes.values():
        if node.span.start <= line.end and line.start < node.extent.end:
            with contextlib.suppress(UnreadableError):
                return parse_yaml(line.source, line.source.line_span(node.span.line).start, node.extent.end).root
    return _whole(line.source)


@lru_cache(maxsize=1)
def _whole(source: Source) -> Value:
    return parse_yaml(source).root
