"""Moves a part of the model to where its text now stands."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast

from storylint.source.text import Span

T = TypeVar("T")
_PLAIN = frozenset((str, int, float, bool, type(None)))


def relocated(value: T, move: Callable[[Span], Span]) -> T:
    """A copy of a part of the model, with each of its spans moved."""

    def copy(part: Any) -> Any:
        kind: type = type(part)
        if kind is Span:
            return move(part)
        if names := _field_names(kind):
            return kind(*[each if type(each := getattr(part, name)) in _PLAIN else copy(each) for name in names])
        if kind is tuple:
            return part and tuple(map(copy, part))
        return {key: copy(each) for key, each in part.items()} if kind is dict else part

    return cast(T, copy(value))


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else getattr(kind, "_fields", ())
