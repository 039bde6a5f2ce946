"""Works back from what is impossible to the points at which players go another way."""

from collections.abc import Collection, Container

from storylint.branching.needs import Need
from storylint.branching.outline import Outline, is_probe, marks_in, offers_in
from storylint.branching.uses import Uses
from storylint.program.blocks import (
    Ask,
    Block,
    Branch,
    Call,
    Choice,
    Exit,
    Goal,
    Offer,
    Program,
    Return,
    Switch,
    Thread,
    goals_in,
    targets_of,
)
from storylint.program.expressions import TRUE, Const, Not, any_of, plain
from storylint.prover.proofs import Proofs


class DeadCode:
    """The blocks that no player comes to, and the arcs at which they begin.

    A lowering may arm a link or a jump in one place, by setting a variable, and act on that in another. Where all
    that would arm it is dead, the search goes on from there, since that is where the author's own condition stands.
    """

    def __init__(
        self, program: Program, outline: Outline, uses: Uses, proofs: Proofs, impossible: Collection[Goal]
    ) -> None:
        self._outline = outline
        self._uses = uses
        self._proofs = proofs
        self._impossible = impossible
        self._entries = {entry.block for entry in program.entries}
        self._blocks_of: dict[Goal, list[Block]] = {}
        for block in program.blocks:
            for goal in goals_in(block):
                self._blocks_of.setdefault(goal, []).append(block)
        self.blocks = {block: None for block in program.blocks if any(each in impossible for each in marks_in(block))}
        """No player comes to these, nor to what only they lead to."""
        self.arcs: list[tuple[Block, Block]] = []
        """Those that enter dead blocks from blocks that were not known to be dead."""
        self.armed_by: dict[Block, list[Offer | Block]] = {}
        """For dead blocks, the offers that they would open and the blocks that they would send play to."""
        self.unarmed: set[Offer] = set()
        self._maybe_live = outline.linked(self.blocks, impossible)
        self._pending = list(self.blocks)
        for block in program.blocks:
            if block in self._maybe_live and (shut := [each for each in offers_in(block) if each.choice in impossible]):
                self._examine_offers(block, shut)
        for block in self._pending:
            self._examine_arcs_to(block)

    def _examine_offers(self, block: Block, shut: list[Offer]) -> None:
        if not self._is_live(block):
            self._add(block)
        else:
            self.unarmed.update(offer for offer in shut if self._is_unarmed(offer, Need(offer.guard)))

    def _examine_arcs_to(self, head: Block) -> None:
        for tail, arc in self._outline.flow.pred[head].items():
            if tail not in self._maybe_live or tail in self.blocks or None not in arc["ways"]:
                continue
            if _goes_on_only_to(tail.exit, self.blocks) or not self._is_live(tail):
                self._add(tail)
            elif not ((need := _need_for(tail.exit, head)) and self._is_unarmed(head, need)):
                self.arcs.append((tail, head))

    def _add(self, block: Block) -> None:
        if block not in self.blocks:
            self.blocks[block] = None
            self._pending.append(block)

    def _is_unarmed(self, way: Offer | Block, whole: Need) -> bool:
        for need in whole.leaves():
            if not need.written and len(need.variables) == 1:
                writes = list(self._uses.helping(need, need.variables[0]))
                arming = list(dict.fromkeys(write.block for write in writes if isinstance(write.value, Const)))
                if arming and not any(map(self._is_live, arming)):
                    for block in arming:
                        self._add(block)
                        self.armed_by.setdefault(block, []).append(way)
                    return True
        return False

    def _is_live(self, block: Block) -> bool:
        """Whether play may come to the block. Where the prover cannot be asked of it, what leads there tells."""
        if block not in self._maybe_live or block in self.blocks:
            return False
        pending, seen = [block], {block}
        for head in pending:
            if (is_live := self._answer_for(head)) is not None or head in self._entries:
                if is_live is not False:
                    return True
                continue
            for tail, arc in self._outline.flow.pred[head].items():
                if tail not in self._maybe_live or tail in self.blocks:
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
        own = [goal for goal in goals_in(block) if len(self._blocks_of[goal]) == 1 and not is_probe(goal)]
        if any(goal not in self._impossible for goal in own):
            return True
        if isinstance(block.exit, Branch | Switch):
            return self._proofs.meets(block, TRUE)
        return next((self._proofs.meets(goal, TRUE) for goal in own if isinstance(goal, Choice)), None)

    def _is_taken(self, tail: Block, head: Block) -> bool | None:
        if not isinstance(exit := tail.exit, Branch) or exit.then is exit.otherwise:
            return None
        return self._proofs.meets(tail, exit.test if head is exit.then else Not(exit.test))


def _need_for(exit: Exit, target: Block) -> Need | None:
    if isinstance(exit, Switch):
        cases = (case for case, block in exit.cases.items() if block is target)
        return Need(any_of(plain(exit.value, "==", Const(case)) for case in cases))
    return Need(exit.test, target is exit.then) if isinstance(exit, Branch) else None


def _goes_on_only_to(exit: Exit, blocks: Container[Block]) -> bool:
    if isinstance(exit, Call | Thread):
        return exit.target in blocks
    return not isinstance(exit, Ask | Return) and all(target in blocks for target in targets_of(exit))
