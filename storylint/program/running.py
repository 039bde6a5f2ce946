"""A turn under way: the variables, the open calls and the menu so far."""

from __future__ import annotations

from collections.abc import Hashable

from storylint.program.blocks import Block, Offer
from storylint.program.states import Drawn, Frame, MenuItem, Saved, State, Status, Turn
from storylint.program.store import Store
from storylint.program.values import tagged


class Run(Store):
    __slots__ = ("calls", "draws", "fallbacks", "is_exact", "menu", "threads", "trail", "watched")

    def __init__(self, store: Store) -> None:
        self.bits, self.slots, self.vague = store.bits, store.slots.copy(), store.vague
        self.calls: tuple[Frame, ...] = ()
        self.threads: tuple[tuple[Frame, tuple[Frame, ...]], ...] = ()
        """For each open thread, where it began and the calls that were open there."""
        self.menu: list[MenuItem] = []
        self.fallbacks: tuple[MenuItem, ...] = ()
        self.trail: list[Block | Offer] = []
        self.draws: tuple[Drawn, ...] = ()
        self.watched = False
        self.is_exact = True

    def fork(self, *drawn: Drawn) -> Run:
        twin = Run(self)
        twin.calls, twin.threads, twin.menu, twin.fallbacks = self.calls, self.threads, self.menu.copy(), self.fallbacks
        twin.trail, twin.draws = self.trail.copy(), self.draws + drawn
        twin.watched, twin.is_exact = self.watched, self.is_exact
        return twin

    def save(self, slots: list[int]) -> Saved:
        return tuple([(slot, self.slots[slot]) for slot in slots]) if slots else ()

    def restore(self, saved: Saved) -> None:
        for slot, value in saved:
            self.slots[slot] = value

    def resume(self, item: MenuItem) -> Block:
        self.calls, self.menu, self.fallbacks = item.calls, [], ()
        self.restore(item.captured)
        return item.offer.target

    def close(self, frame: Frame) -> Block:
        self.restore(frame.saved)
        return frame.then

    def key(self, but_for: int | None) -> Hashable:
        """All that decides how the turn goes on, leaving out one slot."""
        values = tuple([tagged(value) for slot, value in enumerate(self.slots) if slot != but_for])
        menu = len(self.menu), len(self.fallbacks), *self.menu, *self.fallbacks
        return self.bits, self.vague, values, self.watched, menu, self.calls, self.threads

    def finish(self, status: Status, block: Block) -> Turn:
        menu = tuple(self.menu) if status is Status.WAITING else ()
        state = State(status, block, menu, Store(self.bits, self.slots, self.vague))
        return Turn(state, self.trail, self.draws, self.watched, self.is_exact and status is not Status.LOST)
