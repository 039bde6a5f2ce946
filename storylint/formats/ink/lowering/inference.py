"""Flow-insensitive type inference, which also tells where a divert variable can point.

A type is represented by a sample value, so that the result of an operator is found by running it.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from storylint.formats.ink import syntax
from storylint.formats.ink.runtime.lists import EMPTY, Item, Origin
from storylint.formats.ink.runtime.operators import OperandError, Target, evaluate
from storylint.formats.ink.symbols import BUILT_IN_ARITY, PLACES, Kind, Names, Scope, Symbol
from storylint.formats.ink.syntax import Call, Divert, Node
from storylint.program.values import UNKNOWN, Value

Types = frozenset[object]
"""Of `int`, `bool`, `float`, `str`, `frozenset` and None; origins of lists; places; UNKNOWN for the host's values."""

_SAMPLES: dict[object, Value] = {int: 1, bool: True, float: 1.0, str: "a", frozenset: EMPTY, None: None}
_GIVE_NUMBERS = ("CHOICE_COUNT", "TURNS", "TURNS_SINCE", "READ_COUNT", "RANDOM")
_NONE: Types = frozenset()


def operator_of(node: syntax.Unary | syntax.Binary | syntax.Assignment | Call) -> str:
    """The name under which the runtime knows it. `!?` is the negation of `?`."""
    if isinstance(node, Call):
        return node.path[0].text
    return "_" if isinstance(node, syntax.Unary) and node.operator == "-" else node.operator.replace("!?", "?")


def outcomes(name: str, *operands: Types) -> tuple[Types, bool]:
    """The types that an operator gives, and whether it refuses some of the operands."""
    found: set[object] = {UNKNOWN} if any(UNKNOWN in types for types in operands) else set()
    may_refuse = False
    for values in product(*map(_samples, operands)):
        try:
            found.add(type(evaluate(name, *values)))
        except OperandError:
            may_refuse = True
    if frozenset in found:
        found.update(each for types in operands for each in types if isinstance(each, Origin))
    return frozenset(found), may_refuse


def _samples(types: Types) -> list[Value]:
    samples = [_SAMPLES[each] for each in types if each in _SAMPLES]
    return [*samples, Target("")] if any(isinstance(each, Symbol) for each in types) else samples


class Inference:
    def __init__(self, names: Names, host_variables: Iterable[Symbol]) -> None:
        self._names = names
        self.origins = {symbol: _origin(symbol) for symbol in names.symbols if symbol.kind is Kind.LIST}
        self._types: dict[Node | Symbol, Types] = defaultdict(frozenset)
        """Those of a function are what it returns."""
        self._sources: dict[Symbol, set[Node | Symbol]] = defaultdict(set)
        self._nodes = [
            (node, scope)
            for scope in names.scopes
            for node in reversed(list(syntax.walk(scope.body)))
            if isinstance(node, syntax.Expression | syntax.Declaration | syntax.Return | Divert)
        ]
        for symbol, origin in self.origins.items():
            self._types[symbol] = frozenset({frozenset, origin})
        for symbol, scope in names.scope_of.items():
            if symbol.kind is Kind.FUNCTION and not _always_returns(scope.body):
                self._types[symbol] = frozenset({None})
        for symbol in host_variables:
            self._types[symbol] |= {UNKNOWN}
        self._has_changed = True
        while self._has_changed:
            self._has_changed = False
            for node, scope in self._nodes:
                self._visit(node, scope)
        self.remembering = self._remembering()
        """The variables and functions whose empty lists may be asked for their origins."""

    def types(self, subject: Node | Symbol) -> Types:
        return self._types.get(subject, _NONE)

    def targets(self, subject: Node | Symbol) -> list[Symbol]:
        """The places that it may hold. One that the host sets may hold any that the story ever makes a value of."""
        types = self.types(subject)
        if UNKNOWN in types:
            types = _NONE.union(*self._types.values())
        return sorted((each for each in types if isinstance(each, Symbol)), key=lambda symbol: symbol.full_name)

    def callees(self, node: Call | Divert) -> list[Symbol]:
        symbol = self._names.bindings.get(node)
        if symbol is None or symbol.kind is Kind.LIST:
            return []
        if symbol.kind is Kind.EXTERNAL:
            stand_in = self._names.top.member(symbol.name)
            return [stand_in] if stand_in and stand_in.kind is Kind.FUNCTION else []
        return [symbol] if symbol.kind in PLACES else self.targets(symbol)

    def sole_origin(self, node: Node) -> Origin | None:
        """The `LIST` that it names, if that never holds the items of another."""
        symbol = self._names.bindings.get(node) if isinstance(node, syntax.Name) else None
        origin = self.origins.get(symbol) if symbol else None
        return origin if self.types(node) - {UNKNOWN} == {frozenset, origin} else None

    def _add(self, subject: Node | Symbol, types: Iterable[object]) -> None:
        if not self._types[subject].issuperset(types):
            self._types[subject] = self._types[subject].union(types)
            self._has_changed = True

    def _flow(self, source: Node | Symbol, symbol: Symbol) -> None:
        self._sources[symbol].add(source)
        self._add(symbol, self.types(source))

    def _visit(self, node: Node, scope: Scope) -> None:
        symbol = self._names.bindings.get(node)
        match node:
            case syntax.Number():
                self._add(node, {type(node.value)})
            case syntax.String():
                self._add(node, {str})
            case syntax.Name() if symbol and symbol.kind is Kind.ITEM and symbol.owner:
                self._add(node, {frozenset, self.origins[symbol.owner]})
            case syntax.Name() if symbol:
                self._add(node, {int} if symbol.kind in PLACES else self.types(symbol))
            case syntax.ListLiteral():
                self._add(node, {frozenset, *(each for item in node.items for each in self.types(item))})
            case syntax.DivertValue() if symbol:
                self._add(node, {symbol})
            case syntax.Unary() | syntax.Binary():
                self._add(node, outcomes(operator_of(node), *map(self.types, syntax.children(node)))[0])
            case syntax.Assignment(operator="=") if symbol:
                self._flow(node.value, symbol)
            case syntax.Assignment() if symbol:
                self._add(symbol, outcomes(node.operator, self.types(symbol), self.types(node.value))[0])
            case syntax.Declaration():
                table = self._names.variables if node.keyword == "VAR" else self._names.constants
                self._flow(node.value, table[node.name.text])
            case syntax.Return() if scope.symbol and node.value:
                self._flow(node.value, scope.symbol)
            case syntax.Return() if scope.symbol:
                self._add(scope.symbol, {None})
            case Call() if node.path[0].text in BUILT_IN_ARITY:
                self._add(node, self._built_in(node))
            case Call() if symbol in self.origins:
                self._add(node, {frozenset, self.origins[symbol]})
            case Call() | Divert():
                self._call(node, symbol)

    def _built_in(self, node: Call) -> Types:
        name = node.path[0].text
        if name in _GIVE_NUMBERS or name == "SEED_RANDOM":
            return frozenset({int if name in _GIVE_NUMBERS else None})
        return outcomes("LIST_MIN" if name == "LIST_RANDOM" else name, *map(self.types, node.arguments))[0]

    def _call(self, node: Call | Divert, symbol: Symbol | None) -> None:
        if symbol and symbol.kind is Kind.EXTERNAL:
            self._add(node, {UNKNOWN})
        for callee in self.callees(node):
            self._add(node, self.types(callee))
            for parameter, argument in zip(callee.parameters, node.arguments, strict=False):
                local = self._names.scope_of[callee].locals[parameter.name.text]
                self._flow(argument, local)
                if parameter.is_reference and (passed := self._names.bindings.get(argument)):
                    self._flow(local, passed)

    def _remembering(self) -> set[Symbol]:
        pending: list[Node | Symbol] = [
            node.arguments[0]
            for node, _ in self._nodes
            if isinstance(node, Call) and node.path[0].text in ("LIST_ALL", "LIST_INVERT")
            if not self.sole_origin(node.arguments[0])
        ]
        found: set[Symbol] = set()
        while pending:
            source = pending.pop()
            if isinstance(source, Symbol):
                pending += () if source in found else self._sources[source]
                found.add(source)
            elif isinstance(source, syntax.Binary) and source.operator in ("+", "-"):
                pending.append(source.left)
            elif isinstance(source, Call):
                pending += source.arguments[:1] if source.path[0].text == "LIST_RANGE" else self.callees(source)
            elif isinstance(source, syntax.Name) and source in self._names.bindings:
                pending.append(self._names.bindings[source])
        return found


def _origin(symbol: Symbol) -> Origin:
    assert isinstance(symbol.declaration, syntax.ListDeclaration)
    origin = Origin(symbol.name)
    origin.items += [Item(item.value, symbol.name, item.name.text, origin) for item in symbol.declaration.items]
    return origin


def _always_returns(weave: syntax.Weave) -> bool:
    return any(
        isinstance(item, syntax.Return)
        or (
            isinstance(item, syntax.Conditional)
            and item.branches[-1].is_else
            and all(_always_returns(branch.body) for branch in item.branches)
        )
        for item in weave.items
    )
