"""Says which traps are certain, and describes each."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from storylint.program.blocks import Block, Mark, Offer
from storylint.prover.finishing import Care, Finishing
from storylint.prover.player import Visit
from storylint.prover.prover import Prover
from storylint.prover.results import SoftLocks, Trap, Why
from storylint.prover.traps import Bottom, TrapFinder, wander
from storylint.prover.witnesses import Witnesses

_EFFORT = 20_000
"""Turns and steps spent on finding a nearer state that is trapped too, for the sake of a shorter witness."""
_GRAVEST: tuple[Why, ...] = ("budget", "not understood", "external")


def find_soft_locks(
    cautious: Prover, wider: Sequence[tuple[Why, Prover]], witnesses: Witnesses, origins: Mapping[Block, Block]
) -> SoftLocks:
    """A trap is certain if a player can really get into it, and cannot get out whatever the unknown does."""
    finishing = cache(Finishing)
    finder = TrapFinder(finishing(cautious))
    widest = wider[-1][1] if wider else cautious
    widest.renew()
    doubts: dict[Why, list[Block]] = {}
    traps = []
    for bottom in finder.bottoms:
        if why := next((why for why, prover in wider if _may_go_on(finishing(prover), bottom.visits[0])), None):
            doubts.setdefault(why, []).extend(bottom.asks)
        else:
            traps.append(_described(bottom, cautious, finishing(widest), witnesses, origins))
    caught = {block for bottom in finder.bottoms for block in bottom.asks}
    is_blind = cautious.player.omissions > 0
    doubts.setdefault(wider[-1][0] if is_blind and wider else "budget", []).extend(finder.unsettled)
    for why, prover in wider:
        other = TrapFinder(finishing(prover))
        found = [block for bottom in other.bottoms for block in bottom.asks if block not in caught]
        doubts.setdefault(why, []).extend([*other.unsettled, *found])
        caught.update(found)
    chief = next((why for why in _GRAVEST if doubts.get(why)), None)
    unsettled = dict.fromkeys(origins[block] for block in (doubts[chief] if chief else ()))
    return SoftLocks(tuple(traps), chief, tuple(unsettled))


def _may_go_on(finishing: Finishing, trapped: Visit, care: Care = Care.FULL) -> bool:
    """Asked of the turn that led here, since the menu at which it ended may depend on the unknown."""
    assert trapped.parent
    player = finishing.prover.player
    outcomes = player.repeat(player.visit(trapped.parent.state), trapped.index, trapped)
    return any(finishing.is_possible(each.state, care) is not False for each in outcomes)


def _described(
    bottom: Bottom, cautious: Prover, widest: Finishing, witnesses: Witnesses, origins: Mapping[Block, Block]
) -> Trap:
    found, asks = bottom.visits[0], bottom.asks
    is_trapped = {cautious.abstraction.key(found): True}

    def effort() -> int:
        return widest.prover.player.turns + widest.prover.model.meter.used // 2

    limit = effort() + _EFFORT

    def is_as_trapped(way: list[Visit]) -> bool:
        last = way[-1]
        is_alike = last.state.block in asks and last.position.status is found.position.status
        if is_alike and (key := cautious.abstraction.key(last)) not in is_trapped and effort() < limit:
            is_trapped[key] = not _may_go_on(widest, last, Care.QUICK)
        return is_alike and is_trapped.get(key, False)

    nodes = [number for number, node in enumerate(cautious.model.nodes) if node.block in asks]
    nearer = (visit for visit in cautious.nearer_to(nodes, found.depth + 1) if visit.depth <= found.depth)
    nearest = next((visit for visit in nearer if is_as_trapped([visit])), found)
    limit = effort() + _EFFORT // 2
    way = witnesses.shortened(nearest, is_as_trapped)
    everywhere = [way[-1]] if bottom.is_stuck else wander(cautious, way[-1])[1]
    usable = dict.fromkeys(item.offer.choice for visit in everywhere for item in visit.position.menu)
    turns = (
        [way[-1]]
        if bottom.is_stuck
        else [after for each in bottom.visits[:50] for after in cautious.player.following(each)]
    )
    statements = list(_statements(turns))
    shut = (each.choice for each in statements if isinstance(each, Offer) and each.choice not in usable)
    return Trap(
        witnesses.playthrough(way),
        _point_of_no_return(way, widest),
        tuple(origins[block] for block in dict.fromkeys([way[-1].state.block, *asks])),
        tuple(usable),
        tuple(dict.fromkeys(shut)),
        tuple(
            dict.fromkeys(each.place for each in statements if isinstance(each, Mark) and each.place.kind != "probe")
        ),
    )


def _statements(visits: list[Visit]) -> Iterator[object]:
    trails = (visit.turn.trail for visit in visits if visit.turn)
    for block in dict.fromkeys(each for trail in trails for each in trail if isinstance(each, Block)):
        yield from block.statements


def _point_of_no_return(way: list[Visit], widest: Finishing) -> int | None:
    """The last move before which the player could still finish: found by striding back, and then by halving."""
    free, trapped, stride = 0, len(way) - 1, 1
    while trapped - free > 1:
        probe = (free + trapped) // 2 if free else max(trapped - stride, 1)
        if (answer := widest.is_possible(way[probe].state, Care.FOR_WORDING)) is None:
            return None
        free, trapped = (probe, trapped) if answer else (free, probe)
        stride *= 2
    return free - 1 if free else None
