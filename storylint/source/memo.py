"""Results that are worth working out only once."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Memo:
    """Remembers for as long as it lives. The engine's cache also remembers between runs."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], Any] = {}

    def remember(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """`compute` gives JSON data (lists, not tuples) that depends on nothing but `key`. Do not change the result."""
        if (kind, key) not in self._known:
            self._known[kind, key] = compute()
        return cast(T, self._known[kind, key])
