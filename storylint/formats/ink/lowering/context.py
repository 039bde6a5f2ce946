"""What the whole lowering of one story shares: its variables, its places, and the copies of its knots."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from storylint.formats.ink import syntax
from storylint.formats.ink.lowering.inference import Inference
from storylint.formats.ink.lowering.reach import Reach
from storylint.formats.ink.runtime.lists import EMPTY, Emptied
from storylint.formats.ink.runtime.operators import Target
from storylint.formats.ink.runtime.text import single
from storylint.formats.ink.symbols import LOCALS, Kind, Names, Scope, Symbol
from storylint.formats.ink.words import TOP
from storylint.program.blocks import TEXT, Block, Branch, Choice, Fail, Failure, Place
from storylint.program.builder import Builder
from storylint.program.expressions import Doubt, Expression, Variable
from storylint.program.values import Value
from storylint.source.limits import too_large
from storylint.source.text import Span

_MOST_BLOCKS = 400_000


@dataclass(eq=False)
class Frame:
    """One copy of a scope. There is a copy for each set of `ref` arguments, and one for each inlined call."""

    scope: Scope
    start: Block
    bound: Mapping[Symbol, Expression] = field(default_factory=dict)
    """What stands for a parameter: the caller's variable, or a constant."""
    sink: Variable = TEXT
    """Where its text goes. Strings and the text of choices have their own, so that other text steers nothing."""
    labels: dict[Symbol, Block] = field(default_factory=dict)
    scratch: list[Variable] = field(default_factory=list)
    inlined: Inlined | None = None

    @property
    def is_function(self) -> bool:
        return self.scope.symbol is not None and self.scope.symbol.kind is Kind.FUNCTION


class Inlined(NamedTuple):
    result: Variable
    after: Block


class StoryContext:
    def __init__(self, names: Names, host_variables: Mapping[Symbol, Doubt]) -> None:
        self.names = names
        self.inference = Inference(names, host_variables)
        self.reach = Reach(names, self.inference)
        self.builder = Builder()
        self.places: dict[Scope, Place] = {
            scope: Place(scope.symbol.full_name, scope.symbol.at) if scope.symbol else Place(TOP, _top_of(scope))
            for scope in names.scopes
            if not (scope.symbol and scope.symbol.kind is Kind.FUNCTION)
        }
        self.variables: dict[Symbol, Variable] = {}
        self.lasting: dict[Hashable, Variable] = {}
        """Counts and the like, which keep their values from turn to turn."""
        self.frames: dict[Hashable, Frame] = {}
        self.pending: list[Frame] = []
        self.lowered_scopes: set[Scope] = set()
        self._by_name: dict[str, Variable] = {}
        self._hidden: dict[Hashable, Variable] = {}
        self._failures: dict[tuple[str, Span], Failure] = {}
        self.choices: dict[syntax.Choice, Choice] = {}
        self.texts: dict[syntax.Node, Place] = {}
        self.host_doubts: dict[Expression, Doubt] = {
            self.variable(each): doubt for each, doubt in host_variables.items()
        }
        self.external_doubts: dict[Symbol, Doubt] = {}
        self.frame = self.frame_of(names.top)

    def frame_of(
        self, scope: Scope, references: Mapping[Symbol, Variable] | None = None, sink: Variable = TEXT
    ) -> Frame:
        key = scope, tuple((references or {}).values()), sink
        if key not in self.frames:
            at = scope.symbol.at if scope.symbol else None
            if len(self.builder.blocks) > _MOST_BLOCKS and at:
                raise too_large("this story is too large to play through", at, "pass fewer variables by `ref`")
            self.frames[key] = Frame(scope, self.builder.block(at), references or {}, sink)
            self.pending.append(self.frames[key])
        return self.frames[key]

    def label_block(self, frame: Frame, label: Symbol) -> Block:
        if label not in frame.labels:
            frame.labels[label] = self.builder.block(label.at)
        return frame.labels[label]

    def variable(self, symbol: Symbol) -> Variable:
        """A divert keeps the temporaries of the knot that it leaves, so knots share theirs by name."""
        if symbol not in self.variables:
            variable = Variable(symbol.name, self._initial(symbol), symbol.at)
            if symbol.kind in LOCALS and symbol.scope in self.places:
                variable = self._by_name.setdefault(symbol.name, variable)
            self.variables[symbol] = variable
        return self.variables[symbol]

    def locals(self) -> list[Variable]:
        """Those of the current frame."""
        return [self.variable(symbol) for symbol in self.frame.scope.locals.values() if symbol not in self.frame.bound]

    def hidden(self, name: str, owner: Hashable = None, initial: Value = None) -> Variable:
        if (name, owner) not in self._hidden:
            self._hidden[name, owner] = Variable(name, initial, hidden=True)
        return self._hidden[name, owner]

    def counter(self, name: str, owner: Hashable = None, initial: Value = 0) -> Variable:
        return self.lasting.setdefault((name, owner), self.hidden(name, owner, initial))

    def visits(self, place: Symbol) -> Variable:
        return self.counter(place.full_name, place)

    def turns_since(self, place: Symbol) -> Variable:
        return self.counter(f"TURNS_SINCE(-> {place.full_name})", place, -1)

    def scratch(self, initial: Value = None) -> Variable:
        self.frame.scratch.append(Variable("scratch", initial, hidden=True))
        return self.frame.scratch[-1]

    def failing(self, message: str, at: Span, help: str | None = None) -> Block:
        """A block that stops the story with this error."""
        block = self.builder.block()
        block.exit = Fail(self._failures.setdefault((message, at), Failure(message, at, help)))
        return block

    def fail_if(self, test: Expression, message: str, at: Span, help: str | None = None) -> None:
        after = self.builder.block()
        self.builder.leave(Branch(test, self.failing(message, at, help), after), after)

    def constant(self, node: syntax.Node) -> Value:
        """The value of a literal, list item or constant."""
        symbol = self.names.bindings.get(node)
        match node:
            case syntax.Number():
                return single(node.value) if isinstance(node.value, float) else node.value
            case syntax.String():
                return node.plain
            case syntax.ListLiteral():
                return EMPTY.union(*map(self.constant, node.items))
            case syntax.DivertValue():
                return Target(symbol.full_name if symbol else "")
        assert symbol
        return self.value_of(symbol)

    def value_of(self, symbol: Symbol) -> Value:
        """Of a list item or a constant."""
        if isinstance(symbol.declaration, syntax.Declaration):
            return self.constant(symbol.declaration.value)
        assert symbol.owner
        return frozenset(item for item in self.inference.origins[symbol.owner].items if item.name == symbol.name)

    def _initial(self, symbol: Symbol) -> Value:
        match symbol.declaration:
            case syntax.Declaration(value=value):
                return self.constant(value)
            case syntax.ListDeclaration(items=declared):
                origin = self.inference.origins[symbol]
                items = frozenset(item for item, each in zip(origin.items, declared, strict=True) if each.is_present)
                return Emptied(frozenset({origin})) if not items and symbol in self.inference.remembering else items
        return 0


def _top_of(scope: Scope) -> Span:
    return scope.body.at.source.line_span(1)
