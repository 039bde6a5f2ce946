"""Cuts a program down to what steers play. Every menu stays as it was, and so does every verdict."""

from storylint.program.blocks import (
    Block,
    Branch,
    End,
    Entry,
    Mark,
    Place,
    Program,
    Switch,
    successors,
    tested_by,
)
from storylint.program.expressions import Const, Expression, variables_in
from storylint.program.passes.constants import folded
from storylint.program.passes.counts import cap_counts, read_exactly
from storylint.program.passes.editing import retarget, rewrite_expressions
from storylint.program.passes.jumps import drop_idle_frames, join_blocks, simplified, thread_jumps
from storylint.program.passes.sets import over_members, split_sets
from storylint.program.passes.slicing import slice_to, steering_variables
from storylint.program.regions import assigned_in, reached_from

_MOST_ROUNDS = 4


class Reduction:
    def __init__(self, original: Program) -> None:
        live = reached_from((entry.block for entry in original.entries), successors)
        copies = {block: Block(block.statements.copy(), block.exit, block.at) for block in live}
        self.origins = {copy: block for block, copy in copies.items()}
        """For each block, the one of the original program that had its exit."""
        for copy in self.origins:
            retarget(copy, copies.__getitem__)
        entries = tuple(Entry(copies[entry.block], entry.name) for entry in original.entries)
        roots = [entry.block for entry in entries]
        blocks = list(copies.values())
        self.probes: dict[Block, Place] = {}
        """A place just before the exit of each original block that still decides something, or ends play."""
        self._assigned = assigned_in(blocks)
        self._kept = steering_variables(blocks)
        slice_to(blocks, self._kept)
        for block in blocks:
            rewrite_expressions(block, lambda expression: folded(expression, self._assigned))
            if any(isinstance(each, Const) for each in tested_by(block.exit)):
                self._add_probe(block)
                block.exit = simplified(block.exit)
        blocks = reached_from(roots, successors)
        self.live = {self.origins[block] for block in blocks}
        """The original blocks to which some way leads, where constants are heeded."""
        self._split = split_sets(blocks)
        drop_idle_frames(blocks)
        for _ in range(_MOST_ROUNDS):
            thread_jumps(blocks)
            blocks = join_blocks(roots, self.origins)
            if (kept := steering_variables(blocks)) == self._kept:
                break
            self._kept = kept
            slice_to(blocks, kept)
        self._capped = cap_counts(blocks)
        for block in blocks:
            if isinstance(block.exit, Branch | Switch | End):
                self._add_probe(block)
        self.program = Program(entries, tuple(blocks))

    def translated(self, condition: Expression) -> Expression | None:
        """The condition over the variables that are left. None if it asks for something that was dropped."""
        condition = over_members(folded(condition, self._assigned), self._split)
        is_kept = self._kept.issuperset(variables_in(condition)) and self._capped.isdisjoint(read_exactly(condition))
        return condition if is_kept else None

    def _add_probe(self, block: Block) -> None:
        if (origin := self.origins[block]) not in self.probes:
            self.probes[origin] = Place("", block.at, "probe")
            block.statements.append(Mark(self.probes[origin]))
