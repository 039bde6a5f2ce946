"""The rules of play run backwards: from which states does a choice lead into a given set?"""

from collections.abc import Callable

from storylint.formats.kleene.play.program import (
    ALWAYS,
    CHAIN_LIMIT,
    DEATH,
    INFINITY,
    AllOf,
    Bit,
    Cases,
    Choice,
    Event,
    Fire,
    Flip,
    Guard,
    Op,
    Program,
    Put,
    Queue,
    Shift,
    Wait,
    Within,
)
from storylint.formats.kleene.prover.diagrams import EVERYTHING, NOTHING, Diagram, Diagrams
from storylint.formats.kleene.prover.timing import Timing, stirs

Override = Callable[[Bit | Within], Diagram | None]
"""What to take a test for, if not for what it says."""


class Preimages:
    """Exact, but for the order of tangled events that fall due together.

    `surely` asks that every order do, not just some. `in_order` allows only the orders that their timers allow,
    which leaves little but ties in doubt and costs a good deal more.
    """

    def __init__(
        self,
        program: Program,
        timing: Timing,
        sets: Diagrams,
        override: Override | None,
        surely: bool,
        in_order: bool,
    ) -> None:
        self._in_order = in_order
        self._program = program
        self._timing = timing
        self._sets = sets
        self._override = override
        self._surely = surely
        self._timers = sum(1 << event.timer for event in program.events)
        self._guards: dict[Guard, Diagram] = {ALWAYS: EVERYTHING}
        self._settled: dict[Diagram, Diagram] = {}
        self._fired: dict[tuple[Event, Diagram, int], Diagram] = {}

    def of_guard(self, guard: Guard) -> Diagram:
        if (found := self._guards.get(guard)) is None:
            if not isinstance(guard, Bit | Within):
                parts = map(self.of_guard, guard.parts)
                found = self._sets.common(parts) if isinstance(guard, AllOf) else self._sets.union(parts)
            elif not self._override or (found := self._override(guard)) is None:
                found = (
                    self._sets.bit(guard.mask, guard.wanted)
                    if isinstance(guard, Bit)
                    else self._sets.within(guard.slot, guard.low, guard.high)
                )
            self._guards[guard] = found
        return found

    def of_choice(self, choice: Choice, wanted_at: Callable[[int], Diagram]) -> Diagram:
        program = self._program
        wanted = wanted_at(choice.place)
        for number in () if choice.target is None else reversed(program.route(choice.target)):
            place = program.places[number]
            if place.is_node:
                inside = self._before(place.on_enter, wanted_at(number))
                wanted = self._branch(place.opens, inside, place.shuts, wanted)
                wanted = self._branch(program.alive, wanted, program.dead, wanted_at(DEATH))
            else:
                wanted = wanted_at(number)
            wanted = self._before(place.elapse, wanted)
        if wanted is NOTHING:
            return NOTHING
        return self._sets.both(self.of_guard(choice.guard), self._before(choice.ops, wanted))

    def of_arrival(self, choice: Choice, node: int, wanted: Diagram) -> Diagram:
        """The states from which the choice brings a player to the gate of the node, within the set."""
        assert choice.target is not None
        program = self._program
        route = program.route(choice.target)
        for number in reversed(route[: route.index(node) + 1]):
            if number != node:
                wanted = self._sets.both(self.of_guard(program.places[number].shuts), wanted)
            wanted = self._before(program.places[number].elapse, self._sets.both(self.of_guard(program.alive), wanted))
        return self._sets.both(self.of_guard(choice.guard), self._before(choice.ops, wanted))

    def _branch(self, yes: Guard, then: Diagram, no: Guard, otherwise: Diagram) -> Diagram:
        sets = self._sets
        taken = then if yes is ALWAYS or then is NOTHING else sets.both(self.of_guard(yes), then)
        return taken if otherwise is NOTHING else sets.either(taken, sets.both(self.of_guard(no), otherwise))

    def _before(self, ops: tuple[Op, ...], wanted: Diagram) -> Diagram:
        """Before the ops, and the events that come due through them."""
        if not ops or not wanted.support:
            return wanted
        if self._timers and stirs(ops):
            if wanted not in self._settled:
                self._settled[wanted] = self._before_due(wanted)
            wanted = self._settled[wanted]
        return self._undo(ops, wanted, 0)

    def _undo(self, ops: tuple[Op, ...], wanted: Diagram, depth: int) -> Diagram:
        sets = self._sets
        for op in reversed(ops):
            if isinstance(op, Shift):
                if wanted.support >> op.slot & 1:
                    wanted = sets.before_shift(wanted, 1 << op.slot, op.amount)
            elif isinstance(op, Flip):
                wanted = sets.before_flip(wanted, op.off, op.on)
            elif isinstance(op, Put):
                wanted = sets.before_put(wanted, op.slot, op.value)
            elif isinstance(op, Wait):
                wanted = sets.before_shift(wanted, self._timers, -op.time)
            elif isinstance(op, Cases):
                after, wanted = wanted, self._undo(op.otherwise, wanted, depth)
                for mask, branch in reversed(op.cases):
                    wanted = sets.choice(sets.bit(mask), self._undo(branch, after, depth), wanted)
            elif isinstance(op, Queue):
                booking = self._program.bookings[op.booking]
                event = self._program.events[booking.event]
                booked = sets.before_put(sets.before_flip(wanted, event.queued, booking.mask), event.timer, op.delay)
                wanted = sets.choice(self._due(event, op.delay), wanted, booked)
            elif not isinstance(op, Fire):
                wanted = sets.before_flip(wanted, self._program.events[op.event].queued, 0)
            elif depth < CHAIN_LIMIT:
                wanted = self._before_firing(self._program.events[op.event], wanted, depth)
        return wanted

    def _due(self, event: Event, within: int = 0) -> Diagram:
        queued = self._sets.union(self._sets.bit(self._program.bookings[each].mask) for each in event.bookings)
        return self._sets.both(queued, self._sets.within(event.timer, -INFINITY, within))

    def _before_firing(self, event: Event, wanted: Diagram, depth: int = 0) -> Diagram:
        if found := self._fired.get((event, wanted, depth)):
            return found
        sets = self._sets
        found = sets.before_flip(wanted, event.queued, 0)
        for booking in map(self._program.bookings.__getitem__, event.bookings):
            fired = sets.before_flip(self._undo(booking.ops, wanted, depth + 1), event.queued, 0)
            found = sets.choice(sets.bit(booking.mask), fired, found)
        self._fired[event, wanted, depth] = found
        return found

    def _before_due(self, wanted: Diagram) -> Diagram:
        sets = self._sets
        if tangled := self._bearing_on(wanted, self._timing.tangled):
            if self._surely:
                wanted = sets.complement(self._in_some_order(tangled, sets.complement(wanted)))
            else:
                wanted = self._in_some_order(tangled, wanted)
        for event in self._bearing_on(wanted, self._timing.loose):
            wanted = sets.choice(self._due(event), self._before_firing(event, wanted), wanted)
        return wanted

    def _in_some_order(self, events: list[Event], wanted: Diagram) -> Diagram:
        sets = self._sets
        due = [self._due(event) for event in events]
        found, earlier = sets.both(sets.complement(sets.union(due)), wanted), None
        if self._in_order:
            due = [
                sets.both(is_due, self._may_be_first(event, events)) for event, is_due in zip(events, due, strict=True)
            ]
        while found is not earlier:
            earlier = found
            for event, is_due in zip(events, due, strict=True):
                found = sets.either(found, sets.both(is_due, self._before_firing(event, found)))
        return found

    def _may_be_first(self, event: Event, events: list[Event]) -> Diagram:
        sets = self._sets
        overtaken = (
            sets.both(sets.within(event.timer, delay + 1, INFINITY), self._due(other, delay))
            for other in events
            if other is not event
            for delay in self._timing.delays
        )
        return sets.complement(sets.union(overtaken))

    def _bearing_on(self, wanted: Diagram, numbers: list[int]) -> list[Event]:
        """Those of the events that can bear on the set, directly or through one another."""
        sets, events, prints = self._sets, self._program.events, self._timing.footprints
        levels = wanted.support
        found: set[int] = set()
        size = -1
        while size < len(found):
            size = len(found)
            for number in numbers:
                does, event = prints[number], events[number]
                written = sets.levels(does.on | does.off | event.queued, does.put | does.shifted | 1 << event.timer)
                if levels & written or does.others & found or (does.waits and levels & self._timers):
                    found.add(number)
                    levels |= sets.levels(does.read, 1 << event.timer)
        return [events[number] for number in sorted(found)]
