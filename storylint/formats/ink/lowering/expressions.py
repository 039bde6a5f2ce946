"""Lowers expressions. What has an effect is emitted as statements, in ink's order, and leaves a pure expression."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from storylint.formats.ink import syntax
from storylint.formats.ink.lowering.context import StoryContext
from storylint.formats.ink.lowering.inference import Types, operator_of, outcomes
from storylint.formats.ink.runtime import lists
from storylint.formats.ink.runtime.operators import Target, operation, refusal
from storylint.formats.ink.symbols import BUILT_IN_ARITY, PLACES, Kind, Symbol
from storylint.formats.ink.syntax import Call, Node
from storylint.program.blocks import Draw, Luck, Switch
from storylint.program.expressions import (
    AllOf,
    AnyOf,
    Apply,
    Const,
    Expression,
    Meaning,
    Not,
    Operation,
    Unknown,
    Variable,
    Written,
)
from storylint.program.values import UNKNOWN
from storylint.source.text import Span

_ON_NUMBERS: dict[str, Meaning] = {
    "+": "+",
    "-": "-",
    "*": "*",
    "%": "%",
    "MIN": "min",
    "MAX": "max",
    "==": "==",
    "!=": "!=",
    "<": "<",
    "<=": "<=",
    ">": ">",
    ">=": ">=",
}
_ON_LISTS: dict[str, Meaning] = {"+": "union", "-": "difference"}
_MAY_WRAP = 2**16
"""A factor above this is taken for a hash, which counts on overflow."""
_SPILL_EVERY = 10
"""An expression nested deeper than this goes through a scratch variable, so that none overflows the stack."""
_TAKES = {None: "a function that returned nothing", str: "a string", frozenset: "a list"}
_REMEMBER = Operation("remember", lists.remembering)
_LAST_INDEX = Operation("last index", lambda items: max(len(items) - 1, 0) if isinstance(items, frozenset) else 0)
_NTH = Operation("nth", lambda items, n: frozenset(sorted(items)[n : n + 1] if isinstance(items, frozenset) else ()))


class ExpressionLowering(StoryContext, ABC):
    _depth = 0

    @abstractmethod
    def call(self, node: Call) -> Expression:
        """Of a function that the story or the host defines."""

    @abstractmethod
    def string(self, parts: list[Node], sink: Variable) -> Expression:
        """What the parts say."""

    def spilled(self, value: Expression) -> Expression:
        """The value as it is now, kept in a scratch variable so that later statements cannot change it."""
        if isinstance(value, Const):
            return value
        self.builder.assign(scratch := self.scratch(), value)
        return scratch

    def has_effects(self, node: Node) -> bool:
        return any(isinstance(each, Call) and each in self.names.bindings for each in syntax.walk(node))

    def values(self, nodes: Sequence[syntax.Expression]) -> list[Expression]:
        last = max((index for index, node in enumerate(nodes) if self.has_effects(node)), default=0)
        return [
            self.spilled(self.value(node)) if index < last else self.value(node) for index, node in enumerate(nodes)
        ]

    def condition(self, node: syntax.Expression) -> Expression:
        return _written(self.value(node), node.at)

    def value(self, node: syntax.Expression, keeps_origins: bool = False) -> Expression:
        self._depth += 1
        value = self._value(node, keeps_origins)
        self._depth -= 1
        return self.spilled(value) if self._depth % _SPILL_EVERY == _SPILL_EVERY - 1 else value

    def _value(self, node: syntax.Expression, keeps_origins: bool) -> Expression:
        match node:
            case syntax.Name():
                symbol = self.names.bindings[node]
                is_constant = symbol.kind in (Kind.CONSTANT, Kind.ITEM)
                return Const(self.constant(node)) if is_constant else self.read(symbol)
            case syntax.String() if node.plain is None:
                return self.string(node.parts, self.hidden("string", initial=()))
            case syntax.Unary():
                return self._applied(node, [self.value(node.operand)])
            case syntax.Binary():
                return self._chain(node, keeps_origins)
            case Call() if node.path[0].text in BUILT_IN_ARITY:
                return self._built_in(node, keeps_origins)
            case Call() if (named := self.names.bindings.get(node)) in self.inference.origins:
                return self._list_of(self.inference.origins[named], node)
            case Call():
                return self.call(node)
        return Const(self.constant(node))

    def read(self, symbol: Symbol) -> Expression:
        if symbol.kind in PLACES:
            return self.visits(symbol)
        value = self.frame.bound.get(symbol) or self.variable(symbol)
        doubt = self.host_doubts.get(value)
        return Unknown(doubt, value) if doubt else value

    def storage(self, symbol: Symbol) -> Variable:
        bound = self.frame.bound.get(symbol)
        return bound if isinstance(bound, Variable) else self.variable(symbol)

    def assign(self, node: syntax.Assignment) -> None:
        symbol = self.names.bindings[node]
        remembers = symbol in self.inference.remembering
        if node.operator == "=":
            value = self.value(node.value, keeps_origins=remembers and node.declares)
        else:
            old = self.spilled(self.read(symbol)) if self.has_effects(node.value) else self.read(symbol)
            types = self.inference.types(symbol), self.inference.types(node.value)
            value = self.operate(node.operator, [old, self.value(node.value)], types, node.at)
        variable = self.storage(symbol)
        if remembers and not node.declares:
            value = Apply(_REMEMBER, (variable, value))
        self.builder.assign(variable, value, node.at)

    def _chain(self, node: syntax.Binary, keeps_origins: bool) -> Expression:
        """Goes along the left operands in a loop, since `a + b + c ...` may be of any length."""
        chain = [node]
        while isinstance(chain[-1].left, syntax.Binary):
            chain.append(chain[-1].left)
        left = self.value(chain[-1].left, keeps_origins)
        nesting = 0
        for link in reversed(chain):
            nesting += not isinstance(left, AllOf if link.operator == "and" else AnyOf if link.operator == "or" else ())
            if nesting > _SPILL_EVERY // 2 or self.has_effects(link.right):
                left, nesting = self.spilled(left), 0
            left = self._applied(link, [left, self.value(link.right)], keeps_origins)
        return left

    def _applied(
        self, node: syntax.Unary | syntax.Binary | Call, operands: list[Expression], keeps_origins: bool = False
    ) -> Expression:
        name, parts = operator_of(node), list(syntax.children(node))
        types = [self.inference.types(part) for part in parts]
        if name not in ("and", "or", "not"):
            value = self.operate(name, operands, types, node.at, keeps_origins)
            return Not(value) if isinstance(node, syntax.Binary) and node.operator == "!?" else value
        self._check(name, operands, types, node.at)
        if name == "not":
            return Not(operands[0])
        join = AllOf if name == "and" else AnyOf
        left, right = (_written(operand, part.at) for operand, part in zip(operands, parts, strict=True))
        return join((*operands[0].parts, right) if isinstance(operands[0], join) else (left, right))

    def operate(
        self, name: str, operands: list[Expression], types: Sequence[Types], at: Span, keeps_origins: bool = False
    ) -> Expression:
        self._check(name, operands, types, at)
        constants = [each.value for each in operands if isinstance(each, Const)]
        has_list = frozenset in types[0]
        meaning = _ON_LISTS.get(name) if has_list and frozenset in types[-1] else _ON_NUMBERS.get(name)
        if name == "?" and has_list and _is_true(operands[1]):
            meaning = "superset"
        elif name == "*" and any(type(value) is int and abs(value) > _MAY_WRAP for value in constants):
            meaning = None
        applied = operation(name, meaning, keeps_origins=keeps_origins and has_list)
        if len(constants) == len(operands) and (folded := applied.function(*constants)) is not UNKNOWN:
            return Const(folded)
        return Apply(applied, (*operands,))

    def _check(self, name: str, operands: list[Expression], types: Sequence[Types], at: Span) -> None:
        """Spells out the runtime error, where the operands may be such that there is one."""
        if any(UNKNOWN in each for each in types):
            return
        if outcomes(name, *types)[1]:
            given = next((words for kind, words in _TAKES.items() if any(kind in each for each in types)), "this value")
            shown = "-" if name == "_" else name
            help = "a variable keeps whatever it was last given, so check its starting value too"
            self.fail_if(Apply(refusal(name), (*operands,)), f"`{shown}` cannot be used with {given} here", at, help)
        elif name in ("/", "%") and not any(float in each for each in types) and not _is_true(operands[1]):
            self.fail_if(Not(operands[1]), "this divides by zero", at)

    def _list_of(self, origin: lists.Origin, node: Call) -> Expression:
        if not node.arguments:
            return Const(lists.Emptied(frozenset({origin})) if self.inference.remembering else lists.EMPTY)
        numbered = Operation(origin.name, lambda number: origin.numbered(number) if type(number) is int else UNKNOWN)
        return Apply(numbered, (self.value(node.arguments[0]),))

    def _built_in(self, node: Call, keeps_origins: bool) -> Expression:
        name, arguments = node.path[0].text, node.arguments
        if name in ("LIST_ALL", "LIST_INVERT"):
            if not (origin := self.inference.sole_origin(arguments[0])):
                return self._applied(node, [self.value(arguments[0], keeps_origins=True)])
            whole = Const(frozenset(origin.items))
            return (
                whole if name == "LIST_ALL" else Apply(operation("-", "difference"), (whole, self.value(arguments[0])))
            )
        values = self.values(arguments)
        match name:
            case "CHOICE_COUNT":
                return self.hidden("CHOICE_COUNT()", initial=0)
            case "TURNS":
                return self.counter("TURNS()")
            case "SEED_RANDOM":
                return Const(None)
            case "TURNS_SINCE" | "READ_COUNT":
                return self._history(node, values[0])
            case "RANDOM":
                if not any(UNKNOWN in self.inference.types(each) for each in arguments):
                    self._check_range(node, *values)
                return self.draw(node.at, *values)
            case "LIST_RANDOM":
                items = self.spilled(values[0])
                return Apply(_NTH, (items, self.draw(node.at, Const(0), Apply(_LAST_INDEX, (items,)))))
        return self._applied(node, values, keeps_origins)

    def _check_range(self, node: Call, low: Expression, high: Expression) -> None:
        is_empty = self.operate(">", [low, high], [self.inference.types(each) for each in node.arguments], node.at)
        if not isinstance(is_empty, Const) or is_empty.value:
            self.fail_if(is_empty, "the maximum of `RANDOM` is below its minimum", node.at)

    def draw(self, at: Span, low: Expression, high: Expression) -> Variable:
        """The variable is a number from the start, since the prover may apply an operation to its starting value."""
        drawn, then = self.scratch(0), self.builder.block()
        self.builder.leave(Draw(Luck(at), drawn, low, high, then), then)
        return drawn

    def _history(self, node: Call, target: Expression) -> Expression:
        name = node.path[0].text
        counter = self.visits if name == "READ_COUNT" else self.turns_since
        counters = {Target(place.full_name): counter(place) for place in self.inference.targets(node.arguments[0])}
        if isinstance(target, Const) and target.value in counters:
            return counters[target.value]
        result, after = self.scratch(), self.builder.block()
        cases = {value: self.builder.block() for value in counters}
        self.builder.leave(Switch(target, cases, self.failing(f"`{name}` is given no divert target", node.at)), after)
        for value, block in cases.items():
            with self.builder.within(block):
                self.builder.assign(result, counters[value])
                self.builder.goto(after)
        return result


def _is_true(value: Expression) -> bool:
    return isinstance(value, Const) and bool(value.value)


def _written(value: Expression, at: Span) -> Written:
    return Written(value.expression if isinstance(value, Written) else value, at)
