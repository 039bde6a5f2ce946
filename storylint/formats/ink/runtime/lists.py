"""ink's lists: sets of numbered items."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(eq=False, repr=False)
class Origin:
    """A `LIST` declaration."""

    name: str
    items: list[Item] = field(default_factory=list)

    def __repr__(self) -> str:
        return self.name

    def numbered(self, number: int) -> frozenset[Item]:
        return frozenset([item for item in self.items if item.number == number][:1])


class Item(NamedTuple):
    """The fields stand in the order by which ink sorts items."""

    number: int
    list_name: str
    name: str
    origin: Origin

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Emptied:
    """An empty list that remembers what it held. It is made only where `LIST_ALL` or `LIST_INVERT` may ask."""

    origins: frozenset[Origin]

    def __bool__(self) -> bool:
        return False


Items = frozenset[Item]
List = Items | Emptied
EMPTY: Items = frozenset()


def items_of(value: List) -> Items:
    return EMPTY if isinstance(value, Emptied) else value


def origins_of(value: List) -> frozenset[Origin]:
    return value.origins if isinstance(value, Emptied) else frozenset(item.origin for item in value)


def all_items(origins: Iterable[Origin]) -> Items:
    return frozenset(item for origin in origins for item in origin.items)


def remembering(old: object, new: object) -> object:
    """`new`, which takes over the origins of `old` if it is an empty list."""
    if not new and isinstance(new, frozenset | Emptied) and isinstance(old, frozenset | Emptied):
        return Emptied(origins) if (origins := origins_of(old)) else EMPTY
    return new


def shifted(items: Items, step: int) -> Items:
    return EMPTY.union(*(item.origin.numbered(item.number + step) for item in items))


def is_above(left: Items, right: Items) -> bool:
    return bool(left) and (not right or min(left).number > max(right).number)


def is_at_least(left: Items, right: Items) -> bool:
    if not left or not right:
        return bool(left)
    return min(left).number >= min(right).number and max(left).number >= max(right).number


def between(items: Items, low: object, high: object) -> Items:
    """A bound is a number or a list; any other leaves that side open."""
    least = low if type(low) is int else min(low).number if isinstance(low, frozenset) and low else 0
    most = high if type(high) is int else max(high).number if isinstance(high, frozenset) and high else 2**31
    return frozenset(item for item in items if least <= item.number <= most)
