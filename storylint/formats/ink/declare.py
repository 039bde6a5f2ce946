"""Collects what a story declares, and the clashes between names that ink refuses."""

from collections.abc import Iterator

from storylint.formats.ink import syntax
from storylint.formats.ink.includes import Tree
from storylint.formats.ink.parser.expressions import RESERVED
from storylint.formats.ink.symbols import BUILT_IN_ARITY, LOCALS, Kind, Names, Scope, Symbol, Use
from storylint.formats.ink.syntax import Flow, ListItem, Node, Parameter, Word
from storylint.source.problem import Problem, Related


def declare(tree: Tree) -> tuple[Names, list[Problem]]:
    collector = _Collector(tree)
    names = collector.names
    problems = {problem.at: problem for problem in (*_clashes(names), *collector.problems)}
    return names, list(problems.values())


class _Collector:
    def __init__(self, tree: Tree) -> None:
        self.names = Names(Scope(tree.top))
        self.problems: list[Problem] = []
        self._collect(self.names.top)
        for knot in tree.knots:
            self._flow(knot, self.names.top)

    def _symbol(self, kind: Kind, name: Word, declaration: Node | Parameter | ListItem, scope: Scope) -> Symbol:
        owner = scope.symbol if kind in (Kind.STITCH, Kind.LABEL, *LOCALS) else None
        self.names.symbols.append(Symbol(kind, name.text, name.at, declaration, scope, owner))
        return self.names.symbols[-1]

    def _add(self, table: dict[str, Symbol], symbol: Symbol) -> None:
        first = table.setdefault(symbol.name, symbol)
        if first is not symbol:
            self.problems.append(_clash(symbol, first))

    def _flow(self, flow: Flow, parent: Scope) -> None:
        kind = Kind.STITCH if flow.is_stitch else Kind.FUNCTION if flow.is_function else Kind.KNOT
        symbol = self._symbol(kind, flow.name, flow, parent)
        scope = self.names.scope_of[symbol] = Scope(flow.body, parent, symbol)
        first = parent.children.setdefault(symbol.name, scope).symbol
        if first and first is not symbol and symbol.name:
            self.problems.append(_clash(symbol, first))
        for parameter in flow.parameters:
            self._add(scope.locals, self._symbol(Kind.PARAMETER, parameter.name, parameter, scope))
        self._collect(scope)
        for stitch in flow.stitches:
            self._flow(stitch, scope)

    def _collect(self, scope: Scope) -> None:
        names = self.names
        names.scopes.append(scope)
        for node in syntax.walk(scope.body):
            match node:
                case syntax.Choice(label=Word() as label) | syntax.Gather(label=Word() as label):
                    names.bindings[node] = self._symbol(Kind.LABEL, label, node, scope)
                    self._add(scope.labels, names.bindings[node])
                case syntax.Assignment(declares=True):
                    self._add(scope.locals, self._symbol(Kind.TEMPORARY, node.name, node, scope))
                case syntax.Declaration(keyword="VAR"):
                    self._add(names.variables, self._symbol(Kind.VARIABLE, node.name, node, scope))
                case syntax.Declaration():
                    self._constant(node, scope)
                case syntax.ListDeclaration():
                    self._list(node, scope)
                case syntax.External():
                    self._add(names.externals, self._symbol(Kind.EXTERNAL, node.name, node, scope))

    def _constant(self, node: syntax.Declaration, scope: Scope) -> None:
        """It may be declared again with the same value."""
        first = self.names.constants.get(node.name.text)
        if first and isinstance(first.declaration, syntax.Declaration) and _same(first.declaration.value, node.value):
            first.uses.append(Use(node.name.at, "declare"))
        else:
            self._add(self.names.constants, self._symbol(Kind.CONSTANT, node.name, node, scope))

    def _list(self, node: syntax.ListDeclaration, scope: Scope) -> None:
        owner = self._symbol(Kind.LIST, node.name, node, scope)
        self._add(self.names.variables, owner)
        if self.names.variables[owner.name] is not owner:
            return
        own: dict[str, Symbol] = {}
        for item in node.items:
            symbol = self._symbol(Kind.ITEM, item.name, item, scope)
            symbol.owner = owner
            self._add(own, symbol)
        for name, symbol in own.items():
            self.names.items.setdefault(name, []).append(symbol)


def _same(one: syntax.Expression, other: syntax.Expression) -> bool:
    match one, other:
        case syntax.Number(value=left), syntax.Number(value=right):
            return left == right
        case syntax.String() as first, syntax.String() as second:
            return first.plain == second.plain
        case syntax.DivertValue(path=here), syntax.DivertValue(path=there):
            return syntax.dotted(here) == syntax.dotted(there)
    return False


def _clashes(names: Names) -> Iterator[Problem]:
    for symbol in names.symbols:
        if symbol.kind is Kind.EXTERNAL or not symbol.name:
            continue
        if symbol.name in RESERVED or (symbol.name in BUILT_IN_ARITY and symbol.name != "LIST_RANGE"):
            what = "a word of ink's own" if symbol.name in RESERVED else "one of ink's functions"
            yield Problem("name-clash", f"`{symbol.name}` is {what}, and cannot name a {symbol.kind}", symbol.at)
        elif rival := next((rival for rival in _rivals(symbol, names) if rival and rival is not symbol), None):
            yield _clash(symbol, rival)


def _rivals(symbol: Symbol, names: Names) -> Iterator[Symbol | None]:
    """What it must not share its name with. Of two kinds that clash, the more local is the one at fault."""
    name, kind, scope = symbol.name, symbol.kind, symbol.scope
    if kind in (Kind.KNOT, Kind.FUNCTION):
        return
    knot = names.top.children[name].symbol if name in names.top.children else None
    if knot and knot.kind is not Kind.STITCH:
        yield knot
    variable = names.variables.get(name)
    if variable and (variable.kind is Kind.LIST or kind in (Kind.STITCH, Kind.LABEL, *LOCALS)):
        yield variable
    if kind is not Kind.ITEM:
        yield from names.items.get(name, ())
    if kind is Kind.LABEL:
        for outer in scope.outwards():
            yield outer.symbol if outer.symbol and outer.symbol.name == name else outer.member(name)
    elif kind in LOCALS:
        place = scope.place(name)
        yield None if kind is Kind.PARAMETER and place is scope.symbol else place


def _clash(symbol: Symbol, first: Symbol) -> Problem:
    help = "rename one of them"
    if symbol.kind is not first.kind:
        message = f"the {symbol.kind} `{symbol.name}` has the same name as a {first.kind}"
    elif symbol.kind is Kind.CONSTANT:
        message = f"the constant `{symbol.name}` already has another value"
    else:
        message = f"the {symbol.kind} `{symbol.name}` is declared twice"
        if symbol.kind in (Kind.VARIABLE, Kind.TEMPORARY):
            help = f"to give it a new value, write `~ {symbol.name} = ...`"
    return Problem("name-clash", message, symbol.at, help, (Related(first.at, f"the {first.kind} `{first.name}`"),))
