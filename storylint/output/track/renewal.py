"""Renews a generated value, and saves the keys that the author added inside it.

A file's schema lists the keys that `track` writes, so any other is the author's. Where the keys are names, of beats or
of characters, the record lists the ones that `track` wrote.
"""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from storylint.source.schema import Schema

Data = dict[str, Any]


class Renewal:
    """Of one record. A place is a path within it, such as `tension_curve/0`."""

    def __init__(self, wrote_name: Callable[[str, str], bool]) -> None:
        """`wrote_name(place, name)` says whether an earlier run put that name there."""
        self._wrote_name = wrote_name
        self.names: dict[str, list[str]] = {}
        """Those that are written now, by place."""
        self.homeless: list[Data] = []
        """The author's keys whose place is gone."""

    def renewed(self, place: str, schema: Schema, old: Any, fresh: Any) -> Any:
        """`fresh` with the author's keys from `old`. It is None for a value that is no longer written."""
        if isinstance(fresh, dict):
            return self._object(place, schema, self._fitting(place, schema, old, {}), fresh)
        if isinstance(fresh, list):
            pairs = enumerate(zip_longest(_aligned(self._fitting(place, schema, old, []), fresh), fresh))
            items = [self.renewed(f"{place}/{index}", schema.get("items", {}), *pair) for index, pair in pairs]
            return items[: len(fresh)]
        self._drop(place, schema, old)
        return fresh

    def _object(self, place: str, schema: Schema, old: Data, fresh: Data) -> Data:
        if fresh and "additionalProperties" in schema:
            self.names[place] = list(fresh)
        known, named = schema.get("properties", {}), schema.get("additionalProperties", {})
        record: Data = {}
        for key in fresh | old:
            if key in fresh or key in known or ("additionalProperties" in schema and self._wrote_name(place, key)):
                value = self.renewed(f"{place}/{key}", known.get(key, named), old.get(key), fresh.get(key))
                record |= {key: value} if key in fresh else {}
            else:
                record[key] = old[key]
        return record

    def _fitting(self, place: str, schema: Schema, old: Any, empty: Any) -> Any:
        if isinstance(old, type(empty)):
            return old
        self._drop(place, schema, old)
        return empty

    def _drop(self, place: str, schema: Schema, old: Any) -> None:
        if isinstance(old, list):
            self.renewed(place, schema, old, [])
        elif isinstance(old, dict) and (kept := self._object(place, schema, old, {})):
            self.homeless.append({"from": place, "kept": kept})


def _aligned(old: list[Any], fresh: list[Any]) -> list[Any]:
    """The old items, each at the index of the fresh one of its name. Without names, they stay in order."""
    if not all(isinstance(item, dict) and "name" in item for item in (*old, *fresh)):
        return old
    left, aligned = list(old), []
    for item in fresh:
        index = next((index for index, each in enumerate(left) if each["name"] == item["name"]), None)
        aligned.append(None if index is None else left.pop(index))
    return aligned + left
