"""Lowers expressions. What assigns, draws or asks becomes a statement before the pure rest."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from storylint.formats.twine import tree
from storylint.formats.twine.lowering import operations, records
from storylint.formats.twine.lowering.closures import closure
from storylint.formats.twine.lowering.draws import Draws
from storylint.formats.twine.lowering.facts import Facts
from storylint.formats.twine.lowering.inference import Kind
from storylint.formats.twine.lowering.operations import IS, IS_BOOLEAN, MEMBER, applied
from storylint.formats.twine.lowering.rewriting import is_repeatable
from storylint.formats.twine.lowering.variables import Variables
from storylint.formats.twine.values import Odd, number
from storylint.formats.twine.walking import walk
from storylint.program.blocks import Fail, Failure
from storylint.program.builder import Builder
from storylint.program.expressions import (
    FALSE,
    TRUE,
    AllOf,
    AnyOf,
    Const,
    Expression,
    If,
    Not,
    Unknown,
    Variable,
    Written,
)
from storylint.program.values import UNKNOWN
from storylint.source.text import Span

_DEEPEST_LAMBDA = 2
"""Each level multiplies the work of one step of play."""
_MUCH_LATER = 10**9
_UNSET = "a variable that has not been set yet is 0; give it a value in a passage tagged `startup`"


class Scope(NamedTuple):
    """What an expression's value depends on, besides the variables."""

    page: str
    arguments: tuple[str, tuple[Expression, ...]] | None = None
    """The variable for the arguments of the widget that is running, and their values."""
    is_later: bool = False
    """Time has passed since the page was drawn."""
    is_awaited: bool = False
    """It is the condition that a timer waits for."""
    is_garbled: bool = False


class ExpressionLowering:
    def __init__(self, facts: Facts, variables: Variables, builder: Builder) -> None:
        self._facts, self._variables, self._builder = facts, variables, builder
        self.draws = Draws(facts, variables, builder)
        self.scope = Scope("")
        self._failure = cache(Failure)
        self._parameters: list[dict[str, Variable]] = []
        self._declared: set[tree.Assignment] = set()
        for name, (assignment, runs_once) in facts.declarations.items():
            if isinstance(value := self.value(assignment.value), Const) and value.value is not UNKNOWN:
                variables.declare(name, value.value, assignment.variable.at)
                self._declared.update([assignment] * runs_once)

    def may_fail(self, condition: tree.Expression) -> bool:
        return self._facts.is_harlowe and not self._facts.types.of(condition).is_only(Kind.BOOLEAN)

    def condition(self, item: tree.Expression) -> Expression:
        """True, false, or an expression whose parts know where they were written."""
        match item:
            case tree.Operation("&&" | "||" | "and" | "or" as sign, operands) if self._is_plain_logic(item):
                is_all = sign in ("&&", "and")
                found = [self.condition(each) for each in operands]
                decisive, idle = (FALSE, TRUE) if is_all else (TRUE, FALSE)
                kept = tuple(each for each in found if each is not idle)
                if decisive in kept or len(kept) < 2:
                    return decisive if decisive in kept else kept[0] if kept else idle
                result: Expression = AllOf(kept) if is_all else AnyOf(kept)
            case tree.Operation("not", (operand,)) if self._is_plain_logic(item):
                inner = self.condition(operand)
                result = Const(not inner.value) if inner in (TRUE, FALSE) and isinstance(inner, Const) else Not(inner)
            case _:
                result = self.value(item)
        if isinstance(result, Const) and result.value is not UNKNOWN:
            return TRUE if result.value else FALSE
        return result if _is_made_up(item) else Written(result, item.at)

    def value(self, item: tree.Expression) -> Expression:
        match item:
            case tree.Constant(value):
                return Const(number(value) if isinstance(value, float) else value)
            case tree.Variable(name):
                if bound := [each[name] for each in self._parameters if name in each]:
                    return bound[-1]
                if self.scope.arguments and name == self.scope.arguments[0]:
                    return self._apply("list", self.scope.arguments[1])
                doubt = self._facts.doubt_about(name)
                return Unknown(doubt) if doubt else self._variables.of(name)
            case tree.Assignment():
                return self._assignment(item)
        return self._operation(item)

    def run(self, item: tree.Expression) -> None:
        """Only for what it assigns."""
        if isinstance(item, tree.Operation) and item.operator in ("unknown", "all-of", "sequence"):
            for operand in item.operands:
                self.run(operand)
        elif _assigns(item):
            self.value(item)

    def store(self, variable: tree.Variable, keys: Sequence[Expression], value: Expression, at: Span) -> None:
        target = self._variables.of(variable.name)
        owners: list[Expression] = [self.value(variable)]
        for key in keys[:-1]:
            owners.append(self._apply("item", (owners[-1], key)))
        for owner, key in reversed(list(zip(owners, keys, strict=False))):
            value = self._apply("with-item", (owner, key, value))
        self._builder.assign(target, value, at)

    def unknown(self, item: tree.Expression, usual: Expression | None = None) -> Unknown:
        words = " ".join(item.at.readable.split())
        what = f"`{words}`" if 0 < len(words) <= 40 and "`" not in words else "an expression that is not modelled"
        return Unknown(self._facts.unknown.doubt(what, item.at), usual)

    def _is_plain_logic(self, item: tree.Operation) -> bool:
        return not any(map(_assigns, item.operands[1:])) and (item.operator in ("&&", "||") or not self.may_fail(item))

    def _assignment(self, item: tree.Assignment) -> Expression:
        if item in self._declared:
            return self._variables.of(item.variable.name)
        keys = [self.value(key) for key in item.keys]
        value = self.value(item.value)
        is_made_up = isinstance(item.value, tree.Operation) and item.value.operator in ("missing", "element")
        is_made_up |= item.variable.name.startswith("_#items")
        if self._facts.is_harlowe and self._facts.types.of(item.value).kinds & Kind.ERROR and not is_made_up:
            fails = applied(IS, value, Const(Odd.ERROR))
            self._fail_if(fails, "Harlowe shows an error here, and does not set the variable", item.value)
            value = If(fails, self.value(item.variable), value) if not keys else value
        self.store(item.variable, keys, value, item.at)
        stored = self.value(item.variable)
        for key in keys:
            stored = self._apply("item", (stored, key))
        return stored

    def _lambda(self, item: tree.Operation) -> Expression:
        body, *named = item.operands
        if len(self._parameters) >= _DEEPEST_LAMBDA or not is_repeatable(body):
            return self.unknown(item)
        parameters = [Variable(each.name) for each in named if isinstance(each, tree.Variable)]
        self._parameters.append({each.name: each for each in parameters})
        lowered = self.value(body)
        self._parameters.pop()
        return closure(lowered, parameters)

    def _time(self, item: tree.Operation) -> Expression:
        """Since the page was drawn. A timer that waits for it goes off in the end; a player may click at any time."""
        if self.scope.is_awaited or not self.scope.is_later:
            return Const(_MUCH_LATER if self.scope.is_awaited else 0)
        return self.unknown(item, Const(_MUCH_LATER) if self._parameters else self.draws.moment(item, _MUCH_LATER))

    def _operation(self, item: tree.Operation) -> Expression:
        name, operands = item.operator, item.operands
        if drawn := self.draws.lower(item, self.value):
            return drawn
        match name, operands:
            case _ if name in records.QUESTIONS:
                values = [self.value(each) for each in operands]
                return records.answer(item, values, self.scope.page, self._facts, self._variables) or self.unknown(item)
            case "time", _:
                return self._time(item)
            case "fraction", _:
                return self.unknown(item, self.draws.fraction(item))
            case "as-array", (held,):
                return applied(operations.AS_ARRAY, self.value(held))
            case "element", _:
                return applied(MEMBER, *map(self.value, operands))
            case "lambda", _:
                return self._lambda(item)
            case "sequence" | "style", _:
                for operand in operands[:-1] if name == "sequence" else operands:
                    self.run(operand)
                return self.value(operands[-1]) if name == "sequence" else Const(Odd.STYLE)
            case "if", (tree.Operation("is-boolean", (bare,)), _, _) if not self.may_fail(bare):
                return self.value(bare)
            case "if" | "&&" | "||", _ if any(map(_assigns, operands[1:])):
                return self._branching(item)
            case "if", (test, then, otherwise):
                holds = self.condition(test)
                if holds is TRUE or holds is FALSE:
                    return self.value(then if holds is TRUE else otherwise)
                return If(holds, self.value(then), self.value(otherwise))
            case "&&" | "||", (left, right):
                first, second = self.value(left), self.value(right)
                return If(first, second, first) if name == "&&" else If(first, first, second)
            case "item" | "argument", (tree.Variable(owner), tree.Constant(key)) if (
                self.scope.arguments and owner == self.scope.arguments[0]
            ):
                given = self.scope.arguments[1]
                if isinstance(key, float) and key.is_integer() and key >= 0:
                    return given[int(key)] if key < len(given) else Const(None)
            case "checked", (test,):
                value = self.value(test)
                message = (
                    "Harlowe cannot tell whether this is true or false, so it shows an error, and the hook as well"
                )
                self._fail_if(Not(applied(IS_BOOLEAN, value)), message, test)
                return value
            case "contains", (whole, tree.Constant(part)) if self._facts.types.of(
                whole
            ).kinds & Kind.SET and isinstance(part, str):
                if not self._facts.types.of(whole).kinds & ~(Kind.SET | Kind.NUMBER | Kind.OTHER):
                    return applied(
                        operations.superset(self._facts.is_harlowe), self.value(whole), Const(frozenset({part}))
                    )
        return self._pure(item)

    def _pure(self, item: tree.Operation) -> Expression:
        name = item.operator
        if name not in operations.functions(self._facts.is_harlowe) and name not in _BUILT_IN:
            self.run(tree.unknown(item.at, *item.operands))
            return self.unknown(item)
        if name == "error":
            return Const(Odd.ERROR)
        if any(isinstance(each, tree.Operation) and each.operator == "spread" for each in item.operands):
            if name in _BUILT_IN:
                return self.unknown(item)
            gathered = self.draws.gathered(item.operands, self.value)
            return applied(operations.spreading(name, self._facts.is_harlowe), gathered)
        values = [self.value(each) for each in item.operands]
        match name:
            case "is":
                return applied(IS, *values)
            case "shows":
                return Not(applied(IS, values[0], FALSE))
            case "is-boolean":
                return applied(IS_BOOLEAN, *values)
            case "is-empty" | "is-filled":
                is_empty = applied(operations.superset(self._facts.is_harlowe), Const(frozenset()), values[0])
                return is_empty if name == "is-empty" else Not(is_empty)
            case _ if any(isinstance(each, tree.Operation) and each.operator == "part" for each in item.operands):
                return applied(operations.one_by_one(name), *values)
            case "missing":
                return Const(Odd.ERROR if self._facts.is_harlowe else None)
        return self._apply(name, values, bool(self._facts.types.of(item).kinds & Kind.SET))

    def _apply(self, name: str, values: Sequence[Expression], of_sets: bool = False) -> Expression:
        return applied(operations.operation(name, self._facts.is_harlowe, len(values), of_sets), *values)

    def _branching(self, item: tree.Operation) -> Expression:
        builder, result = self._builder, self._variables.held(item)
        test = self._variables.held((item, "test"))
        builder.assign(test, self.value(item.operands[0]))
        builder.assign(result, test)
        ways = {"if": (test, Not(test)), "&&": (test,), "||": (Not(test),)}[item.operator]
        for way, operand in zip(ways, item.operands[1:], strict=False):
            with builder.only_if(way):
                builder.assign(result, self.value(operand))
        return result

    def _fail_if(self, test: Expression, message: str, culprit: tree.Expression) -> None:
        """Harlowe shows the error and plays on, so the failure is only one of two ways."""
        if self.scope.is_garbled or not all(map(self._is_understood, walk([culprit]))):
            return
        with self._builder.only_if(test):
            self.draws.may(Fail(self._failure(message, culprit.at, _UNSET)))

    def _is_understood(self, item: tree.Node | tree.Expression) -> bool:
        """An error is looked for only among values that the story itself spells out, and not in every order."""
        if isinstance(item, tree.Variable):
            possible = self._facts.types.of(item)
            is_open = (possible.kinds | possible.inner) & (Kind.UNKNOWN | Kind.OTHER_TEXT)
            return not is_open and item.name not in self._facts.shuffled
        return not isinstance(item, tree.Operation) or item.operator not in ("error", "unknown", "prompt", "time")


_BUILT_IN = ("error", "is", "shows", "is-boolean", "is-empty", "is-filled", "missing")


def _assigns(item: tree.Expression) -> bool:
    if isinstance(item, tree.Operation):
        return item.operator == "checked" or any(map(_assigns, item.operands))
    return isinstance(item, tree.Assignment)


def _is_made_up(item: tree.Expression) -> bool:
    return isinstance(item, tree.Operation) and item.operator == "is"
