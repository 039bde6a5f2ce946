"""Lowers effects, the passing of time and the queue of events. An effect that is not understood does nothing here."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from storylint.formats.kleene.lowering.lifetimes import running_at
from storylint.formats.kleene.lowering.symbols import A_NUMBER, Symbols, depends_on_location, exact, is_number
from storylint.formats.kleene.lowering.timers import Timer, Timers
from storylint.formats.kleene.lowering.variants import Variant
from storylint.formats.kleene.structure.events import LONGEST_CHAIN
from storylint.model import logic
from storylint.model.logic import CLOCK, HERE, LOCATION, Add, Assign, Cancel, Effect, Kind, Move, Schedule, Trigger
from storylint.program.blocks import Block, Branch, Mark, Return, Switch
from storylint.program.builder import Builder
from storylint.program.expressions import FALSE, TRUE, Const, Expression, Not, all_of, any_of, plain

_FEW_TIMERS = 3
_MANY_ROUTINES = 24
_ZERO, _ONE = Const(0), Const(1)


class _Chain(NamedTuple):
    """The events that are firing, each triggered by the one before."""

    depth: int = 0
    spent: frozenset[Timer] = frozenset()
    """Those of them that cannot be in the queue. To leave them out keeps events that trigger each other small."""


class Effects:
    def __init__(self, symbols: Symbols, builder: Builder, variant: Variant) -> None:
        self._symbols = symbols
        self._builder = builder
        self._variant = variant
        self._timers = Timers(symbols, variant.reschedulings, variant.without_event)
        self._every = self._running = frozenset(self._timers.all)
        """The second are those that may be running in the code that is being written."""
        self._running_at = running_at(symbols, self._timers) if len(self._every) > _FEW_TIMERS else {}
        self._routines: dict[object, Block] = {}
        self._minutes: dict[str, dict[str, int | float | None]] = {}
        for location in symbols.scenario.locations.values():
            for way in location.connections:
                self._minutes.setdefault(way.target, {}).setdefault(location.id, way.minutes)

    def apply(self, node: str, effects: tuple[Effect, ...]) -> None:
        """Applies the effects in order, and then fires the events that are due."""
        set_here = (self._timers.of(each) for each in logic.with_event_bodies(effects) if isinstance(each, Schedule))
        self._running = self._running_at.get(node, self._every).union(filter(None, set_here))
        self._apply(effects, _Chain())
        if any(map(self._may_make_due, effects)):
            self._fire_due()

    def elapse(self, node: str, seconds: int | float) -> None:
        self._running = self._running_at.get(node, self._every)
        if seconds > 0:
            self._wait(exact(seconds))
            self._fire_due()

    def queue_initial(self, seconds: int | float) -> None:
        """Queues the events of the start. The first node's time passes before any is due."""
        self._running = self._every
        self._apply(self._symbols.scenario.events, _Chain())
        self._wait(exact(seconds))
        if seconds > 0 or any(map(self._may_make_due, self._symbols.scenario.events)):
            self._fire_due()

    def _may_make_due(self, effect: Effect) -> bool:
        if isinstance(effect, Schedule):
            return self._timers.delay_of(effect) <= 0
        return isinstance(effect, Trigger) or self._timers.takes_time(effect)

    def _apply(self, effects: Iterable[Effect], chain: _Chain) -> None:
        for effect in effects:
            match effect:
                case Assign() | Add() if depends_on_location(effect):
                    if self._symbols.is_kept(effect.variable):
                        places = self._symbols.locations
                        cases = {place: partial(self._change, effect, place) for place in places}
                        self._by_location(cases, partial(self._change, effect, None))
                case Assign() | Add():
                    self._change(effect, None)
                case Move():
                    self._travel(effect)
                    self._assign(LOCATION, effect.location)
                case Schedule():
                    self._queue(effect)
                case Trigger() if chain.depth < LONGEST_CHAIN:
                    copies = self._timers.of_event.get(effect.event, [])
                    self._fire_first([each for each in copies if each not in chain.spent], chain, is_forced=True)
                case Cancel():
                    for timer in self._timers.of_event.get(effect.event, ()):
                        self._drop(timer)

    def _change(self, effect: Assign | Add, here: str | None) -> None:
        variable = effect.variable._replace(place=here) if effect.variable.place is HERE else effect.variable
        symbols = self._symbols
        if isinstance(effect, Assign):
            self._assign(variable, here if effect.value is HERE else effect.value)
        elif variable == CLOCK:
            self._wait(exact(effect.amount))
        else:
            if state := symbols.states.get(variable):
                self._builder.assign(state, Const(A_NUMBER))
            if number := symbols.numbers.get(variable):
                self._builder.assign(number, plain(number, "+", Const(symbols.scaled(variable, effect.amount))))

    def _assign(self, variable: logic.Variable, value: logic.Datum) -> None:
        symbols, builder = self._symbols, self._builder
        if count := self._variant.counts.get(variable):
            with builder.only_if(TRUE if value else plain(count, ">=", _ONE)):
                builder.assign(count, plain(count, "+", Const(1 if value else -1)))
        elif state := symbols.states.get(variable):
            builder.assign(state, Const(symbols.state_for(variable, value)))
        if number := symbols.numbers.get(variable):
            whole = symbols.scaled(variable, value) if isinstance(value, int | float) and is_number(value) else 0
            builder.assign(number, Const(int(whole)))

    def _travel(self, move: Move) -> None:
        travel = self._symbols.scenario.travel
        if travel and self._timers.takes_time(move) and (self._timers.all or CLOCK in self._symbols.numbers):
            ways = self._minutes.get(move.location, {}).items()
            cases = {
                place: partial(self._wait, 60 * exact(minutes))
                for place, minutes in ways
                if minutes is not None and minutes != travel.usual_minutes
            }
            self._by_location(cases, partial(self._wait, 60 * exact(travel.usual_minutes)))

    def _by_location(self, cases: Mapping[str, Callable[[], None]], otherwise: Callable[[], None]) -> None:
        builder = self._builder
        if not cases:
            otherwise()
            return
        blocks, rest, after = {place: builder.block() for place in cases}, builder.block(), builder.block()
        builder.leave(Switch(self._symbols.states[LOCATION], blocks, rest))
        for block, write in zip((*blocks.values(), rest), (*cases.values(), otherwise), strict=True):
            builder.current = block
            write()
            builder.goto(after)
        builder.current = after

    def _wait(self, seconds: int | Fraction) -> None:
        if (ticks := self._symbols.ticks(seconds)) <= 0:
            return
        if clock := self._symbols.numbers.get(CLOCK):
            self._builder.assign(clock, plain(clock, "+", Const(ticks)))
        if self._running:
            self._call(("wait", ticks, self._running), partial(self._run_down, ticks))

    def _run_down(self, ticks: int) -> None:
        for timer in filter(self._running.__contains__, self._timers.all):
            with self._builder.only_if(timer.queued):
                self._builder.assign(timer.left, plain(timer.left, "+", Const(-ticks)))

    def _queue(self, schedule: Schedule) -> None:
        """If this copy is still waiting, it is kept as it is."""
        builder, timers = self._builder, self._timers
        if (timer := timers.of(schedule)) is None:
            return
        if watch := self._variant.reschedulings.get(schedule.event):
            with builder.only_if(any_of(each.queued for each in timers.of_event[schedule.event])):
                builder.assign(watch.clash, watch.pair_with(schedule))
                builder.add(Mark(watch.probe))
            builder.assign(watch.latest, Const(id(schedule)))
        if extra := self._variant.extra_copies.get(id(schedule)):
            with builder.only_if(timer.queued):
                builder.assign(extra.is_waiting, TRUE)
        delay = Const(timers.delay_of(schedule))
        is_sooner = plain(timer.left, ">", delay) if timer.is_lasting else FALSE
        with builder.only_if(any_of([Not(timer.queued), is_sooner])):
            builder.assign(timer.queued, TRUE)
            builder.assign(timer.left, delay)
            # Timers run down together, so which is due first can be settled now, against a constant.
            for rival, order in timer.rivals.items():
                is_so = plain(rival.left, ">" if order.first is timer else "<=", delay)
                builder.assign(order.flag, all_of([rival.queued, is_so]))

    def _drop(self, timer: Timer) -> None:
        self._builder.assign(timer.queued, FALSE)
        self._builder.assign(timer.left, _ZERO)
        for order in timer.rivals.values():
            self._builder.assign(order.flag, FALSE)

    def _fire_due(self) -> None:
        if self._running:
            self._call(("due", self._running), self._fire_groups)
        if instant := [each for each in self._timers.instant if each in self._running]:
            self._call(("fired", *instant), partial(self._note_fired, instant))

    def _note_fired(self, timers: list[Timer]) -> None:
        """It changes nothing in play, but the prover could not tell from the loop that these have left the queue."""
        for timer in timers:
            self._drop(timer)

    def _fire_groups(self) -> None:
        builder = self._builder
        groups = ([timer for timer in group if timer in self._running] for group in self._timers.groups)
        for group in filter(None, list(groups)):
            again = None
            if len(group) > 1:
                builder.enter(again := builder.block())
            self._fire_first(group, _Chain(), is_forced=False, then=again)

    def _fire_first(self, timers: list[Timer], chain: _Chain, is_forced: bool, then: Block | None = None) -> None:
        """Fires the one that is due first: the earliest, and of those the first queued. `then` follows a firing."""
        builder = self._builder
        after = builder.block()
        for timer in timers:
            is_due = TRUE if is_forced else plain(timer.left, "<=", _ZERO)
            is_first = all_of(
                [timer.queued, is_due, *(_is_before(timer, each) for each in timers if each in timer.rivals)]
            )
            fire, skip = builder.block(), builder.block()
            builder.leave(Branch(is_first, fire, skip), fire)
            self._call((timer, chain), partial(self._fire, timer, chain))
            builder.goto(then or after)
            builder.current = skip
        builder.enter(after)

    def _fire(self, timer: Timer, chain: _Chain) -> None:
        self._drop(timer)
        if extra := self._variant.extra_copies.get(id(timer.schedule)):
            with self._builder.only_if(extra.is_waiting):
                self._builder.assign(extra.may_fire, TRUE)
        self._assign(logic.Variable(Kind.EVENT, timer.event), True)
        outer, self._running = self._running, self._every
        # Each set of spent events gets routines of its own, and many events have too many such sets.
        spent = chain.spent | self._timers.fire_once & {timer} if len(self._routines) < _MANY_ROUTINES else frozenset()
        self._apply(timer.schedule.effects, _Chain(chain.depth + 1, spent))
        self._running = outer

    def _call(self, key: object, write: Callable[[], None]) -> None:
        builder = self._builder
        if key not in self._routines:
            self._routines[key] = builder.block()
            with builder.within(self._routines[key]):
                write()
                builder.leave(Return())
        builder.call(self._routines[key])


def _is_before(timer: Timer, rival: Timer) -> Expression:
    order = timer.rivals[rival]
    return any_of([Not(rival.queued), order.flag if order.first is timer else Not(order.flag)])
