"""Harlowe's operators. They give an error only where every version of the engine does, and else UNKNOWN if unsure."""

import math
import operator
import re
from collections.abc import Callable

from storylint.formats.twine.values import (
    ROUNDINGS,
    Array,
    Map,
    Odd,
    array,
    as_text,
    is_number,
    mapping,
    members,
    number,
    same,
    text,
)
from storylint.program.values import UNKNOWN, Value

ERROR = Odd.ERROR
_Function = Callable[..., Value]


def _numeric(function: _Function) -> _Function:
    def apply(*values: Value) -> Value:
        if not all(map(is_number, values)):
            return ERROR
        try:
            result = function(*values)
        except (ZeroDivisionError, ValueError):
            return ERROR
        return result if isinstance(result, bool) else number(result)

    return apply


def _logical(function: _Function) -> _Function:
    return lambda *values: function(*values) if all(isinstance(each, bool) for each in values) else ERROR


def _equal(left: Value, right: Value) -> bool:
    return (
        dict(left.entries) == dict(right.entries)
        if isinstance(left, Map) and isinstance(right, Map)
        else same(left, right)
    )


def _add(left: Value, right: Value) -> Value:
    match left, right:
        case str(), str():
            return text(left + right)
        case Array(), Array():
            return array(left.members + right.members)
        case Map(), Map():
            return mapping(left.entries + right.entries)
        case frozenset(), frozenset():
            return left | right
        case Odd.STYLE, Odd.STYLE:
            return left
        case bool(), bool():
            return UNKNOWN
    return number(left + right) if is_number(left) and is_number(right) else ERROR


def _subtract(left: Value, right: Value) -> Value:
    match left, right:
        case str(), str():
            return left.replace(right, "")
        case Array(), Array():
            return array(each for each in left.members if not _contains(right, each))
        case frozenset(), frozenset():
            return left - right
    return number(left - right) if is_number(left) and is_number(right) else ERROR


def _contains(whole: Value, part: Value) -> Value:
    if isinstance(whole, str):
        return part in whole if isinstance(part, str) else UNKNOWN
    listed = tuple(dict(whole.entries)) if isinstance(whole, Map) else members(whole)
    return ERROR if listed is None else any(_equal(each, part) for each in listed)


def _item(whole: Value, key: Value) -> Value:
    if isinstance(whole, Map):
        return dict(whole.entries).get(key, ERROR)
    listed = whole if isinstance(whole, str) else members(whole)
    if listed is None:
        return ERROR if is_number(whole) else UNKNOWN
    if key == "length":
        return len(listed)
    if type(key) is not int or isinstance(whole, frozenset):
        return UNKNOWN
    return listed[key - (key > 0)] if 0 < abs(key) <= len(listed) else ERROR


def _with_item(whole: Value, key: Value, value: Value) -> Value:
    if isinstance(whole, Map):
        return mapping((*whole.entries, (key, value)))
    if isinstance(whole, Array) and type(key) is int and 0 < abs(key) <= len(whole.members):
        changed = list(whole.members)
        changed[key - (key > 0)] = value
        return array(changed)
    return ERROR if is_number(whole) else UNKNOWN


def _text(*values: Value) -> Value:
    written = [as_text(each) for each in values]
    return UNKNOWN if UNKNOWN in written else text("".join(written))


def _number(value: Value) -> Value:
    if not isinstance(value, str):
        return UNKNOWN
    if re.fullmatch(r"\s*-?[0-9]{1,15}(?:\.[0-9]+)?\s*", value):
        return number(float(value))
    return UNKNOWN if re.search(r"\d|Infinity|^\s*$", value) else ERROR


def _of_text(function: Callable[[str], str]) -> _Function:
    return lambda value: function(value) if isinstance(value, str) else ERROR


def _range(first: Value, last: Value) -> Value:
    is_short = type(first) is int and type(last) is int and abs(last - first) < 200
    return array(range(min(first, last), max(first, last) + 1)) if is_short else UNKNOWN


def _sorted(value: Value, part: int) -> Value:
    is_plain = isinstance(value, Map) and all(re.fullmatch("[a-z]+", str(key)) for key, _ in value.entries)
    return array(entry[part] for entry in sorted(value.entries, key=lambda entry: entry[0])) if is_plain else UNKNOWN


def _strict(function: _Function) -> _Function:
    """An error among the operands is the result."""

    def apply(*values: Value) -> Value:
        try:
            return ERROR if ERROR in values else function(*values)
        except TypeError:  # Given the wrong number of values.
            return UNKNOWN

    return apply


_FUNCTIONS: dict[str, _Function] = {
    "==": _equal,
    "!=": lambda left, right: not _equal(left, right),
    "<": _numeric(operator.lt),
    "<=": _numeric(operator.le),
    ">": _numeric(operator.gt),
    ">=": _numeric(operator.ge),
    "+": _add,
    "-": _subtract,
    "*": _numeric(operator.mul),
    "/": _numeric(operator.truediv),
    "%": _numeric(math.fmod),
    "min": _numeric(lambda *values: min(values)),
    "max": _numeric(lambda *values: max(values)),
    "positive": _numeric(operator.pos),
    **{name: _numeric(function) for name, function in ROUNDINGS.items()},
    "and": _logical(operator.and_),
    "or": _logical(operator.or_),
    "not": _logical(operator.not_),
    "contains": _contains,
    "item": _item,
    "with-item": _with_item,
    "list": lambda *values: array(values),
    "set": lambda *values: frozenset(values),
    "map": lambda *values: ERROR if len(values) % 2 else mapping(zip(values[::2], values[1::2], strict=True)),
    "keys": lambda value: _sorted(value, 0),
    "values": lambda value: value if isinstance(value, Array) else _sorted(value, 1),
    "spread": lambda value: value if isinstance(value, Array) else UNKNOWN,
    "count": lambda whole, part: (
        sum(_equal(each, part) for each in whole.members) if isinstance(whole, Array) else UNKNOWN
    ),
    "range": _range,
    "text": _text,
    "number": _number,
    "lowercase": _of_text(str.lower),
    "uppercase": _of_text(str.upper),
    "style": lambda *values: Odd.STYLE,
}
FUNCTIONS = {name: _strict(function) for name, function in _FUNCTIONS.items()}
