"""What can be told of a program without running it: where choices lead, and which variables still matter where."""

from collections.abc import Iterator
from dataclasses import dataclass

from storylint.formats.kleene.play.program import (
    DEATH,
    INFINITY,
    NEVER,
    Bit,
    Bound,
    Cases,
    Choice,
    Guard,
    Op,
    Program,
    Put,
    Shift,
    State,
    ops_in,
    tests_in,
)
from storylint.formats.kleene.prover.components import components


@dataclass
class Gauge:
    """How a slot is tested and changed."""

    marks: list[int]
    """The ends of the ranges that it is tested for, in order."""
    values: list[int]
    """What it starts at or is set to."""
    most_gained: int = 0
    most_lost: int = 0


class Flow:
    def __init__(self, program: Program) -> None:
        self.program = program
        places = program.places
        self.incoming: list[list[Choice]] = [[] for _ in places]
        self.outgoing: list[dict[int, None]] = [{} for _ in places]
        for place in places:
            for choice in place.choices:
                for target in self.destinations(choice):
                    self.incoming[target].append(choice)
                    self.outgoing[choice.place][target] = None
        roots = [place for origin in program.origins for place in program.route(origin.place)]
        self.components = components([*roots, DEATH], self.outgoing.__getitem__)
        self.order = [place for component in self.components for place in component]
        self.rank = {place: rank for rank, place in enumerate(self.order)}
        self.component_of = {place: number for number, each in enumerate(self.components) for place in each}
        self.exits = [place for place in self.order if not places[place].choices]
        """Where play is over: endings, and also broken links and dead ends, which have findings of their own."""
        self.gauges = self._gauges()
        self.live_bits = [0] * len(places)
        self.live_slots: list[tuple[int, ...]] = [()] * len(places)
        self._find_live()
        self._limits: list[tuple[Bound, Bound]] = [self._limit(slot) for slot in range(len(self.gauges))]

    def destinations(self, choice: Choice) -> list[int]:
        if choice.target is None:
            return [choice.place]
        route = self.program.route(choice.target)
        if self.program.places[route[-1]].shuts is not NEVER and choice.place not in route:
            route.append(choice.place)
        return route if self.program.dead is NEVER else [*route, DEATH]

    def guards_of(self, choice: Choice) -> Iterator[Guard]:
        """Everything that is tested in a turn that begins with this choice."""
        yield choice.guard
        if choice.target is not None:
            yield from (self.program.alive, self.program.dead)
            for place in self.program.route(choice.target):
                yield from (self.program.places[place].opens, self.program.places[place].shuts)

    def essence(self, state: State) -> State:
        """The same for any two states that no later test can tell apart by a dead variable or a full counter."""
        place, bits, values, queue = state
        limits = self._limits
        kept = [min(max(values[slot], limits[slot][0]), limits[slot][1]) for slot in self.live_slots[place]]
        return State(place, bits & self.live_bits[place], tuple(kept), queue)  # type: ignore[arg-type]

    def essence_decides(self, guard: Guard) -> bool:
        """Whether a guard over live variables says the same of all states that have one essence."""
        ends = (
            (test.slot, end) for test in tests_in(guard) if not isinstance(test, Bit) for end in (test.low, test.high)
        )
        return all(self._limits[slot][0] < end < self._limits[slot][1] for slot, end in ends if isinstance(end, int))

    def _limit(self, slot: int) -> tuple[Bound, Bound]:
        gauge = self.gauges[slot]
        if not gauge.marks:
            return -INFINITY, INFINITY
        low = -INFINITY if gauge.most_gained else gauge.marks[0] - 1
        return low, INFINITY if gauge.most_lost else gauge.marks[-1] + 1

    def _gauges(self) -> list[Gauge]:
        program = self.program
        gauges = [Gauge([], [origin.values[slot] for origin in program.origins]) for slot in range(len(program.scales))]
        for place in program.places:
            for guard in (place.opens, place.shuts, *(choice.guard for choice in place.choices)):
                for test in tests_in(guard):
                    if not isinstance(test, Bit):
                        gauges[test.slot].marks += [end for end in (test.low, test.high) if isinstance(end, int)]
        for ops in program.all_ops():
            for op in ops_in(ops):
                if isinstance(op, Put):
                    gauges[op.slot].values.append(op.value)
                elif isinstance(op, Shift):
                    gauges[op.slot].most_gained = max(gauges[op.slot].most_gained, op.amount)
                    gauges[op.slot].most_lost = max(gauges[op.slot].most_lost, -op.amount)
        for gauge in gauges:
            gauge.marks = sorted(set(gauge.marks))
        return gauges

    def _find_live(self) -> None:
        program = self.program
        always = sum(booking.mask for booking in program.bookings)
        for ops in program.all_ops():
            always |= bits_read(ops)
        timers = sum(1 << event.timer for event in program.events)
        slot_masks = [0] * len(program.places)
        listed: dict[int, tuple[int, ...]] = {}
        for component in reversed(self.components):
            bits, slots = always, timers
            for place in component:
                for target in self.outgoing[place]:
                    bits |= self.live_bits[target]
                    slots |= slot_masks[target]
                for choice in program.places[place].choices:
                    for guard in self.guards_of(choice):
                        bits |= guard.bits
                        slots |= guard.slots
            if slots not in listed:
                listed[slots] = tuple(slot for slot in range(slots.bit_length()) if slots >> slot & 1)
            for place in component:
                self.live_bits[place], slot_masks[place], self.live_slots[place] = bits, slots, listed[slots]


def bits_read(ops: tuple[Op, ...]) -> int:
    found = 0
    for op in ops:
        if isinstance(op, Cases):
            found |= sum(mask for mask, _ in op.cases)
    return found
