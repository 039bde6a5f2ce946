"""ink's operators and pure built-in functions, with its coercions and its 32-bit numbers."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from storylint.formats.ink.runtime import lists
from storylint.formats.ink.runtime.lists import Emptied, Items
from storylint.formats.ink.runtime.text import shown, single
from storylint.program.expressions import COMPARISONS, Meaning, Operation
from storylint.program.values import UNKNOWN, Value

LONGEST_STRING = 10_000
_Table = dict[str, Callable[..., Value]]


@dataclass(frozen=True)
class Target:
    """A divert target as a value."""

    name: str

    def __str__(self) -> str:
        return self.name


class OperandError(Exception):
    """The operator cannot take these values, and ink stops the story."""


def _whole_quotient(left: int, right: int) -> int:
    if not right:
        raise OperandError
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


_EQUALITY: _Table = {"==": operator.eq, "!=": operator.ne}
_NUMBERS: _Table = {
    **_EQUALITY,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": lambda left, right: bool(left and right),
    "or": lambda left, right: bool(left or right),
    "not": operator.not_,
    "_": operator.neg,
    "MIN": min,
    "MAX": max,
    "POW": math.pow,
    "INT": int,
    "FLOAT": float,
}
_WHOLE: _Table = {
    **_NUMBERS,
    "/": _whole_quotient,
    "%": lambda left, right: left - right * _whole_quotient(left, right),
    "FLOOR": int,
    "CEILING": int,
}
_FRACTIONAL: _Table = {
    **_NUMBERS,
    "/": operator.truediv,
    "%": math.fmod,
    "FLOOR": lambda number: float(math.floor(number)),
    "CEILING": lambda number: float(math.ceil(number)),
}
_STRINGS: _Table = {**_EQUALITY, "+": operator.add, "?": operator.contains}
_LISTS: _Table = {
    **_EQUALITY,
    "+": operator.or_,
    "-": operator.sub,
    "^": operator.and_,
    "?": lambda left, right: bool(right) and left >= right,
    ">": lists.is_above,
    "<": lambda left, right: lists.is_above(right, left),
    ">=": lists.is_at_least,
    "<=": lambda left, right: bool(right) and (not left or lists.is_at_least(right, left)),
    "not": operator.not_,
    "LIST_MIN": lambda items: frozenset(sorted(items)[:1]),
    "LIST_MAX": lambda items: frozenset(sorted(items)[-1:]),
    "LIST_COUNT": len,
    "LIST_VALUE": lambda items: max(items).number if items else 0,
}
_OFTEN_USED = frozenset({*COMPARISONS, "+", "-", "*", "/", "%", "?", "^", "MIN", "MAX"})


def evaluate(name: str, *values: Value) -> Value:
    """Raises OperandError. `_` negates, and None is what a function without `return` gives."""
    types = {type(value) for value in values}
    if types <= {int, bool}:
        return _looked_up(_WHOLE, name, *map(int, values))
    if type(None) in types:
        raise OperandError
    if frozenset in types or Emptied in types:
        return _on_lists(name, *values)
    if Target in types:
        return _looked_up(_EQUALITY if len(types) == 1 else {}, name, *values)
    if str in types:
        return _looked_up(_STRINGS, name, *map(shown, values))
    return _looked_up(_FRACTIONAL, name, *map(single, values))


def _looked_up(table: _Table, name: str, *values: Value) -> Value:
    if name not in table:
        raise OperandError
    try:
        result = table[name](*values)
        if type(result) is int:
            return (result + 2**31) % 2**32 - 2**31
        if type(result) is float:
            return single(result)
    except (ArithmeticError, ValueError):  # Infinity, or not a number.
        return UNKNOWN
    return UNKNOWN if type(result) is str and len(result) > LONGEST_STRING else result


def _on_lists(name: str, first: Value, *rest: Value) -> Value:
    if name in ("and", "or"):
        return _NUMBERS[name](first, *rest)
    if not isinstance(first, frozenset | Emptied):
        raise OperandError
    items: Items = lists.items_of(first)
    others = [lists.EMPTY if isinstance(value, Emptied) else value for value in rest]
    if name in ("LIST_ALL", "LIST_INVERT"):
        return lists.all_items(lists.origins_of(first)) - (items if name == "LIST_INVERT" else lists.EMPTY)
    if name == "LIST_RANGE":
        return lists.between(items, *others)
    if name in ("+", "-") and type(others[0]) is int:
        return lists.shifted(items, others[0] if name == "+" else -others[0])
    if any(type(value) is not frozenset for value in others):
        raise OperandError
    return _looked_up(_LISTS, name, items, *others)


def _or_unknown(name: str, *values: Value) -> Value:
    try:
        return evaluate(name, *values)
    except OperandError:
        return UNKNOWN


def _is_refused(name: str, *values: Value) -> bool:
    try:
        evaluate(name, *values)
    except OperandError:
        return True
    return False


def _keeping_origins(name: str, first: Value, *rest: Value) -> Value:
    result = _or_unknown(name, first, *rest)
    keeps = bool(first) if name == "LIST_RANGE" else type(rest[0]) is not int
    return lists.remembering(first, result) if keeps else result


@cache
def operation(name: str, meaning: Meaning | None = None, *, keeps_origins: bool = False) -> Operation:
    """With `keeps_origins`, a list that it empties remembers what it held."""
    if keeps_origins and name in ("+", "-", "LIST_RANGE"):
        return Operation(name, partial(_keeping_origins, name))
    if name not in _OFTEN_USED:
        return Operation(name, partial(_or_unknown, name), meaning)
    on_numbers, on_lists = _WHOLE.get(name), _LISTS.get(name)

    def quickly(left: Value, right: Value) -> Value:
        """The prover runs these millions of times, so the plain cases skip the coercions."""
        if type(left) is int is type(right) and on_numbers and (right or name not in ("/", "%")):
            if -(2**31) <= (result := on_numbers(left, right)) < 2**31:
                return result
        elif type(left) is frozenset is type(right) and on_lists:
            return on_lists(left, right)
        return _or_unknown(name, left, right)

    return Operation(name, quickly, meaning)


@cache
def refusal(name: str) -> Operation:
    """Whether the operator stops the story when it is given these values."""
    return Operation(f"refuses {name}", partial(_is_refused, name))
