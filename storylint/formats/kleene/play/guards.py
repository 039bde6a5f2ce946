"""Compiles conditions."""

from collections.abc import Callable

from storylint.formats.kleene.play.layout import A_NUMBER, NAMES, Layout, is_number
from storylint.formats.kleene.play.program import ALWAYS, INFINITY, NEVER, Bit, Guard, Within, all_of, any_of
from storylint.model.logic import HERE, LOCATION, Combine, Compare, Condition, Kind, UnknownCondition, Variable

Leeway = Callable[[str, Compare | UnknownCondition, bool], bool]
"""Whether, at a node, a test may come out as wanted whatever the state."""


def no_leeway(node: str, test: Compare | UnknownCondition, wanted: bool) -> bool:
    return False


class Guards:
    def __init__(self, layout: Layout, leeway: Leeway) -> None:
        self._layout = layout
        self._leeway = leeway

    def of(self, node: str, condition: Condition, wanted: bool = True) -> Guard:
        """The guard that holds when the condition comes out as wanted."""
        if isinstance(condition, Combine):
            parts = [self.of(node, part, wanted != (condition.mode == "none")) for part in condition.parts]
            return all_of(parts) if wanted != (condition.mode == "any") else any_of(parts)
        if self._leeway(node, condition, wanted):
            return ALWAYS
        if isinstance(condition, UnknownCondition):
            return NEVER
        wanted = wanted != (condition.operator == "!=")
        if condition.variable.place is not HERE and condition.value is not HERE:
            return self._test(condition, condition.variable, condition.value, wanted)
        places = {place: self._layout.mask(LOCATION, place) for place in self._layout.locations}
        cases = [all_of([Bit(mask, True), self._test_at(condition, place, wanted)]) for place, mask in places.items()]
        nowhere = [Bit(mask, False) for mask in places.values()]
        return any_of([*cases, all_of([*nowhere, self._test_at(condition, None, wanted)])])

    def _test_at(self, test: Compare, place: str | None, wanted: bool) -> Guard:
        variable = test.variable._replace(place=place) if test.variable.place is HERE else test.variable
        return self._test(test, variable, place if test.value is HERE else test.value, wanted)

    def _test(self, test: Compare, variable: Variable, value: object, wanted: bool) -> Guard:
        layout = self._layout
        if isinstance(value, int | float) and is_number(value) and variable in layout.slots:
            slot = layout.slots[variable]
            number = layout.whole(slot, value)
            low = -INFINITY if test.operator == "<=" else number
            high = INFINITY if test.operator == ">=" else number
            ranges = [(low, high)] if wanted else [(-INFINITY, low - 1), (high + 1, INFINITY)]
            parts: list[Guard] = [Within(slot, *ends) for ends in ranges if ends[0] != INFINITY != -ends[1]]
            if variable.kind is not Kind.ENVIRONMENT:
                return any_of(parts)
            parts.append(Bit(layout.mask(variable, A_NUMBER), wanted))
            return all_of(parts) if wanted else any_of(parts)
        if variable.kind not in NAMES:
            return Bit(layout.mask(variable), wanted == bool(value))
        if value is None:
            return NEVER if wanted else ALWAYS
        return Bit(layout.mask(variable, str(value)), wanted)
