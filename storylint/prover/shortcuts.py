"""Shortcuts through the rest of a turn, for a player who has committed to a choice and heeds no more offers."""

from collections import Counter

from storylint.program.blocks import Abandon, Assign, Block, Branch, Chance, Goto, Program, Switch, targets_of


class Shortcuts:
    """Without them, a page of many conditional links is copied whole for each link."""

    def __init__(self, program: Program) -> None:
        """The blocks are in reverse postorder. Only jumps forward are followed, so no shortcut is a circle."""
        self.after: dict[Block, Block] = {}
        """For a block whose exit then makes no difference: the next one that changes or decides something."""
        landings: dict[Block, Block] = {}
        for block in reversed(program.blocks):
            onward = {landings.get(target) for target in targets_of(block.exit)}
            is_jump = isinstance(block.exit, Goto | Branch | Switch | Chance) and len(onward) == 1
            if is_jump and (landing := onward.pop()):
                self.after[block] = landing
            is_idle = not any(isinstance(each, Assign | Abandon) for each in block.statements)
            landings[block] = self.after.get(block, block) if is_idle else block
        self._ways_in = Counter(
            landing
            for block in program.blocks
            if landings[block] is block
            for landing in {landings[target] for target in targets_of(block.exit)}
        )

    def is_join(self, block: Block) -> bool:
        return self._ways_in[block] > 1
