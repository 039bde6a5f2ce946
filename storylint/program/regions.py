"""What a stretch of a program may do, told without running it."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import TypeVar

from storylint.program.blocks import (
    Abandon,
    Ask,
    Assign,
    Block,
    Call,
    Draw,
    End,
    Fail,
    Offer,
    Return,
    Thread,
    expressions_in,
    successors,
    targets_of,
)
from storylint.program.expressions import Variable, variables_in

_Vertex = TypeVar("_Vertex", bound=Hashable)
_LARGEST_REGION = 400


@dataclass
class Footprint:
    reads: dict[Variable, None] = field(default_factory=dict)
    writes: dict[Variable, None] = field(default_factory=dict)
    offers: list[Offer] = field(default_factory=list)
    diverts: bool = False
    """It may wait for a choice, or leave otherwise than by returning to its caller."""
    stops: bool = False


def footprint(blocks: Iterable[Block]) -> Footprint:
    found = Footprint()
    for block in blocks:
        found.reads.update((variable, None) for each in expressions_in(block) for variable in variables_in(each))
        for each in (*block.statements, block.exit):
            match each:
                case Assign(variable) | Draw(variable=variable):
                    found.writes[variable] = None
                case Offer():
                    found.offers.append(each)
                case Abandon() | Ask() | Thread() | Return(instead=Block()):
                    found.diverts = True
                case End() | Fail():
                    found.stops = True
    return found


def assigned_in(blocks: Iterable[Block]) -> set[Variable]:
    steps = (each for block in blocks for each in (*block.statements, block.exit))
    return {each.variable for each in steps if isinstance(each, Assign | Draw)}


def reached_from(roots: Iterable[_Vertex], following: Callable[[_Vertex], Iterable[_Vertex]]) -> list[_Vertex]:
    """In reverse postorder, so that apart from loops each comes before all that it leads to."""
    seen: set[_Vertex] = set()
    finished: list[_Vertex] = []
    path: list[tuple[_Vertex | None, list[_Vertex]]] = [(None, list(roots))]
    while path:
        vertex, rest = path[-1]
        if not rest:
            path.pop()
            finished += [] if vertex is None else [vertex]
        elif (other := rest.pop()) not in seen:
            seen.add(other)
            path.append((other, list(following(other))))
    return finished[::-1]


def within_call(block: Block) -> tuple[Block, ...]:
    """Where a block leads while a call is open."""
    return () if isinstance(block.exit, Return | Ask) else targets_of(block.exit)


def returns_of(callees: Iterable[Block], blocks: Iterable[Block]) -> dict[Block, list[Block]]:
    """For each callee, the blocks whose `Return` may close a call of it."""
    elsewhere = [block.exit.instead for block in blocks if isinstance(block.exit, Return) and block.exit.instead]

    def at_same_depth(block: Block) -> list[Block]:
        offered = [each.target for each in block.statements if isinstance(each, Offer)]
        if isinstance(block.exit, Call):
            return [*offered, block.exit.then, *elsewhere]
        return offered if isinstance(block.exit, Return) else successors(block)

    return {
        callee: [block for block in reached_from([callee], at_same_depth) if isinstance(block.exit, Return)]
        for callee in callees
    }


def reconvergence(
    start: _Vertex, following: Callable[[_Vertex], Iterable[_Vertex] | None], rank: Callable[[_Vertex], int]
) -> tuple[_Vertex, list[_Vertex]] | None:
    """The vertex at which all ways from a branch meet again, with those in between.

    `following` gives None for a vertex that no such way may pass. `rank` is a reverse postorder.
    """
    between, frontier, seen = [start], list[tuple[int, _Vertex]](), {start}
    while len(between) < _LARGEST_REGION and (onward := following(between[-1])) is not None:
        for vertex in onward:
            if vertex not in seen:
                seen.add(vertex)
                heappush(frontier, (rank(vertex), vertex))
        if not frontier:
            return None
        vertex = heappop(frontier)[1]
        if not frontier:
            return vertex, between[1:]
        between.append(vertex)
    return None


def skipped_to(branch: Block, rank: Callable[[Block], int]) -> tuple[Block, Footprint] | None:
    """Where play surely goes on after the branch, whichever way it takes, and what it may have done by then."""

    def following(block: Block) -> Iterable[Block] | None:
        own = footprint(_with_callees([block]))
        if block is not branch and (own.diverts or own.stops or isinstance(block.exit, Return)):
            return None
        return [block.exit.then] if isinstance(block.exit, Call) else targets_of(block.exit)

    if not (found := reconvergence(branch, following, rank)):
        return None
    join, between = found
    is_loop = any(branch in targets_of(block.exit) for block in (branch, *between))
    skipped = footprint(_with_callees([*between, branch] if is_loop else between))
    return None if skipped.diverts else (join, skipped)


def _with_callees(blocks: list[Block]) -> list[Block]:
    callees = [block.exit.target for block in blocks if isinstance(block.exit, Call)]
    return [*blocks, *reached_from(callees, within_call)]
