"""Simplifies control flow: jump threading, and joining blocks that always run one after the other."""

from collections import Counter
from collections.abc import Iterable

from storylint.program.blocks import Block, Branch, Call, Chance, Exit, Goto, Return, Switch, successors, targets_of
from storylint.program.expressions import Const
from storylint.program.passes.constants import known_truth
from storylint.program.passes.editing import retarget
from storylint.program.regions import reached_from, returns_of
from storylint.program.values import UNKNOWN


def thread_jumps(blocks: list[Block]) -> None:
    """`blocks` are in reverse postorder, so going backwards collapses a nest of empty branches at once."""
    for block in reversed(blocks):
        if any(not each.statements and type(each.exit) is Goto for each in successors(block)):
            retarget(block, _past_empty)
        block.exit = simplified(block.exit)


def drop_idle_frames(blocks: list[Block]) -> None:
    """A call that never returns is a jump. Stories loop through such tunnels, and the stack would grow for ever."""
    calls = [block.exit for block in blocks if isinstance(block.exit, Call)]
    returns = returns_of({call.target for call in calls}, blocks)
    for block in blocks:
        if isinstance(block.exit, Call) and not returns[block.exit.target]:
            block.exit = Goto(block.exit.target)


def join_blocks(entries: Iterable[Block], origins: dict[Block, Block]) -> list[Block]:
    """Gives the blocks that are left. A joined block has the origin of its exit."""
    blocks = reached_from(entries := list(entries), successors)
    ways_in = Counter([*entries, *(target for block in blocks for target in successors(block))])
    swallowed: set[Block] = set()
    for block in blocks:
        while block not in swallowed and isinstance(block.exit, Goto) and ways_in[block.exit.target] == 1:
            swallowed.add(following := block.exit.target)
            block.statements += following.statements
            block.exit, block.at, origins[block] = following.exit, block.at or following.at, origins[following]
    return [block for block in blocks if block not in swallowed]


def _past_empty(block: Block) -> Block:
    passed = {block}
    while not block.statements and isinstance(block.exit, Goto) and block.exit.target not in passed:
        passed.add(block := block.exit.target)
    return block


def simplified(exit: Exit) -> Exit:
    match exit:
        case Branch(test, then, otherwise) if (truth := known_truth(test)) is not None:
            return Goto(then if truth else otherwise)
        case Switch(Const(value), cases, otherwise) if value is not UNKNOWN:
            return Goto(cases.get(value, otherwise))
        case Branch() | Switch() | Chance() if len(set(targets_of(exit))) == 1:
            return Goto(targets_of(exit)[0])
        case Call(Block(statements=[], exit=Return(instead=None)), then):
            return Goto(then)
    return exit
