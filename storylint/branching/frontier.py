"""Finds the open questions that the others lie behind, and the unknown that each waits on."""

from collections.abc import Callable, Iterable, Iterator

from storylint.branching.outline import Outline, is_outlined, offers_in
from storylint.program.blocks import Block, Goal, Mark, Offer, Place, Program, expressions_in, goals_in, tested_by
from storylint.program.expressions import Doubt, Expression, Unknown, subexpressions
from storylint.prover.results import Verdict


def frontier(program: Program, outline: Outline, verdict: Callable[[Goal], Verdict]) -> Iterator[tuple[Goal, Block]]:
    """What is undecided although a player can come right up to it, with its block."""
    unreached = {goal for goal in program.goals if _is_asked(goal) and verdict(goal) is not Verdict.REACHABLE}
    if all(verdict(goal) is Verdict.IMPOSSIBLE for goal in unreached):
        return
    stops = {
        block: statement.place
        for block in program.blocks
        for statement in reversed(block.statements)
        if isinstance(statement, Mark) and statement.place in unreached
    }
    entries = {entry.block for entry in program.entries}
    passed = outline.linked(stops, unreached)
    seen: set[Goal] = set()
    for block in program.blocks:
        is_next = block in stops and (block in entries or _is_entered(block, outline, passed, unreached))
        for goal in [stops[block]] if is_next else goals_in(block) if block in passed else ():
            if goal in unreached and goal not in seen and verdict(goal) is Verdict.UNDECIDED:
                seen.add(goal)
                yield goal, block


def doubts_before(goal: Goal, block: Block, outline: Outline) -> Iterator[Doubt]:
    """Those in the guard of a choice, or in the tests on the way to a place, nearest first."""
    if offers := [offer for offer in offers_in(block) if offer.choice is goal]:
        return _doubts_in(offer.guard for offer in offers)
    return doubts_in_turn([block], outline)


def doubts_in_turn(blocks: Iterable[Block], outline: Outline) -> Iterator[Doubt]:
    """Those in the conditions that may be judged on the way to the blocks, since the last choice."""
    for block in outline.walk_back(blocks, outline.is_within_turn):
        yield from _doubts_in((*tested_by(block.exit), *(offer.guard for offer in offers_in(block))))


def doubts_after(asks: Iterable[Block], outline: Outline) -> Iterator[Doubt]:
    """Those in the guards of these menus, or in the turns that follow."""
    blocks = list(asks)
    targets = [each.target for block in blocks for each in block.statements if isinstance(each, Offer)]
    return _doubts_in(each for block in (*blocks, *outline.turn(targets)) for each in expressions_in(block))


def _is_asked(goal: Goal) -> bool:
    return is_outlined(goal) if isinstance(goal, Place) else not getattr(goal, "hidden", False)


def _is_entered(block: Block, outline: Outline, passed: set[Block], unreached: set[Goal]) -> bool:
    ways = (way for tail, arc in outline.flow.pred[block].items() if tail in passed for way in arc["ways"])
    return any(way is None or way.choice not in unreached for way in ways)


def _doubts_in(expressions: Iterable[Expression]) -> Iterator[Doubt]:
    return (part.doubt for each in expressions for part in subexpressions(each) if isinstance(part, Unknown))
