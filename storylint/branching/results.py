"""The records in which rules and reports get their verdicts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from storylint.model.fault import Step
from storylint.model.severity import Severity
from storylint.program.blocks import Choice, Place
from storylint.program.expressions import Doubt
from storylint.prover.results import Verdict
from storylint.source.problem import Related
from storylint.source.text import Span

Witness = tuple[Step, ...]
Uncertainty = Literal["budget", "not understood", "external", "draft"]


@dataclass(frozen=True)
class Proof:
    """The verdict on one node, ending, option, branch of text or runtime error."""

    verdict: Verdict
    reason: str | None = None
    """Why it is impossible, such as "needs `courage` 10; the most possible here is 8".

    Only the first thing behind an obstacle has one. What lies further behind has `because` alone.
    """
    because: tuple[str, ...] = ()
    """The causes of its being impossible, nearest first."""
    cause: str | None = None
    """The name under which the first thing behind an obstacle explains the rest."""
    free_text: bool = False
    """It is impossible in scripted play, yet free text could still open the way."""
    assumptions: tuple[str, ...] = ()
    """Points that the format leaves open, and on which the verdict rests. Each completes "this assumes that"."""
    related: tuple[Related, ...] = ()
    doubt: Uncertainty | None = None
    """Why it is undecided."""
    playthrough: Callable[[], Witness] | None = field(default=None, repr=False, compare=False)

    @property
    def witness(self) -> Witness | None:
        """The choices that lead there. It is built anew on each call, at a cost in proportion to its length."""
        return self.playthrough() if self.playthrough else None

    @property
    def caveats(self) -> str:
        """What a verdict of impossible rests on, as a clause to end a message with. May be empty."""
        notes = ["free text could still open the way"] * self.free_text
        notes += [f"this assumes that {each}" for each in self.assumptions]
        return f" ({'; '.join(notes)})" if notes else ""

    @property
    def is_certain(self) -> bool:
        return not (self.free_text or self.assumptions)


@dataclass(frozen=True)
class Shutout:
    """What to report of something that no player comes to."""

    proof: Proof
    at: Span
    """The condition that is to blame, or else the thing itself."""
    help: str | None = None
    stakes: str = ""
    """A clause such as ", which cuts off 2 nodes"."""
    severity: Severity | None = None
    """For what is shut on purpose."""
    orphan: Literal["alone", "in a circle"] | None = None
    """Nothing leads to it, or only what lies behind it."""
    guards: tuple[str, ...] = ()
    """The cause that it shares with all else that the same condition shuts."""


@dataclass(frozen=True)
class SoftLock:
    """Places in which a player can be caught, with no ending left in reach."""

    place: Place
    witness: Witness
    """Ends at `place`, already trapped. The point of no return, if there is one, has a remark."""
    finishing: Proof
    """That it is impossible to finish from there: for what cause, and with what reservations."""
    others: tuple[Place, ...] = ()
    """The other places among which the player can still wander."""
    has_options: bool = False
    """Something can still be chosen, though to no end."""
    state: str = ""
    """What keeps the ways out shut, such as "without `keycard`"."""
    shut: tuple[Choice, ...] = ()
    may_be_ending: bool = False
    """Nothing shows that it is an accident, in a format that does not mark its endings."""


@dataclass(frozen=True)
class SoftLocks:
    found: tuple[SoftLock, ...] = ()
    doubt: Uncertainty | None = None
    """Why there may be traps beyond those found."""
    unsettled: tuple[Place, ...] = ()
    """Where they would be."""

    @property
    def verdict(self) -> Literal["none", "found", "undecided"]:
        return "found" if self.found else "undecided" if self.doubt else "none"


class VariableUses(NamedTuple):
    reads: tuple[Span, ...]
    writes: tuple[Span, ...]


class OpenQuestions(NamedTuple):
    """What is undecided for one reason. Each question begins with "whether"."""

    why: Uncertainty
    doubts: tuple[Doubt, ...]
    questions: tuple[Related, ...]


class PlayError(NamedTuple):
    """A runtime error that a player can run into."""

    message: str
    at: Span
    help: str | None
    witness: Witness
    entry: str | None
    """The place at which the host game starts that playthrough."""
    is_steered: bool
    """The host game has a say in a condition of its last turn."""
