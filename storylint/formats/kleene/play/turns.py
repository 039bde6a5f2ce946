"""Takes turns in a program."""

from collections.abc import Iterable, Sequence

from storylint.formats.kleene.play.program import (
    ALWAYS,
    CHAIN_LIMIT,
    DEATH,
    NEVER,
    Cases,
    Choice,
    Fire,
    Flip,
    Op,
    Program,
    Put,
    Queue,
    Shift,
    State,
    Wait,
)


def apply(program: Program, state: State, ops: Sequence[Op]) -> State:
    turn = _Turn(program, state)
    turn.run(ops)
    return turn.at(state.place)


def begin(program: Program, origin: State) -> list[State]:
    turn = _Turn(program, origin)
    turn.run(program.prologue)
    return turn.arrive(origin.place, None)


def choose(program: Program, state: State, choice: Choice) -> list[State]:
    """Where an open choice leads: to one state, unless a gate on the way is in doubt."""
    turn = _Turn(program, state)
    turn.run(choice.ops)
    if turn.queue:
        turn.fire_due()
    return [turn.at(state.place)] if choice.target is None else turn.arrive(choice.target, state.place)


def open_choices(program: Program, state: State) -> list[Choice]:
    place, bits, values, _ = state
    return [each for each in program.places[place].choices if each.guard is ALWAYS or each.guard.holds(bits, values)]


def replay(program: Program, state: State, choices: Iterable[Choice]) -> list[State] | None:
    """The state before each choice and after the last, or None if they cannot all be made."""
    states = [state]
    for choice in choices:
        if state.place != choice.place or not choice.guard.holds(state.bits, state.values):
            return None
        if not (after := choose(program, state, choice)):
            return None
        states.append(state := after[0])
    return states


class _Turn:
    __slots__ = ("bits", "program", "queue", "values")

    def __init__(self, program: Program, state: State) -> None:
        self.program = program
        self.bits = state.bits
        self.values = list(state.values)
        self.queue = state.queue

    def at(self, place: int) -> State:
        return State(place, self.bits, tuple(self.values), self.queue)

    def arrive(self, target: int, previous: int | None) -> list[State]:
        program = self.program
        found: list[State] = []
        for number in (target,) if program.places[target].redirect is None else program.route(target):
            place = program.places[number]
            if place.elapse:
                self.run(place.elapse)
            if self.queue:
                self.fire_due()
            if not place.is_node:
                return [*found, self.at(number)]
            if program.dead is not NEVER:
                if program.dead.holds(self.bits, self.values):
                    found.append(self.at(DEATH))
                if not program.alive.holds(self.bits, self.values):
                    return found
            if place.opens is ALWAYS and place.shuts is NEVER:
                return [*found, self.enter(number)]
            if place.opens.holds(self.bits, self.values):
                found.append(_Turn(program, self.at(number)).enter(number))
            if not place.shuts.holds(self.bits, self.values):
                return found
        return found if previous is None else [*found, self.at(previous)]

    def enter(self, number: int) -> State:
        if on_enter := self.program.places[number].on_enter:
            self.run(on_enter)
            self.fire_due()
        return self.at(number)

    def run(self, ops: Sequence[Op], depth: int = 0) -> None:
        for op in ops:
            if type(op) is Shift:
                self.values[op.slot] += op.amount
            elif type(op) is Flip:
                self.bits = self.bits & ~op.off | op.on
            elif isinstance(op, Put):
                self.values[op.slot] = op.value
            elif isinstance(op, Wait):
                for booking in self.queue:
                    self.values[self._timer(booking)] -= op.time
            elif isinstance(op, Cases):
                self.run(next((branch for mask, branch in op.cases if self.bits & mask), op.otherwise), depth)
            elif isinstance(op, Queue):
                self._book(op)
            elif isinstance(op, Fire):
                if depth < CHAIN_LIMIT:
                    self._fire(op.event, depth)
            elif not isinstance(op, Shift | Flip):
                self._drop(op.event)

    def fire_due(self) -> None:
        while self.queue:
            first = min(self.queue, key=lambda booking: self.values[self._timer(booking)])
            if self.values[self._timer(first)] > 0:
                return
            self._fire(self.program.bookings[first].event, 0)

    def _timer(self, booking: int) -> int:
        return self.program.events[self.program.bookings[booking].event].timer

    def _book(self, op: Queue) -> None:
        booking = self.program.bookings[op.booking]
        event = self.program.events[booking.event]
        if self.bits & event.queued and self.values[event.timer] <= op.delay:
            return
        self._drop(booking.event)
        self.bits |= booking.mask
        self.values[event.timer] = op.delay
        self.queue = (*self.queue, op.booking)

    def _fire(self, event: int, depth: int) -> None:
        if (booking := self._drop(event)) is not None:
            self.run(self.program.bookings[booking].ops, depth + 1)

    def _drop(self, number: int) -> int | None:
        event = self.program.events[number]
        booking = next((each for each in self.queue if each in event.bookings), None)
        if booking is not None:
            self.queue = tuple(each for each in self.queue if each != booking)
            self.bits &= ~event.queued
            self.values[event.timer] = 0
        return booking
