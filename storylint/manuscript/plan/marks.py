"""Tells what an author put in a state file from what `storylint track` wrote there.

Each record that `track` writes to lists the keys it wrote under `generated`, and has `"estimated": true` where its
main figures are estimates. An author who takes that mark off declares those figures.
"""

from collections import abc
from typing import Any

from storylint.source.tree import Mapping, Sequence, Value

GENERATED = "generated"
ESTIMATED = "estimated"
_MAIN_FIGURES = {
    *("tension_curve", "average_tension", "peak_tension", "valley_tension"),
    *("scenes", "average", "peak", "valley"),
    *("count", "types", "beat_counts"),
}


def generated_keys(record: abc.Mapping[str, Any]) -> set[str]:
    """The keys of a JSON object whose values nobody declared."""
    listed, is_marked = record.get(GENERATED), record.get(ESTIMATED) is True
    if not isinstance(listed, list):
        return set(record) if is_marked else set()
    keys = {key for key in listed if isinstance(key, str)}
    return {GENERATED, ESTIMATED, *(keys - _MAIN_FIGURES if ESTIMATED in keys and not is_marked else keys)}


def authored(value: Value | None) -> Mapping | None:
    """A record less its generated keys; None if it is no record or nothing of it is left."""
    if not isinstance(value, Mapping):
        return None
    marks: dict[str, Any] = dict.fromkeys(value.entries) | {ESTIMATED: value.truth(ESTIMATED, False)}
    if isinstance(value.get(GENERATED), Sequence):
        marks[GENERATED] = [name.text for name in value.scalars(GENERATED)]
    generated = generated_keys(marks)
    entries = {key: entry for key, entry in value.entries.items() if key not in generated}
    return Mapping(entries, value.span) if entries else None
