"""The settings that hold for a story."""

from __future__ import annotations

from collections import abc
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from storylint.model.severity import Severity
from storylint.source.text import Span, whole_file
from storylint.source.tree import Mapping, Scalar

if TYPE_CHECKING:
    from storylint.model.manuscript import Language


class RuleSettings(NamedTuple):
    at: Span
    enabled: bool
    severity: Severity | None
    options: abc.Mapping[str, tuple[Span, Any]]


class PathIgnore(NamedTuple):
    pattern: str
    rules: tuple[Scalar, ...]


class External(NamedTuple):
    """What the host game or a script does to a branching story. Each name has its `text` and `span`."""

    entries: tuple[Scalar, ...] = ()
    """The places at which it may start play."""
    variables: tuple[Scalar, ...] = ()
    """Those that it may set."""
    is_declared: bool = False
    """Even an empty block says that the host does nothing else."""


class Expectation(NamedTuple):
    condition: Scalar
    is_wanted: bool
    """It is to be `possible`, and not `never`."""
    name: str | None = None
    story: Path | None = None
    """With none, it holds for every branching story."""
    story_at: Span | None = None

    def __str__(self) -> str:
        """What follows "expected"."""
        condition = " ".join(self.condition.text.split())
        plain = f"`{condition}` to be possible" if self.is_wanted else f"`{condition}` never to hold"
        return f'"{self.name}"' if self.name else plain


@dataclass(frozen=True, eq=False)
class Settings:
    path: Path | None = None
    """None when the story has no settings file."""
    written: Mapping = field(default_factory=lambda: Mapping({}, whole_file(Path())))
    """The validated file, from which readers take the facts of the story: genre, acts, cast and the like."""
    language: Language | None = None
    draft: bool = False
    estimates: Severity = Severity.NOTE
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    ignores: tuple[PathIgnore, ...] = ()
    rules: abc.Mapping[str, RuleSettings] = field(default_factory=dict)
    baseline: Path | None = None
    external: External = field(default_factory=External)
    expectations: tuple[Expectation, ...] = ()
