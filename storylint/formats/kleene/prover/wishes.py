"""What is worth having at each place, for the sake of goals further on. It only steers the search."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from storylint.formats.kleene.play.program import INFINITY, AllOf, Bit, Bound, Guard, State, tests_in
from storylint.formats.kleene.prover.flow import Flow

_MOST_NUMBERS = 12
_RESERVE = 4
"""How far past its last test a number is still worth pushing, in its largest steps."""
_SWEEPS_OF_A_LOOP = 2


class Push(NamedTuple):
    """A wish for `sign` times a number to be large."""

    slot: int
    sign: int
    enough: Bound
    step: int


class Wish(NamedTuple):
    on: int = 0
    off: int = 0
    pushes: tuple[Push, ...] = ()

    def and_then(self, other: "Wish") -> "Wish":
        if self is _NO_WISH or other is _NO_WISH:
            return other if self is _NO_WISH else self
        pushes = self.pushes
        if pushes != other.pushes and len(pushes) < _MOST_NUMBERS:
            pushes = tuple(dict.fromkeys((*pushes, *other.pushes)))[:_MOST_NUMBERS]
        return Wish(self.on | other.on, self.off | other.off, pushes)


_NO_WISH = Wish()


def wishes(flow: Flow, goals: Container[int]) -> list[Wish]:
    """For reaching the goals."""
    own: dict[int, Wish] = {}
    for place in flow.order:
        for choice in flow.program.places[place].choices:
            if choice.goal in goals or choice.target in goals:
                for guard in flow.guards_of(choice):
                    if guard.bits or guard.slots:
                        own[place] = own.get(place, _NO_WISH).and_then(_wish_for(flow, guard))
    return _handed_back(flow, own)


def wishes_to_be_shut_in(flow: Flow, places: Iterable[int]) -> list[Wish]:
    """For coming to the places with none of their options open."""
    menus = {place: AllOf(tuple(choice.guard for choice in flow.program.places[place].choices)) for place in places}
    return _handed_back(flow, {place: _wish_for(flow, menu, to_hold=False) for place, menu in menus.items()})


def _handed_back(flow: Flow, own: dict[int, Wish]) -> list[Wish]:
    program = flow.program
    found = [_NO_WISH] * len(program.places)
    timers = Wish(pushes=tuple(Push(event.timer, sign, INFINITY, 0) for event in program.events for sign in (1, -1)))
    for component in reversed(flow.components):
        for place in component[::-1] * (_SWEEPS_OF_A_LOOP if len(component) > 1 else 1):
            wish = own.get(place, _NO_WISH)
            for target in flow.outgoing[place]:
                wish = wish.and_then(found[target])
            found[place] = wish.and_then(timers) if timers.pushes else wish
    return found


def _wish_for(flow: Flow, guard: Guard, to_hold: bool = True) -> Wish:
    on = off = 0
    pushes = []
    for test in tests_in(guard):
        if isinstance(test, Bit):
            on, off = (on | test.mask, off) if test.wanted == to_hold else (on, off | test.mask)
            continue
        gauge = flow.gauges[test.slot]
        step = max(gauge.most_gained, gauge.most_lost, 1)
        if isinstance(test.low if to_hold else test.high, int):
            pushes.append(Push(test.slot, 1, gauge.marks[-1] + _RESERVE * step, step))
        if isinstance(test.high if to_hold else test.low, int):
            pushes.append(Push(test.slot, -1, -gauge.marks[0] + _RESERVE * step, step))
    return Wish(on, off, tuple(dict.fromkeys(pushes))[:_MOST_NUMBERS])


class Granted:
    """How much of a wish the states kept at one place have between them."""

    __slots__ = ("_off", "_on", "_wanting")

    def __init__(self, wish: Wish, candidates: list[State]) -> None:
        self._on, self._off, pushes = wish
        self._wanting: list[tuple[int, int, Bound, int, int]] = []
        """Each push that is not yet granted in full, with the best so far."""
        columns = list(zip(*[state.values for state in candidates], strict=True))
        for slot, sign, enough, step in pushes:
            if (worst := min(columns[slot]) if sign > 0 else -max(columns[slot])) < enough:
                self._wanting.append((slot, sign, enough, step, worst))

    def gain(self, state: State) -> int:
        """It never rises as more states are added."""
        _, bits, values, _ = state
        gain = 2 * (bits & self._on | ~bits & self._off).bit_count()
        for slot, sign, enough, step, best in self._wanting:
            if (value := sign * values[slot]) > best:
                gain += 1 + int(2 * ((value if value < enough else enough) - best) // step) if step else 1
        return gain

    def add(self, state: State) -> None:
        _, bits, values, _ = state
        self._on &= ~bits
        self._off &= bits
        self._wanting = [
            (slot, sign, enough, step, value if value > best else best)
            for slot, sign, enough, step, best in self._wanting
            if (value := sign * values[slot]) < enough
        ]
