"""Carries places over from one version of a text to another."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from storylint.source.text import Source, Span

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


def moved(span: Span, source: Source) -> Span | None:
    """The same words in the newer text. None if the edit touched them."""
    if span.path != source.path:
        return span
    head, tail = unchanged(span.source.text, source.text)
    shift = len(source.text) - len(span.source.text)
    if span.end <= head:
        return source.span(span.start, span.end)
    if span.start >= len(span.source.text) - tail:
        return source.span(span.start + shift, span.end + shift)
    # Between two edits, or in lines that an edit only seems to touch because they begin as it does.
    line = span.source.line_span(span.line)
    start = source.text.find(line.text, max(min(head, line.start) - abs(shift), 0))
    if start < 0 or span.end > line.end or source.text.find(line.text, start + 1, len(source.text) - tail) >= 0:
        return None
    return source.span(start + span.start - line.start, start + span.end - line.start)


@lru_cache(maxsize=1)
def unchanged(old: str, new: str) -> tuple[int, int]:
    """How many characters the texts share at their start, and how many more at their end."""
    head = _shared_start(old, new)
    return head, _shared_start(old[head:][::-1], new[head:][::-1])


def _shared_start(one: str, other: str) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low
