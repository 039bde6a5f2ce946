"""One lenient view of a JSON object or a database row. A wrong type reads as absent."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from storylint.manuscript.naming.numerals import CHINESE, number_of
from storylint.model.ledger import Mark, Origin, Unread
from storylint.translation.message import tr

_LARGEST = 10**9
_NAME_KEYS = ("id", "entity_id", "name")
_DECIMAL = re.compile(r"-?\d{1,9}(?:\.\d{1,20})?")
_CHAPTERS = re.compile(
    r"(?:第|제|ch(?:apter)?|ep(?:isode)?)?[\s._-]{0,2}(\d{1,9})(?:\s?[-–~]\s?(\d{1,9}))?\s?[章화장]?", re.IGNORECASE
)


def chapters_in(value: Any) -> list[int]:
    """The numbers in `12`, `"0012"`, `"第12章"`, `"28-30"` (its two ends) or a list of those."""
    if value is None:
        return []
    if isinstance(value, int):
        return [value] if 0 <= value < _LARGEST and not isinstance(value, bool) else []
    if isinstance(value, list):
        return [number for item in value if not isinstance(item, list) for number in chapters_in(item)]
    if isinstance(value, str):
        found = _CHAPTERS.fullmatch(value.strip())
        return [int(end) for end in found.groups() if end] if found else _in_numerals(value.strip())
    return chapters_in(int(value)) if isinstance(value, float) and value.is_integer() else []


def _in_numerals(text: str) -> list[int]:
    return [number_of(found[1])] if (found := re.fullmatch(f"第?({CHINESE})章", text)) else []


def number_in(value: Any) -> float | None:
    if isinstance(value, str):
        return float(value) if _DECIMAL.fullmatch(value.strip()) else None
    return value if type(value) in (int, float) and abs(value) < _LARGEST else None


def text_in(value: Any) -> str:
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).strip()
    return str(value).lower() if isinstance(value, int | float) else ""


class Record(NamedTuple):
    data: dict[str, Any]
    origin: Origin

    def text(self, *keys: str) -> str:
        """The first of these fields that holds any."""
        for key in keys:
            if (value := self.data.get(key)) is not None and (text := text_in(value)):
                return text
        return ""

    def place(self, *keys: str) -> Origin:
        """Where `text` finds its answer."""
        return next((self.origin.inner(key) for key in keys if self.text(key)), self.origin)

    def number(self, *keys: str) -> float | None:
        for key in keys:
            if (number := number_in(self.data.get(key))) is not None:
                return number
        return None

    def chapter(self, *keys: str) -> int | None:
        for key in keys:
            if numbers := chapters_in(self.data.get(key)):
                return numbers[0]
        return None

    def mark(self, *keys: str, latest: bool = False) -> Mark | None:
        """The first or last chapter of the first field that names any. Here 0 means that it is not known."""
        for key in keys:
            if key in self.data and (numbers := [number for number in chapters_in(self.data[key]) if number]):
                return Mark(max(numbers) if latest else min(numbers), self.origin.inner(key))
        return None

    def flag(self, key: str) -> bool:
        return self.text(key).lower() in ("1", "true", "yes")

    def record(self, *keys: str) -> Record:
        """The object in the first of these fields that holds one; else an empty one."""
        for key in keys:
            if isinstance(value := self._decoded(key), dict):
                return Record(value, self.origin.inner(key))
        return Record({}, self.origin)

    def entries(self) -> Iterator[tuple[str, Record]]:
        """The fields that hold objects."""
        for key, value in self.data.items():
            if isinstance(value, dict):
                yield key, Record(value, self.origin.inner(key))

    def by_chapter(self) -> Iterator[tuple[int, Record]]:
        for key, entry in self.entries():
            if len(numbers := chapters_in(key)) == 1:
                yield numbers[0], entry

    def records(self, key: str) -> list[Record]:
        """The objects in a list, or in an object that gives each a name."""
        return [Record(item, origin) for item, origin in self._items(key) if isinstance(item, dict)]

    def names(self, key: str) -> list[tuple[str, Origin]]:
        """The texts in a list. An object in it stands for its id or name."""
        return [
            (name, origin)
            for item, origin in self._items(key)
            if (name := Record(item, origin).text(*_NAME_KEYS) if isinstance(item, dict) else text_in(item))
        ]

    def _items(self, key: str) -> list[tuple[Any, Origin]]:
        value = self._decoded(key)
        if isinstance(value, list):
            if self.origin.row:  # Nothing inside a row has a place of its own.
                return [(item, self.origin) for item in value]
            return [(item, self.origin.inner(key, index)) for index, item in enumerate(value)]
        if isinstance(value, dict):
            return [(item, self.origin.inner(key, name)) for name, item in value.items()]
        return [] if value is None else [(value, self.origin.inner(key))]

    def _decoded(self, key: str) -> Any:
        """A database keeps lists and objects as JSON text."""
        value = self.data.get(key)
        if isinstance(value, str) and value.startswith(("[", "{")):
            return _decode(value)
        return value


@lru_cache(1024)
def _decode(text: str) -> Any:
    """Scene after scene has the same list of characters."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def unread_number(record: Record, key: str) -> tuple[Unread, ...]:
    """For a chapter number on which a check depends: passing over a bad one must not look like an all-clear."""
    if record.data.get(key) is None or record.chapter(key) is not None:
        return ()
    return (
        Unread(
            record.origin.inner(key),
            tr("`{key}` is not a chapter number, so it was not held against the files", key=key),
        ),
    )
