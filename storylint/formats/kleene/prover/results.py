"""What the prover answers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from storylint.model.fault import Step
from storylint.model.scenario import Node, Option
from storylint.source.problem import Related

Witness = tuple[Step, ...]
Doubt = Literal["budget", "not understood", "external", "draft"]


class Verdict(StrEnum):
    REACHABLE = "reachable"
    IMPOSSIBLE = "impossible"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Proof:
    """The verdict on one node, ending or option."""

    verdict: Verdict
    reason: str | None = None
    """Why it is impossible, such as "needs `courage` 10; the most possible here is 8".

    Only a root cause has one: an option shut in a node that can be reached, or a node whose gate turns away all
    who come to it. What merely lies behind those has `because` alone.
    """
    because: tuple[str, ...] = ()
    """The causes of its being impossible, nearest first. For what lies behind a shut option, that is the option's
    `cause`; behind a shut gate, `causes.unreached` of that node. Empty for a place that no link leads to."""
    cause: str | None = None
    """The name under which a root cause explains what lies behind it."""
    free_text: bool = False
    """It is impossible in scripted play, yet free text could still open the way."""
    rescheduled: tuple[str, ...] = ()
    """Events scheduled again while queued, where the verdict rests on keeping the copy that is due first."""
    related: tuple[Related, ...] = ()
    doubt: Doubt | None = None
    """Why it is undecided."""
    playthrough: Callable[[], Witness] | None = field(default=None, repr=False, compare=False)

    @property
    def witness(self) -> Witness | None:
        """The choices that lead there. It is built anew on each call, at a cost in proportion to its length."""
        return self.playthrough() if self.playthrough else None


@dataclass(frozen=True)
class Trap:
    """Nodes in which a player can be caught, with no ending left in reach."""

    node: Node
    witness: Witness
    """Ends at `node`, already trapped. The point of no return, if there is one, has a remark."""
    finishing: Proof
    """That it is impossible to finish from there: for what cause, and with what reservations."""
    others: tuple[Node, ...] = ()
    """The other nodes among which the player can still wander."""
    has_options: bool = False
    """Something can still be chosen, though to no end."""
    state: str = ""
    """What keeps the ways out shut, such as "without `keycard`"."""
    shut: tuple[Option, ...] = ()


@dataclass(frozen=True)
class SoftLocks:
    verdict: Literal["none", "found", "undecided"]
    found: tuple[Trap, ...] = ()
    doubt: Doubt | None = None
    """Why there may be traps beyond those found."""
    unsettled: tuple[Node, ...] = ()
    """Where they would be."""
