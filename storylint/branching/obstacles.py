"""Traces all that is impossible back to the guards, branches and missing links that shut it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from storylint.branching.dead_code import DeadCode
from storylint.branching.needs import Need
from storylint.branching.outline import Outline, is_authored, is_probe, offers_in
from storylint.branching.reasons import Site
from storylint.branching.uses import Uses
from storylint.program.blocks import (
    Block,
    Branch,
    Call,
    Choice,
    Fail,
    Failure,
    Offer,
    Place,
    Program,
    Switch,
    goals_in,
    targets_of,
)
from storylint.program.expressions import Written
from storylint.prover.proofs import Proofs
from storylint.prover.results import Verdict

_MOST_OBSTACLES = 3
"""Remembered for each block that lies behind several."""


@dataclass(eq=False)
class Obstacle:
    """A way on that no player takes, although players come right up to it; or the lack of any way."""

    kind: Literal["guard", "branch", "jump", "island"]
    """A jump is a computed target that never comes up, or a call that never returns."""
    need: Need | None = None
    sites: list[Site] = field(default_factory=list)
    targets: list[Block] = field(default_factory=list)
    behind: dict[Place | Choice, int] = field(default_factory=dict)
    """What it shuts, nearest first, with the number of blocks in between."""

    @property
    def failure(self) -> Failure | None:
        """The runtime error that players run into in place of this way."""
        others = (target for site in self.sites if isinstance(site, Block) for target in targets_of(site.exit))
        return next((each.exit.failure for each in others if isinstance(each.exit, Fail)), None)

    @property
    def is_lost_call(self) -> bool:
        return any(isinstance(site, Block) and isinstance(site.exit, Call) for site in self.sites)


class Obstacles:
    """Finds every obstacle of a program, and what each one shuts."""

    def __init__(self, program: Program, outline: Outline, uses: Uses, proofs: Proofs) -> None:
        self._outline = outline
        goals = (goal for goal in program.goals if not is_probe(goal))
        self._impossible = {goal for goal in goals if proofs.verdict(goal) is Verdict.IMPOSSIBLE}
        self._dead = DeadCode(program, outline, uses, proofs, self._impossible)
        self.open = outline.linked(self._dead.blocks, self._impossible)
        """No player comes to any other block."""
        self.before: dict[Block, list[Obstacle]] = {}
        """For each of those others, what it lies behind."""
        arcs = [(tail, head) for tail, head in self._dead.arcs if tail in self.open]
        self._never_named = {head.at for tail, head in arcs if isinstance(tail.exit, Switch) and head.at}
        """By where they are written, since a node may be lowered more than once."""
        found = [*self._guards(program), *self._branches([arc for arc in arcs if self._is_link(*arc)])]
        found += [Obstacle("island", targets=members) for members in outline.islands(self._is_link)]
        self.all = [obstacle for obstacle in found if self._spread(obstacle)]

    def _is_link(self, tail: Block, head: Block) -> bool:
        """A computed jump that might have led anywhere is no link to a node that it never names."""
        return head.at not in self._never_named or not isinstance(tail.exit, Switch)

    def _guards(self, program: Program) -> list[Obstacle]:
        found: dict[Choice, Obstacle] = {}
        for offer in (offer for block in program.blocks if block in self.open for offer in offers_in(block)):
            if (choice := offer.choice) in self._impossible and offer not in self._dead.unarmed:
                if choice not in found:
                    found[choice] = Obstacle("guard", Need(offer.guard), [choice])
                    found[choice].behind.update({} if choice.hidden else {choice: -1})
                found[choice].targets.append(offer.target)
        return list(found.values())

    def _branches(self, arcs: list[tuple[Block, Block]]) -> Iterator[Obstacle]:
        """A condition that is written once is one obstacle, however often it was lowered."""
        found: dict[Hashable, Obstacle] = {}
        for tail, head in arcs:
            need = Need(tail.exit.test, head is tail.exit.then) if isinstance(tail.exit, Branch) else None
            key = (need.condition.at, need.wanted) if need and isinstance(need.condition, Written) else (tail, head)
            obstacle = found.setdefault(key, Obstacle("branch" if need else "jump", need))
            obstacle.sites.append(tail)
            obstacle.targets.append(head)
        yield from sorted(found.values(), key=lambda obstacle: not (obstacle.need and obstacle.need.written))

    def _spread(self, obstacle: Obstacle) -> bool:
        """Notes what lies behind the obstacle, and tells whether anything does."""

        def has_room(block: Block) -> bool:
            is_new = block not in self.open and block not in passed
            return is_new and (len(self.before.get(block, ())) < _MOST_OBSTACLES or block in obstacle.targets)

        def may_pass(tail: Block, head: Block) -> bool:
            return has_room(head) and self._is_link(tail, head)

        sources, distances = obstacle.targets, count()
        passed: set[Block] = set()
        while sources:
            blocks = list(self._outline.walk(filter(has_room, sources), may_pass))
            passed.update(blocks)
            sources = []
            for block, distance in zip(blocks, distances, strict=False):
                self.before.setdefault(block, []).append(obstacle)
                armed = self._dead.armed_by.get(block, [])
                sources += [each.target if isinstance(each, Offer) else each for each in armed]
                for goal in (*goals_in(block), *(each.choice for each in armed if isinstance(each, Offer))):
                    if isinstance(goal, Place | Choice) and goal in self._impossible and is_authored(goal):
                        obstacle.behind.setdefault(goal, distance)
        return bool(obstacle.behind)
