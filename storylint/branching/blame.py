"""Gives each obstacle its reason and the one thing at which it is reported, and folds the rest under that."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from storylint.branching.needs import Need, helps_to_meet
from storylint.branching.obstacles import Obstacle, Obstacles
from storylint.branching.outline import Outline, offers_in
from storylint.branching.reasons import Reason, Reasons
from storylint.branching.uses import Uses
from storylint.branching.words import Words
from storylint.model import causes
from storylint.program.blocks import Choice, Place
from storylint.program.expressions import Const, Variable
from storylint.prover.proofs import Proofs
from storylint.source.text import Span

_MOST_WRITES = 3


@dataclass(eq=False)
class Root:
    """A root cause: the first thing behind one or more obstacles."""

    head: Place | Choice
    obstacles: list[Obstacle]
    reason: Reason | None
    """Of the first obstacle. None for a place that nothing leads to."""
    cause: str
    switches: list[Variable]
    """The variables that shut it by never changing."""
    behind: dict[Place | Choice, None] = field(default_factory=dict)
    suppliers: list["Root"] = field(default_factory=list)
    """The roots behind which lies all that could meet its need."""

    @property
    def needs(self) -> tuple[Need, ...]:
        return self.reason.needs if self.reason else ()

    @property
    def is_switched_off(self) -> bool:
        return bool(self.switches) or (bool(self.suppliers) and all(each.switches for each in self.suppliers))


class Blame:
    """Sorts all that is impossible into root causes and what lies behind them."""

    def __init__(self, obstacles: Obstacles, outline: Outline, proofs: Proofs, uses: Uses, words: Words) -> None:
        self._obstacles = obstacles
        self._outline = outline
        self._proofs = proofs
        self._uses = uses
        self._words = words
        self.roots: dict[Place | Choice, Root] = {}
        self.before: dict[Place | Choice, list[Root]] = {}
        """For all else that is impossible, the roots that it lies behind."""
        self._root_of: dict[Obstacle, Root] = {}
        drafts = [self._draft(obstacle) for obstacle in obstacles.all]
        for draft in sorted(drafts, key=_precedence):
            self._adopt(draft)
        for root in self.roots.values():
            root.suppliers = list(dict.fromkeys(self._suppliers(root)))

    def causes_of(self, root: Root) -> Iterator[str]:
        """The faults elsewhere that may be why it is shut."""
        yield from (causes.shut(need.written.at) for need in root.needs if need.written)
        if (failure := root.obstacles[0].failure) and failure.at:
            yield causes.failed(failure.at)
        unset = (each for need in root.needs for each in need.variables if self._uses.is_unset(each))
        yield from (causes.never_set(variable.name) for variable in (*unset, *root.switches))
        yield from (supplier.cause for supplier in root.suppliers)

    def deciding_writes(self, root: Root) -> Iterator[tuple[Variable, Span]]:
        """The assignments that last give a variable the value which shuts it, if they are few."""
        variables = root.needs[0].variables if len(root.needs) == 1 else []
        if len(variables) != 1 or variables[0].hidden or root.switches:
            return
        variable, writes = variables[0], self._uses.writes.get(variables[0], [])
        writing, is_open = {write.block for write in writes}, self._obstacles.open.__contains__
        sites = root.obstacles[0].sites
        tests = (read.block for read in self._uses.reads[variable] if is_open(read.block))
        sources = [block for block in tests if block in sites or any(each.choice in sites for each in offers_in(block))]
        before = set(self._outline.walk_back(sources, lambda tail, head: is_open(tail) and head not in writing))
        last = [write for write in writes if write.block in before and isinstance(write.value, Const)]
        helps = helps_to_meet(root.needs[0], variable)
        spans = dict.fromkeys(each.at for each in last if each.at and not helps(each.value))
        yield from ((variable, at) for at in spans if len(spans) <= _MOST_WRITES)

    def _draft(self, obstacle: Obstacle) -> Root:
        head = next((goal for goal in obstacle.behind if not _is_text(goal)), next(iter(obstacle.behind)))
        is_node = isinstance(head, Place) and not _is_text(head)
        cause = causes.unreached(head.name) if is_node else f"obstacle:{id(head)}"
        reason = None if is_node and obstacle.kind == "island" else self._reason(obstacle)
        fixed = (need.variables for need in reason.needs) if reason else ()
        switches = next((each for each in fixed if each and all(map(self._uses.is_switch, each))), [])
        return Root(head, [obstacle], reason, cause, switches)

    def _reason(self, obstacle: Obstacle) -> Reason:
        if obstacle.kind == "branch" and obstacle.failure and not (obstacle.need and obstacle.need.written):
            return Reason((), "comes after an error that stops play")
        if obstacle.is_lost_call:
            return Reason((), self._words.lost_call)
        if obstacle.need:
            return Reasons(self._proofs, self._words, obstacle.sites).why_not(obstacle.need)
        is_island = obstacle.kind == "island"
        return Reason((), self._words.stranded if is_island else "lies on a way that play never takes")

    def _adopt(self, draft: Root) -> None:
        [obstacle] = draft.obstacles
        if obstacle.kind == "island" and draft.head in self.before:
            root = self.before[draft.head][0]
        elif (root := self.roots.setdefault(draft.head, draft)) is not draft:
            root.obstacles.append(obstacle)
        self._root_of[obstacle] = root
        for goal in obstacle.behind:
            if goal is not root.head and goal not in root.behind:
                root.behind[goal] = None
                self.before.setdefault(goal, []).append(root)

    def _suppliers(self, root: Root) -> Iterator[Root]:
        if not root.reason or root.reason.kind == "contradiction" or len(root.needs) != 1:
            return
        for need in root.needs[0].leaves():
            for variable in need.variables:
                blocks = [write.block for write in self._uses.helping(need, variable)]
                if self._obstacles.open.isdisjoint(blocks):
                    obstacles = (each for block in blocks for each in self._obstacles.before.get(block, ()))
                    roots = (self._root_of.get(obstacle, root) for obstacle in obstacles)
                    yield from (each for each in roots if each is not root)


def _is_text(goal: Place | Choice) -> bool:
    return isinstance(goal, Place) and goal.kind == "text"


def _precedence(draft: Root) -> tuple[bool, bool, int]:
    """Of obstacles before one thing, a true fault is blamed before a switch, and the nearest before the rest."""
    [obstacle] = draft.obstacles
    return obstacle.kind == "island", bool(draft.switches), obstacle.behind[draft.head]
