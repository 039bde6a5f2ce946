"""YAML and JSON as one tree of values that know their spans.

The accessors forgive a wrong type and answer with nothing, so a reader can go on past what the schema reports.
The classes are not frozen, which would double the time that it takes to make a value.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from storylint.source.problem import Problem, Related
from storylint.source.text import Span
from storylint.translation.message import tr

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}(\.[0-9]*)?|(\.[0-9]+))")


@dataclass(slots=True, eq=False)
class Scalar:
    value: str | int | float | bool | None
    text: str
    """As written, less its quotes, so that the id `007` is not 7."""
    span: Span

    @property
    def number(self) -> int | float | None:
        """The value as a finite number, even when it is in quotes or full-width digits."""
        if isinstance(self.value, str):
            text = unicodedata.normalize("NFKC", self.value).strip()
            found = _NUMBER.fullmatch(text)
            return None if not found else float(text) if found[1] or found[2] else int(text)
        if self.value is None or isinstance(self.value, bool):
            return None
        return self.value if math.isfinite(self.value) else None

    @property
    def whole(self) -> int | None:
        number = self.number
        return int(number) if number is not None and number == int(number) else None


@dataclass(slots=True, eq=False)
class Sequence:
    items: list[Value]
    span: Span


class Entry(NamedTuple):
    key: Scalar
    value: Value


@dataclass(slots=True, eq=False)
class Mapping:
    entries: dict[str, Entry]
    span: Span

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def get(self, *keys: str) -> Value | None:
        """The value of the first of these keys that has one."""
        for key in keys:
            entry = self.entries.get(key)
            if entry and not is_empty(entry.value):
                return entry.value
        return None

    def scalar(self, *keys: str) -> Scalar | None:
        return next((value for key in keys if isinstance(value := self.get(key), Scalar)), None)

    def text(self, *keys: str) -> str | None:
        scalar = self.scalar(*keys)
        return scalar.text if scalar else None

    def number(self, *keys: str) -> int | float | None:
        scalar = self.scalar(*keys)
        return scalar.number if scalar else None

    def whole(self, *keys: str) -> int | None:
        scalar = self.scalar(*keys)
        return scalar.whole if scalar else None

    def truth(self, key: str, default: bool) -> bool:
        scalar = self.scalar(key)
        return scalar.value if scalar and isinstance(scalar.value, bool) else default

    def mapping(self, *keys: str) -> Mapping:
        """The mapping under the first of these keys that has one; else an empty one."""
        return next((value for key in keys if isinstance(value := self.get(key), Mapping)), Mapping({}, self.span))

    def items(self, *keys: str) -> list[Value]:
        """The list under a key. A lone value counts as a list of one."""
        value = self.get(*keys)
        return [] if value is None else value.items if isinstance(value, Sequence) else [value]

    def mappings(self, *keys: str) -> list[Mapping]:
        return [item for item in self.items(*keys) if isinstance(item, Mapping)]

    def scalars(self, *keys: str) -> list[Scalar]:
        return [item for item in self.items(*keys) if isinstance(item, Scalar) and not is_empty(item)]


Value = Scalar | Sequence | Mapping


class Document(NamedTuple):
    root: Value
    problems: tuple[Problem, ...]

    @property
    def top(self) -> Mapping:
        return self.root if isinstance(self.root, Mapping) else Mapping({}, self.root.span)


def is_empty(value: Value) -> bool:
    return isinstance(value, Scalar) and value.value is None


def plain(value: Value) -> Any:
    """The same data as dicts, lists and scalars."""
    if isinstance(value, Mapping):
        return {key: plain(entry.value) for key, entry in value.entries.items()}
    if isinstance(value, Sequence):
        return [plain(item) for item in value.items]
    return value.value


def scalars_in(value: Value) -> Iterator[Scalar]:
    """Every scalar value below `value`, keys aside."""
    pending = [value]
    while pending:
        current = pending.pop()
        if isinstance(current, Scalar):
            yield current
        elif isinstance(current, Sequence):
            pending.extend(current.items)
        else:
            pending.extend(entry.value for entry in current.entries.values())


def put(entries: dict[str, Entry], key: Scalar, value: Value, problems: list[Problem]) -> None:
    """Add an entry. Of two with the same key the later wins, and both places are reported."""
    if earlier := entries.get(key.text):
        problems.append(
            Problem(
                "duplicate-key",
                tr("`{key}` is defined twice, and this one replaces the first", key=key.text),
                key.span,
                tr("rename one of them, or join the two"),
                (Related(earlier.key.span, tr("first defined here")),),
            )
        )
    entries[key.text] = Entry(key, value)
