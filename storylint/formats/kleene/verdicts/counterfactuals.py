"""The same scenario under other rules of play, to learn what a verdict rests on."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

from storylint.formats.kleene.lowering.nodes import Lowered, lower
from storylint.formats.kleene.lowering.relaxations import BaseRelaxation, loosened, with_free_text
from storylint.formats.kleene.lowering.symbols import Symbols
from storylint.formats.kleene.lowering.timers import Timers
from storylint.formats.kleene.lowering.variants import ExtraCopy, Variant
from storylint.formats.kleene.structure.usage import conditions_of, helps
from storylint.model.logic import Assign, Compare, Effect, Kind, Schedule, UnknownCondition, leaves, with_event_bodies
from storylint.model.scenario import Scenario
from storylint.program.expressions import Expression, Variable
from storylint.prover.budget import Budget
from storylint.prover.proofs import Proofs

_SWITCHES = (Kind.FLAG, Kind.ITEM)
_MOST_EVENTS = 8
_GOALS_FOR_EVENTS = 12_000
"""Events are changed one by one, each at the cost of a whole proof, while the goals of those proofs are fewer."""


class Counterfactuals:
    """Beside the actual program, each is lowered and proved only when it is asked for, on a small budget."""

    def __init__(self, scenario: Scenario, budget: Budget, checkpoint: Callable[[], None]) -> None:
        self.symbols = symbols = Symbols(scenario)
        self.plain = Variant(BaseRelaxation(symbols))
        self.actual = lower(symbols, self.plain)
        self._budget = replace(budget, listing=budget.listing // 8, total=budget.total // 8)
        self._checkpoint = checkpoint
        self._proofs: dict[tuple[str, str], Proofs] = {}

    def prove(self, lowered: Lowered) -> Proofs:
        return Proofs(lowered.program, self._budget, checkpoint=self._checkpoint)

    @cached_property
    def free_text(self) -> Proofs | None:
        """None where free text can change nothing."""
        relaxation = with_free_text(self.symbols, self.plain.relaxation)
        return relaxation and self.prove(lower(self.symbols, Variant(relaxation)))

    def without_each_event(self) -> Iterator[tuple[str, Proofs]]:
        for event in self._hindering[: self._most_events]:
            yield event, self._once("without", event, replace(self.plain, without_event=event))

    def other_readings(self) -> Iterator[tuple[str, Proofs]]:
        """For each point that the format leaves open: what storylint assumes, and the scenario without that."""
        if self._counted:
            yield "an item that is gained twice is held only once", self._once("items", "", self._counted)
        for event, variant in self._repeated.items():
            yield f"one consequence queues only one `{event}` at a time", self._once("copies", event, variant)

    def _once(self, kind: str, name: str, variant: Variant) -> Proofs:
        if (kind, name) not in self._proofs:
            self._proofs[kind, name] = self.prove(lower(self.symbols, variant))
        return self._proofs[kind, name]

    @cached_property
    def _timers(self) -> Timers:
        return Timers(self.symbols, (), None)

    @cached_property
    def _hindering(self) -> list[str]:
        """The events that can shut a way. One that only sets what options ask for cannot."""
        scenario = self.symbols.scenario
        needs = [each for condition in conditions_of(scenario) for each in leaves(condition)]
        needs += [each for node in scenario.nodes.values() if node.redirect for each in leaves(node.gate, False)]

        def hinders(effect: Effect) -> bool:
            if not (isinstance(effect, Schedule) or (isinstance(effect, Assign) and effect.variable.kind in _SWITCHES)):
                return True
            return any(helps(effect, test, not wanted) for test, wanted in needs if isinstance(test, Compare))

        schedules = (each for each in self.symbols.effects if isinstance(each, Schedule) and self._timers.of(each))
        return list(dict.fromkeys(each.event for each in schedules if any(map(hinders, with_event_bodies([each])))))

    @cached_property
    def _most_events(self) -> int:
        goals = len(self.symbols.places) + sum(map(len, self.symbols.choices.values()))
        return max(1, min(_MOST_EVENTS, _GOALS_FOR_EVENTS // goals))

    @cached_property
    def _counted(self) -> Variant | None:
        symbols = self.symbols
        changes = [each for each in symbols.effects if isinstance(each, Assign) and each.variable.kind is Kind.ITEM]
        held = Counter(each.variable for each in symbols.scenario.initial if each.value is True)
        gained = {each.variable for each in changes if each.value} | {item for item in held if held[item] > 1}
        lost = (each.variable for each in changes if not each.value)
        items = [item for item in lost if item in gained and item in symbols.states]
        counts = {item: Variable(item.name, held[item], hidden=True) for item in items}
        return replace(self.plain, counts=counts) if counts else None

    @cached_property
    def _repeated(self) -> dict[str, Variant]:
        initial = set(map(id, self.symbols.scenario.events))
        events = (each.event for each in self._timers.all if not each.is_lasting and id(each.schedule) not in initial)
        return {event: self._with_extra_copies(event) for event in list(dict.fromkeys(events))[: self._most_events]}

    def _with_extra_copies(self, event: str) -> Variant:
        """Once a timer that was set again has run out, what its event does may happen again at any time."""
        schedules = [timer.schedule for timer in self._timers.of_event[event]]
        copies = {id(each): ExtraCopy(Variable("extra", False), Variable("extra due", False)) for each in schedules}

        def relaxation(node: str, test: Compare | UnknownCondition, scripted: Expression) -> Expression:
            allowed = self.plain.relaxation(node, test, scripted)
            for schedule in schedules if isinstance(test, Compare) else ():
                assert isinstance(test, Compare)
                effects = list(with_event_bodies(schedule.effects))
                helped = {wanted for wanted in (True, False) if any(helps(each, test, wanted) for each in effects)}
                allowed = loosened(allowed, helped.__contains__, copies[id(schedule)].may_fire)
            return allowed

        return Variant(relaxation, extra_copies=copies)
