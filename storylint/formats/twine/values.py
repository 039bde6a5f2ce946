"""The values of Harlowe and SugarCube. Python takes each for true just where JavaScript does."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from storylint.program.values import UNKNOWN, Value

_LARGEST = 2**53
_LONGEST_TEXT = 2000
_LONGEST_ARRAY = 200


class Odd(Enum):
    NULL = "null"
    NAN = "NaN"
    ERROR = "an error"
    STYLE = "a style"

    __hash__ = object.__hash__  # Enum's own is slow, and every state of play is hashed.

    def __bool__(self) -> bool:
        return self in (Odd.ERROR, Odd.STYLE)

    def __repr__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Array:
    members: tuple[Value, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Every state of play that holds it is hashed."""
        return hash(self.members)


@dataclass(frozen=True, slots=True)
class Map:
    entries: tuple[tuple[Value, Value], ...]


def number(value: float) -> Value:
    """Whole numbers are `int`, which the prover reasons about."""
    if math.isnan(value):
        return Odd.NAN
    return UNKNOWN if abs(value) > _LARGEST else int(value) if value == int(value) else value


def is_number(value: Value) -> bool:
    return type(value) in (int, float)


def text(value: str) -> Value:
    return value if len(value) <= _LONGEST_TEXT else UNKNOWN


def array(members: Iterable[Value]) -> Value:
    found = tuple(members)
    return Array(found) if _size(found) <= _LONGEST_ARRAY else UNKNOWN


def mapping(pairs: Iterable[tuple[Value, Value]]) -> Value:
    entries = dict(pairs)
    return Map(tuple(entries.items())) if _size(entries.values()) <= _LONGEST_ARRAY else UNKNOWN


def members(value: Value) -> tuple[Value, ...] | None:
    if isinstance(value, frozenset):
        return tuple(sorted(value, key=lambda each: (0, each) if is_number(each) else (1, repr(each))))
    return value.members if isinstance(value, Array) else None


def same(left: Value, right: Value) -> bool:
    return type(left) is type(right) and bool(left == right)


def as_text(value: Value) -> Value:
    """As JavaScript writes a value that is no array or map."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if type(value) is int or (type(value) is float and abs(value) >= 1e-4):
        return str(value)
    return {None: "undefined", Odd.NULL: "null", Odd.NAN: "NaN"}.get(value, UNKNOWN)


ROUNDINGS: dict[str, Callable[[float], float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "round": lambda value: math.floor(value + 0.5),
    "abs": abs,
    "negative": lambda value: -value,
}


def _size(values: Iterable[Value]) -> int:
    inner = (
        each.members if isinstance(each, Array) else dict(each.entries).values() if isinstance(each, Map) else ()
        for each in values
    )
    return sum(1 + _size(each) for each in inner)
