"""Lays fresh figures into a record without disturbing what its author put there."""

from collections.abc import Mapping
from typing import Any

from storylint.readers.pacing.marks import ESTIMATED, GENERATED, generated_keys

Data = dict[str, Any]

_FIXED_SHAPES = {
    *("tension_curve", "scenes", "axes", "metadata", "cumulative_stats"),
    *("beat_compliance", "arc_position", "previous_chapter_context", "cliffhanger"),
    *("effectiveness_factors", "fatigue_warning", "recommendations"),
}
"""Values that always have the same keys, so that any other key in one of them is the author's."""
_BY_BEAT = {"emotional_beats", "beat_summary", "genre_compliance"}
"""Values that hold one of fixed shape for each beat."""


def merged(old: Data, fresh: Data) -> Data:
    """`old`, with its generated keys brought up to date and its gaps filled. With no `fresh`, what is the author's."""
    if GENERATED in old and not isinstance(old[GENERATED], list):
        return old  # The key means something else here, so nothing that we added could be marked.
    if old.get(ESTIMATED) is True and GENERATED not in old:
        return old  # Another tool's estimate.
    ours = generated_keys(old)
    written = [key for key in fresh if key != ESTIMATED and (key in ours or _is_blank(old, key))]
    if not written:
        return {key: value for key, value in old.items() if key not in ours}
    record = {key: value for key, value in old.items() if key not in ours or key in fresh}
    for key in written:
        record[key] = _renewed(key, old.get(key), fresh[key])
    if ESTIMATED in fresh:
        record[ESTIMATED] = fresh[ESTIMATED]
    record[GENERATED] = [*written, *[ESTIMATED] * bool(fresh.get(ESTIMATED))]
    return record


def merged_by_number(old: Any, fresh: Mapping[int, Data]) -> Any:
    """An object of records keyed by chapter or act. One that is no longer measured keeps only what is the author's."""
    if not isinstance(old, dict):
        return old if old else merged_by_number({}, fresh)
    left, records = dict(fresh), {}
    for key, record in old.items():
        update = left.pop(int(key), {}) if key.isdecimal() and len(key) < 10 else {}
        if not isinstance(record, dict):
            records[key] = record
        elif (new := merged(record, update)) or not record:
            records[key] = new
    return records | {str(number): merged({}, record) for number, record in left.items()}


def merged_window(old: Any, fresh: Mapping[int, Data]) -> Any:
    """A list of records that name their chapter, newest first. Older ones stay only for what is the author's."""
    if not isinstance(old, list):
        return old if old else merged_window([], fresh)
    current, rest = {number: merged({}, record) for number, record in fresh.items()}, []
    left = dict(fresh)
    for record in old:
        number = record.get("chapter") if isinstance(record, dict) else None
        if not isinstance(number, int):
            rest.append(record)
        elif number in left:
            current[number] = merged(record, left.pop(number))
        elif kept := merged(record, {}):
            rest.append({"chapter": number} | kept)
    return [*(current[number] for number in sorted(current, reverse=True)), *rest]


def _is_blank(record: Data, key: str) -> bool:
    """Absent, or one of the placeholders that novel-dev's script writes."""
    value = record.get(key)
    if key == "valley" and value == 10:
        return record.get("average") == 0
    if key in ("average", "peak", "average_tension", "peak_tension"):
        return value in (None, 0)
    return value in (None, "", "UNKNOWN") or (key in ("scenes", "tension_curve") and value == [])


def _renewed(key: str, old: Any, fresh: Any) -> Any:
    if key in _BY_BEAT and isinstance(old, dict):
        return {beat: _with_added_keys(old.get(beat), value) for beat, value in fresh.items()}
    return _with_added_keys(old, fresh) if key in _FIXED_SHAPES else fresh


def _with_added_keys(old: Any, fresh: Any) -> Any:
    if isinstance(old, dict) and isinstance(fresh, dict):
        renewed = {key: _renewed(key, old.get(key), value) for key, value in fresh.items()}
        return renewed | {key: value for key, value in old.items() if key not in fresh}
    if isinstance(old, list) and isinstance(fresh, list):
        return [*map(_with_added_keys, old, fresh), *fresh[len(old) :]]
    return fresh
