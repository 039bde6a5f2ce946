"""Tells what an author put in a state file from what `storylint track` wrote there.

Each record that `track` writes to lists the keys it wrote under `generated`, and has `"estimated": true` where they
rest on an estimate. An author who takes that mark off takes the record over.
"""

from collections import abc
from typing import Any

from storylint.source.tree import Mapping, Value

GENERATED = "generated"
ESTIMATED = "estimated"


def generated_keys(record: abc.Mapping[str, Any]) -> set[str]:
    """The keys of a JSON object whose values nobody declared."""
    listed, is_marked = record.get(GENERATED), record.get(ESTIMATED) is True
    if not isinstance(listed, list):
        return set(record) if is_marked else set()
    if ESTIMATED in listed and not is_marked:
        return {GENERATED}
    return {GENERATED, *(key for key in listed if isinstance(key, str))}


def authored(value: Value | None) -> Mapping | None:
    """A record less its generated keys; None if it is no record or nothing of it is left."""
    if not isinstance(value, Mapping):
        return None
    marks: dict[str, Any] = dict.fromkeys(value.entries) | {ESTIMATED: value.truth(ESTIMATED, False)}
    if names := value.scalars(GENERATED):
        marks[GENERATED] = [name.text for name in names]
    generated = generated_keys(marks)
    entries = {key: entry for key, entry in value.entries.items() if key not in generated}
    return Mapping(entries, value.span) if entries else None
