"""What each variable can ever hold, wherever play is: a flow-insensitive inference of types and texts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from enum import IntFlag, auto
from functools import reduce
from typing import NamedTuple

from storylint.formats.twine.effects import has_markup
from storylint.formats.twine.harlowe.library import LIBRARY as HARLOWE_LIBRARY
from storylint.formats.twine.library import Result
from storylint.formats.twine.sugarcube.library import LIBRARY as SUGARCUBE_LIBRARY
from storylint.formats.twine.tree import Assignment, Constant, Expression, Operation, Variable
from storylint.formats.twine.walking import walk

_MOST_TEXTS = 400


class Kind(IntFlag):
    BOOLEAN = auto()
    NUMBER = auto()
    TEXT = auto()
    """One of those that are listed."""
    OTHER_TEXT = auto()
    PASSAGE = auto()
    """The name of a passage that was visited."""
    ARRAY = auto()
    """Or a map."""
    SET = auto()
    OTHER = auto()
    ERROR = auto()
    UNKNOWN = auto()


NOTHING = Kind(0)
TEXTS = Kind.TEXT | Kind.OTHER_TEXT | Kind.PASSAGE


class Possible(NamedTuple):
    kinds: Kind = NOTHING
    inner: Kind = NOTHING
    """Of what it holds at any depth, if it is an array or map."""
    texts: frozenset[str] = frozenset()
    markup: frozenset[Constant] = frozenset()
    """The strings with links or macros that it may be."""
    pieces: frozenset[Constant] = frozenset()
    """Those that it may be made from."""

    def join(self, other: Possible) -> Possible:
        kinds, inner, texts = self.kinds | other.kinds, self.inner | other.inner, self.texts | other.texts
        if len(texts) > _MOST_TEXTS:
            kinds, inner, texts = (
                kinds | Kind.OTHER_TEXT,
                inner | Kind.OTHER_TEXT,
                frozenset(sorted(texts)[: _MOST_TEXTS + 1]),
            )
        return Possible(kinds, inner, texts, self.markup | other.markup, self.pieces | other.pieces)

    def is_only(self, kinds: Kind) -> bool:
        """As far as is known."""
        return not self.kinds & ~(kinds | Kind.UNKNOWN)

    def held(self) -> Possible:
        return self._replace(kinds=Kind.ARRAY, inner=self.inner | self.kinds)

    def member(self, may_be_letter: bool = True) -> Possible:
        from_text = Kind.OTHER_TEXT if may_be_letter and self.kinds & TEXTS else NOTHING
        return self._replace(kinds=self.inner | from_text | self.kinds & Kind.UNKNOWN)

    def changed(self, kinds: Kind) -> Possible:
        return Possible(kinds, kinds & Kind.UNKNOWN, pieces=self.pieces | self.markup)


_BOOLEAN = (
    "==", "!=", "~=", "!~", "defined", "is-boolean", "is-empty", "is-filled", "confirm", "has-passage", "is a",
    "is not a", "matches", "does not match", "isNaN",
)  # fmt: skip
_OF_NUMBERS = ("*", "min", "max", "floor", "ceil", "round", "trunc", "abs", "negative", "positive", "random")
_NUMBER = ("/", "%", "number", "parse-int", "count", "index")
_CHOOSING = ("&&", "||", "either", "answer", "copy", "all-of", "shuffle")
_HOLDING = ("list", "map", "set", "append", "append-new", "prepend", "remove", "keys", "values", "union", "difference")


class Inference:
    def __init__(self, is_harlowe: bool) -> None:
        self._is_harlowe = is_harlowe
        library = HARLOWE_LIBRARY if is_harlowe else SUGARCUBE_LIBRARY
        self._results = {name: result for result, group in library.items() for name in group}
        self.variables: dict[str, Possible] = defaultdict(Possible)
        self._known: dict[Expression, Possible] = {}

    def solve(self, assignments: Iterable[Assignment], starting: Iterable[tuple[str, Possible]]) -> None:
        readers: dict[str, list[Assignment]] = defaultdict(list)
        pending = dict.fromkeys(assignments)
        for assignment in pending:
            for name in {each.name for each in walk([assignment]) if isinstance(each, Variable)}:
                readers[name].append(assignment)
        for name, possible in starting:
            self.variables[name] = self.variables[name].join(possible)
        while pending:
            batch, pending = pending, {}
            for assignment in batch:
                self._known.clear()
                value, name = self.of(assignment.value), assignment.variable.name
                value = value._replace(kinds=value.kinds & ~Kind.ERROR)
                new = self.variables[name].join(value.held() if assignment.keys else value)
                if new != self.variables[name]:
                    self.variables[name] = new
                    pending.update(dict.fromkeys(readers[name]))
        self._known.clear()

    def of(self, expression: Expression) -> Possible:
        match expression:
            case Variable(name):
                return self.variables[name]
            case Constant(str(text)):
                is_markup = has_markup(text) or (self._is_harlowe and bool(expression.markup) and "(" in text)
                return Possible(Kind.TEXT, NOTHING, frozenset({text}), frozenset({expression} if is_markup else ()))
            case Constant(value):
                return Possible(
                    Kind.BOOLEAN if isinstance(value, bool) else Kind.OTHER if value is None else Kind.NUMBER
                )
            case Assignment():
                return self.of(expression.value)
        if expression not in self._known:
            self._known[expression] = self._operation(expression)
        return self._known[expression]

    def _operation(self, operation: Operation) -> Possible:
        name, operands = operation.operator, [self.of(each) for each in operation.operands]
        merged = joined(operands[1:] if name == "if" else operands)
        result = self._result(operation, operands, merged)
        can_fail = self._is_harlowe and name not in ("is-boolean", "unknown")
        if can_fail and (merged.kinds & Kind.ERROR or self._may_fail(operation, operands)):
            return result._replace(kinds=result.kinds | Kind.ERROR)
        return result

    def _result(self, operation: Operation, operands: list[Possible], merged: Possible) -> Possible:
        match name := operation.operator:
            case "if":
                return merged
            case "<" | "<=" | ">" | ">=" | "and" | "or" | "not" | "contains":
                return Possible(Kind.BOOLEAN)
            case "lambda" | "sequence":
                return operands[0 if name == "lambda" else -1]
            case "each-of":
                return merged.join(merged.member() if merged.kinds & (Kind.ARRAY | Kind.SET) else merged)
            case "part":
                return operands[0].join(operands[0].member())
            case "as-array":
                return merged._replace(kinds=Kind.ARRAY)
            case "history":
                return Possible(Kind.ARRAY, Kind.PASSAGE)
            case "visits" | "turns" | "time" | "fraction" | "turns-since":
                return Possible(Kind.NUMBER)
            case "passage" | "previous":
                return Possible(Kind.PASSAGE)
            case "prompt" | "text" | "lowercase" | "uppercase" | "trim" | "typeof":
                return merged.changed(Kind.OTHER_TEXT)
            case "tags":
                return Possible(Kind.ARRAY, Kind.OTHER_TEXT)
            case "range":
                return Possible(Kind.ARRAY, Kind.NUMBER)
            case "null" | "style" | "missing" | "error":
                return Possible(Kind.ERROR if name == "error" else Kind.OTHER)
            case "item" if isinstance(key := operation.operands[1], Constant) and key.value == "length":
                return Possible(Kind.NUMBER | operands[0].kinds & Kind.UNKNOWN)
            case "item" if operands[1].kinds & Kind.ARRAY:
                return operands[0].join(operands[0].member())
            case "item" | "spread" | "argument" | "element":
                field = last.value if isinstance(last := operation.operands[-1], Constant) and name == "item" else None
                member = operands[0].member(may_be_letter=not isinstance(field, str))
                if field == "size":
                    member = member.join(Possible(Kind.NUMBER))
                return member if self._is_harlowe else member._replace(kinds=member.kinds | Kind.OTHER)
            case "flat":
                return merged._replace(kinds=merged.kinds | merged.inner)
            case "+" | "-":
                return self._sum(name, merged)
        if result := self._results.get(name):
            return _of_library(result, operands, merged)
        if name in _HOLDING:
            is_new = name in ("list", "map", "set")
            inner = merged.inner | (merged.kinds if is_new else joined(operands[1:]).kinds & ~Kind.SET)
            inner |= merged.kinds & Kind.UNKNOWN | (Kind.NUMBER if name in ("keys", "values") else NOTHING)
            kind = Kind.SET if name in ("set", "union", "difference") else Kind.ARRAY
            return merged._replace(kinds=kind, inner=inner)
        if name in _BOOLEAN or name in _OF_NUMBERS + _NUMBER:
            return Possible(Kind.BOOLEAN if name in _BOOLEAN else Kind.NUMBER)
        return merged if name in _CHOOSING else merged.changed(Kind.UNKNOWN)

    def _sum(self, sign: str, merged: Possible) -> Possible:
        if sign == "-" and not self._is_harlowe:
            return Possible(Kind.NUMBER)
        kinds = merged.kinds & ~TEXTS | (Kind.OTHER_TEXT if merged.kinds & TEXTS else NOTHING)
        if not self._is_harlowe and merged.kinds:
            kinds = kinds & (Kind.OTHER_TEXT | Kind.UNKNOWN) | Kind.NUMBER
        return merged._replace(
            kinds=kinds, pieces=merged.pieces | (merged.markup if merged.kinds & TEXTS else frozenset())
        )

    @staticmethod
    def _may_fail(operation: Operation, operands: list[Possible]) -> bool:
        name, merged = operation.operator, joined(operands)
        is_safe_division = name in ("/", "%") and isinstance(last := operation.operands[1], Constant) and last.value
        if is_safe_division or name in ("<", "<=", ">", ">=", *_OF_NUMBERS):
            return not merged.is_only(Kind.NUMBER)
        if name in ("and", "or", "not"):
            return not merged.is_only(Kind.BOOLEAN)
        if name in ("+", "-"):
            return not any(merged.is_only(each) for each in (Kind.NUMBER, TEXTS, Kind.ARRAY, Kind.SET, Kind.OTHER))
        if name in ("contains", "lowercase", "uppercase"):
            return not operands or not operands[0].is_only(TEXTS | Kind.ARRAY | Kind.SET)
        return name in ("item", "number", "/", "%")


def _of_library(result: Result, operands: list[Possible], merged: Possible) -> Possible:
    doubted = merged.kinds & Kind.UNKNOWN
    match result:
        case "boolean" | "number" | "other":
            return Possible({"boolean": Kind.BOOLEAN, "number": Kind.NUMBER}.get(result, Kind.OTHER))
        case "text":
            return merged.changed(Kind.OTHER_TEXT)
        case "texts":
            return merged.changed(Kind.OTHER_TEXT).held()
        case "array":
            return merged.held()
        case "alike" if operands:
            added = joined(operands[1:])
            is_text = operands[0].kinds & TEXTS
            kinds = operands[0].kinds & (Kind.ARRAY | Kind.SET) | (Kind.OTHER_TEXT if is_text else NOTHING) | doubted
            inner = merged.inner | added.kinds & ~Kind.ARRAY
            return merged._replace(
                kinds=kinds, inner=inner, pieces=merged.pieces | (merged.markup if is_text else frozenset())
            )
        case "member":
            return merged.join(merged.member()).join(Possible(Kind.OTHER))
    return merged


def joined(values: Collection[Possible]) -> Possible:
    return reduce(Possible.join, values) if values else Possible()
