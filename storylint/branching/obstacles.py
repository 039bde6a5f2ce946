"""Traces all that is impossible back to the guards, branches and missing links that shut it."""

from collections.abc import Container, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from storylint.branching.needs import Need
from storylint.branching.outline import Outline, marks_in, offers_in
from storylint.branching.reasons import Site
from storylint.program.blocks import (
    Ask,
    Block,
    Branch,
    Call,
    Choice,
    Exit,
    Goal,
    Place,
    Program,
    Return,
    Switch,
    Thread,
    goals_in,
    targets_of,
)
from storylint.program.expressions import TRUE, Not, Written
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


class Obstacles:
    def __init__(self, program: Program, outline: Outline, proofs: Proofs) -> None:
        self._outline = outline
        self._proofs = proofs
        self._impossible = {goal for goal in program.goals if proofs.verdict(goal) is Verdict.IMPOSSIBLE}
        self._blocks_of: dict[Goal, list[Block]] = {}
        for block in program.blocks:
            for goal in goals_in(block):
                self._blocks_of.setdefault(goal, []).append(block)
        self._dead = {block: None for block in program.blocks if not self._impossible.isdisjoint(marks_in(block))}
        self._entries = {entry.block for entry in program.entries}
        self._maybe = outline.linked(self._dead, self._impossible)
        arcs = self._trace_back(program)
        self.open = outline.linked(self._dead, self._impossible)
        """No player comes to any other block."""
        self.before: dict[Block, list[Obstacle]] = {}
        """For each of those others, what it lies behind."""
        found = [*self._guards(program), *self._branches(arcs)]
        found += [Obstacle("island", targets=members) for members in outline.islands()]
        self.all = [obstacle for obstacle in found if self._spread(obstacle)]

    def _trace_back(self, program: Program) -> list[tuple[Block, Block]]:
        """Finds the dead blocks that lead to impossible goals, and returns the arcs that enter them from live ones."""
        maybe, dead, flow = self._maybe, self._dead, self._outline.flow
        pending = [block for block in dead if any(is_told(place) for place in marks_in(block))]
        for block in (block for block in program.blocks if block in maybe):
            if any(each.choice in self._impossible for each in offers_in(block)) and not self._is_live(block):
                dead[block] = None
                pending.append(block)
        arcs = []
        for head in pending:
            for tail, arc in flow.pred[head].items():
                if tail not in maybe or tail in dead or None not in arc["ways"]:
                    continue
                if _goes_on_only_to(tail.exit, dead) or not self._is_live(tail):
                    dead[tail] = None
                    pending.append(tail)
                else:
                    arcs.append((tail, head))
        return arcs

    def _is_live(self, block: Block) -> bool:
        """Whether play may come to the block. Where the prover cannot be asked of it, what leads there tells."""
        pending, seen = [block], {block}
        for head in pending:
            if (is_live := self._answer_for(head)) is not None or head in self._entries:
                if is_live is not False:
                    return True
                continue
            for tail, arc in self._outline.flow.pred[head].items():
                if tail not in self._maybe or tail in self._dead:
                    continue
                if any(way and way.choice not in self._impossible for way in arc["ways"]):
                    return True
                is_taken = self._is_taken(tail, head) if None in arc["ways"] else False
                if is_taken:
                    return True
                if is_taken is None and tail not in seen:
                    seen.add(tail)
                    pending.append(tail)
        return False

    def _answer_for(self, block: Block) -> bool | None:
        own = [goal for goal in goals_in(block) if len(self._blocks_of[goal]) == 1]
        if any(goal not in self._impossible for goal in own):
            return True
        if isinstance(block.exit, Branch | Switch):
            return self._proofs.meets(block, TRUE)
        return next((self._proofs.meets(goal, TRUE) for goal in own if isinstance(goal, Choice)), None)

    def _is_taken(self, tail: Block, head: Block) -> bool | None:
        if not isinstance(exit := tail.exit, Branch) or exit.then is exit.otherwise:
            return None
        return self._proofs.meets(tail, exit.test if head is exit.then else Not(exit.test))

    def _guards(self, program: Program) -> list[Obstacle]:
        found: dict[Choice, Obstacle] = {}
        for offer in (offer for block in program.blocks if block in self.open for offer in offers_in(block)):
            if (choice := offer.choice) in self._impossible:
                if choice not in found:
                    found[choice] = Obstacle("guard", Need(offer.guard), [choice])
                    found[choice].behind.update({} if choice.hidden else {choice: -1})
                found[choice].targets.append(offer.target)
        return list(found.values())

    def _branches(self, arcs: list[tuple[Block, Block]]) -> Iterator[Obstacle]:
        """A condition that is written once is one obstacle, however often it was lowered."""
        found: dict[Hashable, Obstacle] = {}
        for tail, head in arcs:
            if tail not in self.open:
                continue
            need = Need(tail.exit.test, head is tail.exit.then) if isinstance(tail.exit, Branch) else None
            key = (need.condition.at, need.wanted) if need and isinstance(need.condition, Written) else (tail, head)
            obstacle = found.setdefault(key, Obstacle("branch" if need else "jump", need))
            obstacle.sites.append(tail)
            obstacle.targets.append(head)
        yield from found.values()

    def _spread(self, obstacle: Obstacle) -> bool:
        """Notes what lies behind the obstacle, and tells whether anything does."""

        def has_room(block: Block) -> bool:
            return block not in self.open and len(self.before.get(block, ())) < _MOST_OBSTACLES

        blocks = list(self._outline.walk(filter(has_room, obstacle.targets), lambda _, head: has_room(head)))
        for distance, block in enumerate(blocks):
            self.before.setdefault(block, []).append(obstacle)
            for goal in goals_in(block):
                if isinstance(goal, Place | Choice) and goal in self._impossible and is_told(goal):
                    obstacle.behind.setdefault(goal, distance)
        return bool(obstacle.behind)


def is_told(goal: Place | Choice) -> bool:
    """Whether the author wrote it, so that a finding may name it."""
    return not goal.hidden if isinstance(goal, Choice) else goal.kind != "probe"


def _goes_on_only_to(exit: Exit, blocks: Container[Block]) -> bool:
    if isinstance(exit, Call | Thread):
        return exit.target in blocks
    return not isinstance(exit, Ask | Return) and all(target in blocks for target in targets_of(exit))
