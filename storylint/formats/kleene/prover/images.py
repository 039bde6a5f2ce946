"""The rules of play, applied to a whole box at once. The result holds every state that play could give, and more."""

from collections.abc import Iterator

from storylint.formats.kleene.play.program import (
    CHAIN_LIMIT,
    DEATH,
    INFINITY,
    Cases,
    Choice,
    Event,
    Fire,
    Flip,
    Op,
    Program,
    Put,
    Queue,
    Shift,
    Wait,
)
from storylint.formats.kleene.prover.boxes import Box, hull, join
from storylint.formats.kleene.prover.steps import Meter
from storylint.formats.kleene.prover.timing import Timing


class Images:
    def __init__(self, program: Program, timing: Timing, meter: Meter) -> None:
        self._program = program
        self._timing = timing
        self._meter = meter
        self.rebooked: set[str] = set()
        """Events that may have been scheduled while they were queued."""

    def after(self, start: Box, choice: Choice) -> Iterator[tuple[int, Box]]:
        box = self._fire_due(self._run(start.where(choice.guard), choice.ops))
        for number in () if choice.target is None else self._program.route(choice.target):
            place = self._program.places[number]
            if place.elapse:
                box = self._fire_due(self._run(box, place.elapse))
            if box is None:
                return
            if not place.is_node:
                yield number, box
                return
            if dead := box.where(self._program.dead):
                yield DEATH, dead
            box = box.where(self._program.alive)
            inside = box and box.where(place.opens)
            if inside := self._fire_due(self._run(inside, place.on_enter)) if place.on_enter else inside:
                yield number, inside
            box = box and box.where(place.shuts)
        if box:
            yield choice.place, box

    def _run(self, box: Box | None, ops: tuple[Op, ...], depth: int = 0) -> Box | None:
        for op in ops:
            box = box and self._apply(box, op, depth)
        return box

    def _apply(self, box: Box, op: Op, depth: int) -> Box | None:
        if isinstance(op, Shift):
            return box.shifted(op.slot, op.amount)
        if isinstance(op, Flip):
            return box.flipped(op.off, op.on)
        if isinstance(op, Put):
            return box.ranged(op.slot, op.value, op.value)
        if isinstance(op, Wait):
            for event in self._program.events:
                if box.maybe_on & event.queued:
                    box = box.shifted(event.timer, -op.time)
            return box
        if isinstance(op, Cases):
            branches = [ops for mask, ops in op.cases if box.maybe_on & mask]
            if all(box.maybe_off & mask for mask, _ in op.cases):
                branches.append(op.otherwise)
            return hull(self._run(box, ops, depth) for ops in branches)
        if isinstance(op, Queue):
            return self._book(box, op)
        event = self._program.events[op.event]
        if not isinstance(op, Fire):
            return _dropped(box, event)
        return hull([_unqueued(box, event), self._fired(box, event, depth)]) if depth < CHAIN_LIMIT else box

    def _book(self, box: Box, op: Queue) -> Box:
        booking = self._program.bookings[op.booking]
        event = self._program.events[booking.event]
        booked = box.flipped(event.queued, booking.mask).ranged(event.timer, op.delay, op.delay)
        if not box.maybe_on & event.queued:
            return booked
        self.rebooked.add(event.name)
        kept = box.within(event.timer, -INFINITY, op.delay)
        if kept and not _unqueued(box, event) and box.highs[event.timer] <= op.delay:
            return kept
        return join(booked, kept) if kept else booked

    def _fired(self, box: Box | None, event: Event, depth: int = 0) -> Box | None:
        if box is None:
            return None
        bookings = [
            each for each in map(self._program.bookings.__getitem__, event.bookings) if box.maybe_on & each.mask
        ]
        self._meter.spend(len(bookings))
        return hull(self._run(_dropped(box, event), booking.ops, depth + 1) for booking in bookings)

    def _fire_due(self, box: Box | None) -> Box | None:
        events = self._program.events
        for event in map(events.__getitem__, self._timing.loose):
            if box and box.lows[event.timer] <= 0:
                box = hull([_not_due(box, event), self._fired(box, event)])
        tangled = [events[number] for number in self._timing.tangled]
        latest = box
        for _ in range(self._timing.most_firings):
            if box is None or latest is None:
                break
            latest = hull([self._fired(latest, event) for event in tangled if latest.lows[event.timer] <= 0])
            if latest is None or (wider := join(box, latest)) == box:
                break
            box = wider
        for event in tangled:
            if box and box.lows[event.timer] <= 0:
                box = _not_due(box, event)
        return box


def _dropped(box: Box, event: Event) -> Box:
    return box.flipped(event.queued, 0).ranged(event.timer, INFINITY, -INFINITY)


def _unqueued(box: Box, event: Event) -> Box | None:
    return _dropped(box, event) if box.maybe_off & event.queued == event.queued else None


def _not_due(box: Box, event: Event) -> Box | None:
    return box.within(event.timer, 1, INFINITY) or _unqueued(box, event)
