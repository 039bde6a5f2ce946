"""Flags and items whose value is the same by every route to a node."""

from collections.abc import Iterable, Iterator

from storylint.formats.kleene.structure.usage import Site, Usage
from storylint.model.logic import Assign, Combine, Compare, Condition, Effect, Kind, Variable
from storylint.model.scenario import Node, Option, Scenario


class Certainty:
    """What is known at a point is a whole number with two bits for each variable: surely false, and surely true."""

    def __init__(self, scenario: Scenario, usage: Usage) -> None:
        self._scenario = scenario
        followed = [
            variable
            for variable in usage.reads
            if variable.kind in (Kind.FLAG, Kind.ITEM, Kind.LOCATION_FLAG) and usage.is_followed(variable)
        ]
        self._slots = {variable: 2 * position for position, variable in enumerate(followed)}
        self._fleeting = self._reversible = 0
        for variable in followed:
            for write in usage.writes_of(variable):
                undone = self._bit(variable, not write.makes_true)
                self._reversible |= undone
                if write.site.event:
                    self._fleeting |= undone  # An event may fire at any moment.
        self._at_gate: dict[str, int] = {}
        self._at_options: dict[str, int] = {}
        self._met: list[Node] = []
        self._changed: set[str] = set()
        if scenario.start:
            start = sum(self._bit(each, usage.starting.get(each) is True) for each in followed)
            self._arrive(scenario.start.target, start & ~self._fleeting)
        for entry in scenario.entries:
            self._arrive(entry.target, 0)
        # Sweeping to and fro carries a change the whole length of the story, whichever way its links run.
        while self._changed:
            for node in self._met:
                self._visit(node)
            for node in self._met[::-1]:
                self._visit(node)

    def value(self, variable: Variable, site: Site) -> bool | None:
        """The value that a condition at this site always finds, if there is one."""
        return self.value_in(self._before(site), variable)

    def value_in(self, known: int, variable: Variable) -> bool | None:
        return next((value for value in (True, False) if known & self._bit(variable, value)), None)

    def lasting_after(self, site: Site) -> int:
        """What is known once the effects at this site have run, and that nothing can undo."""
        if site.node is None:
            return 0
        if site.option:
            return self._after(self._before(site), site.option.guard, site.option.effects) & ~self._reversible
        return self._after(self._before(site), site.node.gate, site.node.on_enter) & ~self._reversible

    def shuts(self, known: int, condition: Condition | None) -> bool:
        return any(known & self._bit(variable, not value) for variable, value in demands(condition))

    def _before(self, site: Site) -> int:
        return (self._at_options if site.option else self._at_gate).get(site.node.id, 0) if site.node else 0

    def _bit(self, variable: Variable, value: bool) -> int:
        slot = self._slots.get(variable)
        return 0 if slot is None else 1 << slot + value

    def _after(self, known: int, passed: Condition | None, effects: Iterable[Effect]) -> int:
        assigned = ((effect.variable, effect.value is True) for effect in effects if isinstance(effect, Assign))
        for variable, value in (*demands(passed), *assigned):
            known = known & ~self._bit(variable, not value) | self._bit(variable, value)
        return known & ~self._fleeting

    def _arrive(self, target: str, known: int) -> None:
        if isinstance(node := self._scenario.place(target), Node):
            if node.id not in self._at_gate:
                self._met.append(node)
            self._meet(self._at_gate, node, known)

    def _meet(self, table: dict[str, int], node: Node, known: int) -> None:
        common = table.get(node.id, known) & known
        if table.get(node.id) != common:
            table[node.id] = common
            self._changed.add(node.id)

    def _visit(self, node: Node) -> None:
        if node.id not in self._changed:
            return
        known = self._at_gate[node.id]
        self._meet(self._at_options, node, self._after(known, node.gate, node.on_enter))
        self._changed.remove(node.id)
        if node.gate and node.redirect:
            self._arrive(node.redirect.target, known)
        for option in node.options:
            known = self._after(self._at_options[node.id], option.guard, option.effects)
            for link in option.links:
                self._arrive(link.target, known)
            if may_stay(option, self._scenario):
                self._meet(self._at_options, node, known)


def may_stay(option: Option, scenario: Scenario) -> bool:
    """Whether a player who chooses the option may face the same options again, without re-entering the node."""
    if not option.links or (option.improvisation and len(option.links) < 3):
        return True
    return any(turns_back(link.target, scenario) for link in option.links)


def turns_back(target: str, scenario: Scenario) -> bool:
    passed = set()
    while isinstance(node := scenario.place(target), Node) and node.gate:
        if node.redirect is None or target in passed:
            return True
        passed.add(target)
        target = node.redirect.target
    return False


def demands(condition: Condition | None, wanted: bool = True) -> Iterator[tuple[Variable, bool]]:
    """The truth values without which the condition cannot be as wanted."""
    if isinstance(condition, Combine):
        if wanted != (condition.mode == "any") or len(condition.parts) == 1:
            for part in condition.parts:
                yield from demands(part, wanted != (condition.mode == "none"))
    elif isinstance(condition, Compare) and isinstance(condition.value, bool):
        yield condition.variable, (condition.value == (condition.operator == "==")) == wanted
