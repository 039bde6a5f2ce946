"""The measures that a server keeps between edits."""

import contextlib
from collections.abc import Callable, Iterator
from typing import TypeVar

from storylint.engine.cache import Cache, code_stamp, user_cache_folder

T = TypeVar("T")


class Memory(Cache):
    """A story's first check shares the cache of `storylint check`. Later ones stay in memory, and write nothing.

    Every pass over the chapters comes through here, which makes it the place to stop one.
    """

    def __init__(self, checkpoint: Callable[[], None]) -> None:
        super().__init__()
        self._checkpoint = checkpoint
        self._code = code_stamp(())
        self._checked: set[str] = set()
        self._behind: Cache | None = None

    @property
    def is_on_disk(self) -> bool:
        return True

    @contextlib.contextmanager
    def shelf(self, name: str, salt: str) -> Iterator[None]:
        # A server outlives upgrades, and must not file its old code's measures under the new code's name.
        is_first = name not in self._checked and code_stamp(()) == self._code
        behind = self._behind = Cache(user_cache_folder()) if is_first else None
        with super().shelf(name, salt), behind.shelf(name, salt) if behind else contextlib.nullcontext():
            yield
        self._checked.add(name)

    def remember(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        self._checkpoint()
        behind = self._behind
        return super().remember(kind, key, (lambda: behind.remember(kind, key, compute)) if behind else compute)
