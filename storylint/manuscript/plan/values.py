"""Declared values in the forms that authors and their tools write. What makes no sense reads as absent."""

from collections import Counter, abc

from storylint.model.pacing import Declared
from storylint.source.tree import Mapping, Scalar, Sequence, Value

MOST_CHAPTERS = 1_000_000
_PLACEHOLDERS = {"", "unknown", "tbd", "todo", "n/a", "-", "?", "미정", "待定", "未知"}
_STRENGTHS = {"strong": 9.0, "medium": 6.0, "weak": 3.0, "强": 9.0, "中": 6.0, "弱": 3.0}


def is_placeholder(scalar: Scalar) -> bool:
    return scalar.text.strip().casefold() in _PLACEHOLDERS


def level(value: Value | None) -> float | None:
    number = value.number if isinstance(value, Scalar) else None
    return float(number) if number is not None and 1 <= number <= 10 else None


def chapter_number(value: Value | None) -> int | None:
    whole = value.whole if isinstance(value, Scalar) else None
    return whole if whole is not None and 0 <= whole <= MOST_CHAPTERS else None


def level_range(value: Value | None) -> tuple[float, float] | None:
    if not isinstance(value, Sequence) or len(value.items) != 2:
        return None
    numbers = (item.number for item in value.items if isinstance(item, Scalar))
    ends = sorted(float(number) for number in numbers if number is not None and 0 <= number <= 10)
    return (ends[0], ends[1]) if len(ends) == 2 and ends[1] > 0 else None


def beat_counts(value: Value | None) -> Declared[abc.Mapping[str, int]] | None:
    """From a name, a list of names or of records, or a mapping of names to counts or to lists."""
    counts: Counter[str] = Counter()
    if isinstance(value, Mapping):
        for name, entry in value.entries.items():
            if (count := _count(entry.value)) is not None:
                counts[name] += count
        return Declared(dict(counts), value.span) if counts or not value.entries else None
    if value is None:
        return None
    items = value.items if isinstance(value, Sequence) else [value]
    for item in items:
        if isinstance(item, Mapping) and "emotion" not in item:
            counts.update(inner.value if (inner := beat_counts(item)) else {})
        elif (named := item.scalar("emotion") if isinstance(item, Mapping) else item) and isinstance(named, Scalar):
            names = named.text.split(",") if isinstance(named.value, str) and not is_placeholder(named) else []
            counts.update(name.strip() for name in names if name.strip())
    if counts.pop("none", None) is None and items and not counts:
        return None
    return Declared(dict(counts), value.span)


def _count(value: Value) -> int | None:
    if isinstance(value, Sequence):
        return len(value.items)
    whole = value.whole("count") if isinstance(value, Mapping) else value.whole
    return whole if whole is not None and 0 <= whole <= 10_000 else None


def hook_type(*candidates: Scalar | None) -> Declared[str] | None:
    """The first of the candidates that says something."""
    for scalar in candidates:
        if scalar and not is_placeholder(scalar):
            return Declared("none" if scalar.value is False else scalar.text.strip(), scalar.span)
    return None


def open_hooks(value: Value | None) -> Declared[tuple[Declared[str], ...]] | None:
    """From a text, or a list of texts or of records that describe one."""
    if value is None:
        return None
    items = value.items if isinstance(value, Sequence) else [value]
    named = (
        item.scalar("content", "hook", "description", "id") if isinstance(item, Mapping) else item for item in items
    )
    texts = (each for each in named if isinstance(each, Scalar) and isinstance(each.value, str))
    hooks = tuple(Declared(" ".join(each.text.split()), each.span) for each in texts if not is_placeholder(each))
    return Declared(hooks, value.span) if hooks or not items else None


def hook_strength(scalar: Scalar | None) -> Declared[float] | None:
    if scalar is None:
        return None
    number = _STRENGTHS.get(scalar.text.strip().casefold(), scalar.number)
    if number is None or not 0 <= number <= 100:
        return None
    return Declared(number / 10 if number > 10 else float(number), scalar.span)  # Some projects score out of 100.
