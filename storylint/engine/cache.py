"""Keeps measures between runs, as JSON with a checksum: loading runs no code, and damage reads as an empty cache."""

import contextlib
import hashlib
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

from storylint.engine.hit import digest
from storylint.engine.rule import Rule
from storylint.source.memo import Memo
from storylint.source.writing import write_atomically

T = TypeVar("T")
_KEPT_SECONDS = 30 * 86_400


@dataclass
class _Shelf:
    """The measures of one story, by kind and key."""

    salt: str
    known: dict[str, dict[str, Any]] | None = None
    used: dict[str, dict[str, Any]] = field(default_factory=dict)
    changed: bool = False


class Cache(Memo):
    """With no folder it lives in memory only."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._shelves: dict[str, _Shelf] = {"": _Shelf("", {})}
        self._name = ""

    @property
    def is_on_disk(self) -> bool:
        return self._folder is not None

    @contextlib.contextmanager
    def shelf(self, name: str, salt: str) -> Iterator[None]:
        """Within, results belong to `name`. What was kept under another `salt` is forgotten."""
        if name not in self._shelves or self._shelves[name].salt != salt:
            self._shelves[name] = _Shelf(salt)
        outer, self._name = self._name, name
        shelf = self._shelves[name]
        shelf.used = {}
        try:
            yield
            if shelf.known is not None:
                shelf.known.update(shelf.used)  # Drops the measures of text that is gone.
                self._save(shelf)
        finally:
            self._name = outer

    def remember(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        shelf = self._shelves[self._name]
        if shelf.known is None:
            shelf.known = self._load(shelf.salt)
        known = shelf.known.setdefault(kind, {})
        if key not in known:
            known[key] = compute()
            shelf.changed = True
        shelf.used.setdefault(kind, {})[key] = known[key]
        return cast(T, known[key])

    def _load(self, salt: str) -> dict[str, dict[str, Any]]:
        if self._folder:
            with contextlib.suppress(OSError, ValueError):
                seal, _, body = (self._folder / f"{digest(self._name)}.measures").read_bytes().partition(b"\n")
                if seal == _seal(salt, body):
                    return cast(dict[str, dict[str, Any]], json.loads(body))
        return {}

    def _save(self, shelf: _Shelf) -> None:
        if not self._folder or not shelf.changed:
            return
        shelf.changed = False
        # A plug-in may have remembered something that is not JSON.
        with contextlib.suppress(OSError, TypeError, ValueError):
            body = json.dumps(shelf.known, separators=(",", ":"), check_circular=False).encode()
            path = self._folder / f"{digest(self._name)}.measures"
            write_atomically(path, _seal(shelf.salt, body) + b"\n" + body, durable=False)
            for other in self._folder.glob("*.measures"):
                if other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    other.unlink()


def user_cache_folder() -> Path | None:
    if chosen := os.environ.get("STORYLINT_CACHE_DIR"):
        return Path(chosen)
    if base := os.environ.get("XDG_CACHE_HOME") or (os.environ.get("LOCALAPPDATA") if os.name == "nt" else None):
        return Path(base, "storylint")
    try:
        return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache") / "storylint"
    except RuntimeError:  # No home folder.
        return None


def code_stamp(rules: Iterable[Rule]) -> str:
    """Changes when storylint or a plug-in does, even with no new version number."""
    packages = {"storylint", *(rule.check.__module__.partition(".")[0] for rule in rules)}
    paths = []
    for module in (sys.modules.get(name) for name in sorted(packages)):
        if hasattr(module, "__path__"):
            for folder, inner, names in os.walk(next(iter(vars(module)["__path__"]))):
                inner[:] = sorted(set(inner) - {"__pycache__"})
                paths += [f"{folder}/{name}" for name in sorted(names)]
        elif file := getattr(module, "__file__", None):
            paths.append(file)
    return digest(sys.version, *map(_stamp, paths))


def _stamp(path: str) -> str:
    try:
        status = os.stat(path)  # noqa: PTH116 - several hundred Path objects would cost more than the calls
    except OSError:
        return path
    return f"{path} {status.st_size} {status.st_mtime_ns}"


def _seal(salt: str, body: bytes) -> bytes:
    return hashlib.sha256(salt.encode() + body).hexdigest().encode()
