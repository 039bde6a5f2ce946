"""What an editor is told of an ink story."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from storylint.formats.ink import symbols as ink
from storylint.formats.ink import syntax
from storylint.formats.ink.game import read_game
from storylint.formats.ink.parser.scanner import IDENTIFIER
from storylint.formats.ink.story import InkStory
from storylint.formats.ink.symbols import BUILT_IN_ARITY, PLACES, STOPS, Kind, Names, Scope
from storylint.formats.symbols import (
    Category,
    Completion,
    Description,
    Part,
    RenameError,
    Role,
    Symbol,
    SymbolTable,
    shown_place,
)
from storylint.model.fault import Edit
from storylint.source.files import Files
from storylint.source.text import Source, Span

_MISSING = "knot, stitch or label"
_ROLES: dict[ink.Role, Role] = {"write": "gives", "update": "gives", "reference": "gives", "declare": "declares"}
_CATEGORIES: dict[Kind, Category] = {
    **dict.fromkeys((Kind.KNOT, Kind.STITCH), "place"),
    **dict.fromkeys((Kind.FUNCTION, Kind.EXTERNAL), "function"),
    **dict.fromkeys((Kind.CONSTANT, Kind.ITEM), "value"),
    Kind.LABEL: "choice",
}
_USED: Mapping[Role, str] = {"declares": "Declared", "uses": "Used"}
_HEADING = re.compile(r"(?m)^[ \t]*(?P<marks>=+)[ \t]*(?:function[ \t]+)?(?P<name>\w+)")
_PATH = re.compile(r"(?P<arrow>(?:->|<-)[ \t]*)?(?<![\w.])(?P<qualifiers>(?:\w+\.)*)(?P<typed>\w*)\Z")
_IN_LOGIC = re.compile(r"^[ \t]*(?:~|(?:VAR|CONST)\b.*=)|\{[^{}:|]*\Z")
_REST_OF_WORD = re.compile(r"\w*")
_LONGEST_LINE = 2_000


class InkSymbols(SymbolTable):
    def __init__(self, story: InkStory) -> None:
        super().__init__()
        self._story = story
        self._declared: dict[Symbol, ink.Symbol] = {}
        if not (compiled := story.compiled):
            return
        # A function that stands in for an external one is the same name to the writer.
        for each in sorted(compiled.names.symbols, key=lambda each: each.kind is not Kind.EXTERNAL):
            sort = Kind.FUNCTION if each.kind is Kind.EXTERNAL else each.kind
            symbol = Symbol(sort, each.name, each.owner and each.owner.full_name)
            self._declared.setdefault(symbol, each)
            self.add(symbol, each.at, "declares")
            for use in each.uses:
                self.add(symbol, use.at, _ROLES.get(use.role, "uses"))
        for at in compiled.resolution.broken_diverts:
            self.add(Symbol(_MISSING, at.text), at, "uses")

    def describe(self, symbol: Symbol) -> Description:
        if not (found := self._declared.get(symbol)):
            return Description(_MISSING, symbol.text, goal=(symbol.text,), verbs={})
        if found.kind in (Kind.KNOT, Kind.STITCH):
            return Description(found.kind, found.full_name, goal=(found.full_name,), verbs={})
        if isinstance(found.declaration, syntax.Choice) and found.owner:
            return Description(found.kind, found.full_name, goal=(found.owner.full_name, found.name), verbs=_USED)
        if found.kind in _CATEGORIES:
            return Description(found.kind, found.full_name, verbs=_USED)
        return Description(found.kind, found.name)

    def parts(self, path: Path) -> list[Part]:
        files = self._story.compiled.tree.files if self._story.compiled else ()
        file = next((each for each in files if each.source.path == path), None)
        return list(_flows(file.knots, len(file.source.text))) if file else []

    def completions(self, source: Source, offset: int) -> list[Completion]:
        before = source.text[source.line_span(source.position(offset)[0]).start : offset]
        if not self._story.compiled or len(before) > _LONGEST_LINE or "//" in before:
            return []
        found, rest = _PATH.search(before), _REST_OF_WORD.match(source.text, offset)
        if not found or not rest or not (found["arrow"] or _IN_LOGIC.search(before)):
            return []
        at, names = source.span(offset - len(found["typed"]), rest.end()), self._story.compiled.names
        scope = _scope_at(source, offset, names)
        own: Iterable[str] = ()
        if found["qualifiers"]:
            seen = list(_members([syntax.Word(each, at) for each in found["qualifiers"].split(".")[:-1]], scope, names))
        elif found["arrow"]:
            seen, own = [each for each in names.visible_places(scope) if each.kind is not Kind.FUNCTION], STOPS
            seen += (scope.locals[each.name.text] for each in _parameters(scope) if each.is_divert)
        else:
            seen = [*names.visible_values(scope), *names.externals.values(), *names.visible_places(scope)]
            own = (each for each in BUILT_IN_ARITY if each.isupper())
        offered = {
            each.name: Completion(each.name, each.kind, _CATEGORIES.get(each.kind, "variable"), at, each.name)
            for each in seen
        }
        return [*offered.values(), *(Completion(word, "built in", "function", at, word) for word in own)]

    def check_whole(self) -> None:
        compiled = self._story.compiled
        if broken := next((each for each in self._story.problems if each.rule == "syntax-error"), None):
            raise RenameError(f"{shown_place(broken.at, None)} cannot be read as it stands; mend that first")
        if not compiled or not compiled.tree.is_whole:
            raise RenameError("a file of this story is missing or cannot be read; mend that first")

    def renamed(self, symbol: Symbol, name: str) -> Iterable[Edit]:
        if not IDENTIFIER.fullmatch(name):
            raise RenameError("a name in ink is made of letters, digits and `_`")
        if not (found := self._declared.get(symbol)):
            raise RenameError(f"there is no {_MISSING} `{symbol.text}` to rename")
        if found.kind is Kind.EXTERNAL:
            raise RenameError(f"the game supplies `{symbol.text}` under that name")
        if found.kind not in ink.LOCALS and (at := self._in_the_game(found)):
            raise RenameError(f"the game's code names `{symbol.text}` too, on {shown_place(at, None)}")
        return super().renamed(symbol, name)

    def _in_the_game(self, symbol: ink.Symbol) -> Span | None:
        """A call that enters the place, or one within it, or that calls the function or sets the variable."""
        path = self._story.path
        game = read_game(Files(), self._story.project or path.parent, path.parent)
        calls = (*game.enters.items(), *game.calls.items()) if symbol.kind in PLACES else game.sets.items()
        return next((at for name, at in calls if f"{name}.".startswith(f"{symbol.full_name}.")), None)


def _flows(flows: list[syntax.Flow], end: int) -> Iterator[Part]:
    """Each reaches as far as the next."""
    for flow, stop in zip(flows, [*(each.at.start for each in flows[1:]), end], strict=False):
        nodes = list(syntax.walk(flow.body))
        labels = (
            Part(node.label.text, None, "choice", node.label.at, node.label.at)
            for node in nodes
            if isinstance(node, syntax.Choice | syntax.Gather) and node.label
        )
        opening = next((node.text.strip() for node in nodes if isinstance(node, syntax.Text) and node.text.strip()), "")
        extent, category = flow.at.source.span(flow.at.start, stop), _CATEGORIES[Kind.FUNCTION]
        inner = (*labels, *_flows(flow.stitches, stop))
        yield Part(flow.name.text, opening, category if flow.is_function else "place", flow.name.at, extent, inner)


def _scope_at(source: Source, offset: int, names: Names) -> Scope:
    knot = scope = names.top
    for heading in _HEADING.finditer(source.text, 0, offset):
        if len(heading["marks"]) > 1:
            knot = scope = names.top.children.get(heading["name"], names.top)
        else:
            scope = knot.children.get(heading["name"], knot)
    return scope


def _members(path: list[syntax.Word], scope: Scope, names: Names) -> Iterator[ink.Symbol]:
    """What may follow the path and a dot: the stitches and labels of a place, or the items of a list."""
    places = names.places(tuple(path), scope)
    if len(places) == len(path) and (inner := names.scope_of.get(places[-1])):
        yield from (child.symbol for child in inner.children.values() if child.symbol)
        yield from inner.labels.values()
    elif len(path) == 1 and (owner := names.variables.get(path[0].text)):
        yield from (item for items in names.items.values() for item in items if item.owner is owner)


def _parameters(scope: Scope) -> list[syntax.Parameter]:
    return scope.symbol.parameters if scope.symbol else []
