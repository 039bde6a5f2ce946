"""Which events can be reasoned about one at a time."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import gcd

from storylint.formats.kleene.play.program import Drop, Fire, Flip, Op, Program, Put, Queue, Shift, Wait, ops_in
from storylint.formats.kleene.prover.flow import bits_read

_MOST_DELAYS = 64


@dataclass
class Footprint:
    """All that an event may do when it fires."""

    read: int = 0
    on: int = 0
    off: int = 0
    put: int = 0
    shifted: int = 0
    waits: bool = False
    others: set[int] = field(default_factory=set)
    """The events that it queues, fires or drops."""

    def clashes_with(self, other: "Footprint") -> bool:
        return bool(self.on & other.off or self.put & (other.put | other.shifted) or (self.on | self.off) & other.read)


class Timing:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.footprints = prints = [_footprint(program, event) for event in range(len(program.events))]
        booked = [number for number, event in enumerate(program.events) if event.bookings]
        tangled = set(booked) if any(each.waits for each in prints) else set()
        for number in booked:
            if prints[number].others:
                tangled |= {number, *prints[number].others}
        for one, other in combinations(booked, 2):
            if prints[one].clashes_with(prints[other]) or prints[other].clashes_with(prints[one]):
                tangled |= {one, other}
        self.tangled = [number for number in booked if number in tangled]
        """Events for which it may matter in what order they fire."""
        self.loose = [number for number in booked if number not in tangled]
        sizes: list[int] = []
        for booking in program.bookings:  # One that is nested in another comes before it.
            sizes.append(1 + sum(sizes[op.booking] for op in booking.ops if isinstance(op, Queue)))
        self.most_firings = sum(max(sizes[each] for each in program.events[event].bookings) for event in self.tangled)

    @cached_property
    def delays(self) -> list[int]:
        """Timer readings from 0 down, as fine as is affordable, by which to tell which of two events fell due first."""
        lists = [list(ops_in(ops)) for ops in (self._program.prologue, *self._program.all_ops())]
        waits = [[op.time for op in ops if isinstance(op, Wait)] for ops in lists]
        queued = [op.delay for ops in lists for op in ops if isinstance(op, Queue)]
        grain = gcd(*queued, *(time for times in waits for time in times)) or 1
        grains = max(map(sum, waits)) // grain + 1
        return list(range(0, -grains * grain - 1, -grain * (grains // _MOST_DELAYS + 1)))


def stirs(ops: tuple[Op, ...]) -> bool:
    """Whether an event may have come due after these."""
    return any(isinstance(op, Wait | Queue | Fire) for op in ops_in(ops))


def _footprint(program: Program, event: int) -> Footprint:
    found = Footprint()
    for booking in program.events[event].bookings:
        found.read |= bits_read(program.bookings[booking].ops)
        for op in ops_in(program.bookings[booking].ops):
            if isinstance(op, Flip):
                found.on |= op.on
                found.off |= op.off
            elif isinstance(op, Put):
                found.put |= 1 << op.slot
            elif isinstance(op, Shift):
                found.shifted |= 1 << op.slot
            elif isinstance(op, Queue):
                found.others.add(program.bookings[op.booking].event)
            elif isinstance(op, Fire | Drop):
                found.others.add(op.event)
            else:
                found.waits = True
    return found
