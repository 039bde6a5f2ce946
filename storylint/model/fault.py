"""What a rule yields. The engine turns faults into findings."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from storylint.model.severity import Severity
from storylint.source.problem import Related
from storylint.source.text import Span

Outcome = Literal["discovery", "constraint", "limbo"]


class Edit(NamedTuple):
    at: Span
    text: str


@dataclass(frozen=True)
class Fix:
    """Edits that mend a fault beyond doubt."""

    title: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Step:
    """One choice in a playthrough, made at `node`."""

    node: str
    option: str
    outcome: Outcome | None = None
    at: Span | None = None
    remark: str | None = None
    """What to know about this choice, such as "point of no return"."""
    text: str | None = None
    """As the player sees it."""
    index: int | None = None
    """Its position among the choices offered, from 0."""
    chance: bool = False
    """The way needs a lucky draw here."""
    entry: str | None = None
    """On a first step: the place at which the host game starts play."""


@dataclass(frozen=True)
class Fault:
    message: str
    at: Span
    help: str | None = None
    related: tuple[Related, ...] = ()
    subject: str | None = None
    """What the fault is about, for its fingerprint. Give one when the message holds figures that may change."""
    severity: Severity | None = None
    """For a case that is graver or milder than the rule's default."""
    estimated: bool = False
    """It rests on an estimate: a note unless `severity` says warning, and never an error."""
    chapter: int | None = None
    alike: str | None = None
    """One message for all faults that share it, used when they hit more than five chapters. May hold `{chapters}`."""
    explains: tuple[str, ...] = ()
    """The causes that this fault stands for, such as `flag:lamp_lit`."""
    because: tuple[str, ...] = ()
    """Its own causes, nearest first. It is folded into the first of them that is shown."""
    witness: tuple[Step, ...] | None = None
    fix: Fix | None = None
    together: str | None = None
    """One message for all faults that share it, used when one file has more than three. May hold `{count}`."""
    gist: str | None = None
    """What stands for all faults that share it in text output, where they are folded into a cause with many places."""


@dataclass(frozen=True)
class Unchecked:
    """Yielded for something that a rule could not check, so that silence is not taken for an all-clear."""

    reason: str
