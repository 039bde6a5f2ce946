"""The conditions under which each choice is offered: its own, and those of the branches in which it stands."""

import networkx as nx

from storylint.branching.needs import Need
from storylint.branching.outline import Outline, is_outlined, marks_in, offers_in
from storylint.program.blocks import Block, Branch, Choice, Program

_ROOT = Block()


def written_needs(program: Program, outline: Outline) -> dict[Choice, list[Need]]:
    """Only what the author wrote, since the place was entered or the last choice was made."""
    around = _enclosing(program, outline)
    found: dict[Choice, list[Need]] = {}
    for block in program.blocks:
        for offer in offers_in(block):
            needs = (*around.get(block, ()), *Need(offer.guard).split())
            # What the lowering adds of itself, as for a choice that can be taken only once, points at the choice.
            own = [need for need in needs if need.written and need.written.at != offer.choice.at]
            found[offer.choice] = found.get(offer.choice) or own
    return found


def _enclosing(program: Program, outline: Outline) -> dict[Block, tuple[Need, ...]]:
    """A block depends on a branch if one arm of it is the only way into a block that dominates it."""
    turns: nx.DiGraph[Block] = nx.DiGraph(arc for arc in outline.flow.edges if outline.is_within_turn(*arc))
    for block in program.blocks:
        turns.add_edges_from((_ROOT, offer.target) for offer in offers_in(block))
        if any(map(is_outlined, marks_in(block))):
            turns.add_edge(_ROOT, block)
    turns.add_edges_from((_ROOT, entry.block) for entry in program.entries)
    dominators = nx.immediate_dominators(turns, _ROOT)
    found: dict[Block, tuple[Need, ...]] = {_ROOT: ()}
    for _, block in nx.bfs_edges(turns, _ROOT):
        above = dominators[block]
        found[block] = found[above]
        if isinstance(exit := above.exit, Branch) and turns.in_degree(block) == 1 and exit.then is not exit.otherwise:
            found[block] += tuple(Need(exit.test, block is exit.then).split())
    return found
