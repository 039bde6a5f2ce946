"""The names that a story declares, where each is used, and ink's rules for looking one up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from storylint.formats.ink.syntax import Flow, ListItem, Node, Parameter, Path, Weave
from storylint.source.text import Span

BUILT_IN_ARITY = {
    **dict.fromkeys(("CHOICE_COUNT", "TURNS"), 0),
    **dict.fromkeys(("TURNS_SINCE", "READ_COUNT", "SEED_RANDOM", "FLOOR", "CEILING", "INT", "FLOAT", "_"), 1),
    **{f"LIST_{name}": 1 for name in ("MIN", "MAX", "ALL", "COUNT", "VALUE", "INVERT", "RANDOM")},
    **dict.fromkeys(("RANDOM", "MIN", "MAX", "POW"), 2),
    "LIST_RANGE": 3,
}
STOPS = ("END", "DONE")


class Kind(StrEnum):
    KNOT = "knot"
    STITCH = "stitch"
    FUNCTION = "function"
    LABEL = "label"
    VARIABLE = "variable"
    CONSTANT = "constant"
    TEMPORARY = "temporary variable"
    PARAMETER = "parameter"
    LIST = "list"
    ITEM = "list item"
    EXTERNAL = "external function"


PLACES = frozenset({Kind.KNOT, Kind.STITCH, Kind.FUNCTION, Kind.LABEL})
LOCALS = frozenset({Kind.TEMPORARY, Kind.PARAMETER})
Role = Literal["read", "write", "update", "reference", "divert", "call", "value", "qualifier", "declare"]
"""`update` is `+=` or `++`; `reference` is an argument to a `ref` parameter; `value` is `-> place` in an expression."""


class Use(NamedTuple):
    at: Span
    role: Role


@dataclass(eq=False)
class Symbol:
    kind: Kind
    name: str
    at: Span
    """Its name, where it is declared."""
    declaration: Node | Parameter | ListItem
    scope: Scope
    """Where the declaration stands."""
    owner: Symbol | None = None
    """The list of an item; the knot or stitch of a stitch, label or local."""
    uses: list[Use] = field(default_factory=list)

    @property
    def full_name(self) -> str:
        return f"{self.owner.full_name}.{self.name}" if self.owner else self.name

    @property
    def parameters(self) -> list[Parameter]:
        return self.declaration.parameters if isinstance(self.declaration, Flow) else []


@dataclass(eq=False)
class Scope:
    """The top level, a knot or a stitch."""

    body: Weave
    parent: Scope | None = None
    symbol: Symbol | None = None
    children: dict[str, Scope] = field(default_factory=dict)
    labels: dict[str, Symbol] = field(default_factory=dict)
    locals: dict[str, Symbol] = field(default_factory=dict)

    def outwards(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def member(self, name: str) -> Symbol | None:
        """A label, stitch or knot directly within it."""
        return self.labels.get(name) or (self.children[name].symbol if name in self.children else None)

    def stitch_label(self, name: str) -> Symbol | None:
        """A knot sees the labels of all its stitches."""
        stitches = self.children.values() if self.parent else ()
        return next((stitch.labels[name] for stitch in stitches if name in stitch.labels), None)

    def place(self, name: str) -> Symbol | None:
        if name in self.labels:
            return self.labels[name]
        for scope in self.outwards():
            if scope.symbol and scope.symbol.name == name:
                return scope.symbol
            if found := scope.member(name) or scope.stitch_label(name):
                return found
        return None


@dataclass(eq=False)
class Names:
    top: Scope
    scopes: list[Scope] = field(default_factory=list)
    """In the order in which ink compiles them."""
    symbols: list[Symbol] = field(default_factory=list)
    variables: dict[str, Symbol] = field(default_factory=dict)
    """Each `VAR` and `LIST`."""
    constants: dict[str, Symbol] = field(default_factory=dict)
    externals: dict[str, Symbol] = field(default_factory=dict)
    items: dict[str, list[Symbol]] = field(default_factory=dict)
    """By their own name, which several lists may use."""
    scope_of: dict[Symbol, Scope] = field(default_factory=dict)
    """The scope that a knot, stitch or function opens."""
    bindings: dict[Node, Symbol] = field(default_factory=dict)
    """What each name, divert, call and assignment refers to, and what each labelled choice or gather declares."""

    def variable(self, name: str, scope: Scope) -> Symbol | None:
        """A temporary of the top level can be named anywhere."""
        return scope.locals.get(name) or self.variables.get(name) or self.top.locals.get(name)

    def scope_at(self, place: Symbol) -> Scope:
        """The scope in which flow is once it has come to the place."""
        return place.scope if place.kind is Kind.LABEL else self.scope_of[place]

    def places(self, path: Path, scope: Scope) -> list[Symbol]:
        """What each part of a path names, as far as there is such a place."""
        found: list[Symbol] = []
        for word in path:
            if not found:
                symbol = scope.place(word.text)
            elif inner := self.scope_of.get(found[-1]):
                symbol = inner.children[word.text].symbol if word.text in inner.children else None
                symbol = symbol or inner.labels.get(word.text) or inner.stitch_label(word.text)
            else:
                symbol = None
            if not symbol:
                break
            found.append(symbol)
        return found

    def list_items(self, path: Path) -> list[Symbol]:
        """The items that `item` or `list.item` could mean."""
        items = self.items.get(path[-1].text, []) if len(path) <= 2 else []
        return [item for item in items if len(path) == 1 or (item.owner and item.owner.name == path[0].text)]

    def visible_places(self, scope: Scope) -> Iterator[Symbol]:
        """Those that one word names from here."""
        for outer in scope.outwards():
            yield from outer.labels.values()
            for child in outer.children.values():
                yield from filter(None, (child.symbol, *(child.labels.values() if outer.parent else ())))

    def visible_values(self, scope: Scope) -> Iterator[Symbol]:
        for table in (scope.locals, self.variables, self.constants):
            yield from table.values()
        for items in self.items.values():
            yield from items
