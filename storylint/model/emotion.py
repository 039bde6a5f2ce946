"""The emotional architecture that an author declared: in the settings, in state files and in the episodes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from storylint.model.pacing import Declared
from storylint.source.text import Span

BEAT_SECONDS = {"micro-moment": (5, 10), "crack": (15, 30), "confession": (30, 60)}
"""A turning point takes its whole episode."""
STAGES = ("transaction", "alliance", "investment", "bond", "integration")
NEED_LAYERS = ("surface", "deeper", "deepest")
ACHE_STEPS = ("established", "complicated", "threatened", "resolved")


@dataclass(frozen=True)
class Beat:
    """A marker in an episode."""

    kind: str | None
    """None for a kind that the scheme does not have."""
    episode: int
    at: Span
    seconds: float | None = None
    part: str | None = None
    """The part of the episode that it stands in, such as `hook`."""
    episode_seconds: int | None = None
    """Where the last timecode of its episode ends."""


class Anchor(NamedTuple):
    name: str
    types: tuple[str, ...]
    at: Span


class CharacterNeed(NamedTuple):
    character: str
    layer: str
    want: str | None
    revealed: Declared[int] | None
    at: Span


class Ache(NamedTuple):
    type: str | None
    steps: Mapping[str, Declared[int]]
    at: Span


class StagePoint(NamedTuple):
    stage: str
    episode: int
    at: Span


class Catharsis(NamedTuple):
    size: str
    episode: int
    at: Span


class Cliffhanger(NamedTuple):
    type: str | None
    """None for one that rests on the plot alone."""
    episode: int
    major: bool
    at: Span


class DatedEntry(NamedTuple):
    """An entry of a state file's list, such as `Ep 10: lets the ferry go`."""

    text: str
    """Without its date."""
    episode: int | None
    at: Span


@dataclass(frozen=True)
class CharacterState:
    name: str
    surface_need: str | None
    deeper_need_revealed: Declared[bool] | None
    mask: str | None
    cracks: tuple[DatedEntry, ...]
    stage: Declared[str] | None


@dataclass(frozen=True)
class Snapshot:
    """One file's `emotional_state`."""

    at: Span
    episode: int | None
    """The episode after which it holds, if the file says so."""
    characters: tuple[CharacterState, ...]
    stage: Declared[str] | None
    markers_hit: tuple[DatedEntry, ...]
    markers_pending: tuple[DatedEntry, ...]


@dataclass(frozen=True)
class EmotionSchedule:
    """The `emotion:` block of the settings."""

    at: Span | None = None
    """None when no part of the architecture is planned there."""
    anchors: tuple[Anchor, ...] = ()
    protagonists: Mapping[str, Span] = field(default_factory=dict)
    needs: tuple[CharacterNeed, ...] = ()
    ache: Ache | None = None
    low_point: int | None = None
    stages: tuple[StagePoint, ...] = ()
    catharses: tuple[Catharsis, ...] = ()
    cliffhangers: tuple[Cliffhanger, ...] = ()


@dataclass(frozen=True)
class EmotionPlan:
    schedule: EmotionSchedule = field(default_factory=EmotionSchedule)
    snapshots: tuple[Snapshot, ...] = ()
    """Oldest first; those without a date come last."""
    beats: tuple[Beat, ...] = ()
    uses_scheme: bool = False
    """False for a story that declares only `moods`."""
    moods: Mapping[int, Declared[tuple[str, ...]]] = field(default_factory=dict)
    """By chapter, the `emotional_beat` of each of its scenes, as written."""
