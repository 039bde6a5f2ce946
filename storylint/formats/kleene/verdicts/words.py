"""Conditions and states, in a writer's words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

from storylint.branching.needs import Need
from storylint.branching.words import Words
from storylint.formats.kleene.lowering.symbols import Symbols
from storylint.model.logic import HERE, Combine, Compare, Condition, Kind, UnknownCondition, Variable, leaves
from storylint.model.wording import counted, listed
from storylint.program import expressions
from storylint.program.blocks import Choice
from storylint.program.expressions import Doubt, Expression
from storylint.program.values import Value

_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))
_VAST = 10**15
Number = int | float | Fraction


class ScenarioWords(Words):
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._numbers = {lowered: variable for variable, lowered in symbols.numbers.items()}

    def choice(self, choice: Choice) -> str:
        return f"`{choice.name}` in `{choice.node}`"

    def value(self, variable: expressions.Variable, value: Value) -> str:
        return _amount(self._numbers[variable], self._symbols.unscaled(self._numbers[variable], value))

    def need(self, need: Need) -> str:
        return need_in_words(_condition_of(need), need.wanted)

    def reason(self, needs: Sequence[Need], obstacle: str) -> str:
        return f"needs {listed(map(self.need, needs))}; {obstacle}"

    def never(self, need: Need) -> str:
        test, wanted = next(tests_in([need]), (None, True))
        if test is None:
            return "no player comes here with that"
        kind, is_so = test.variable.kind, is_affirmed(test, wanted)
        if kind is Kind.ITEM:
            return "no player has it here" if is_so else "every player has it here"
        if kind in (Kind.FLAG, Kind.LOCATION_FLAG):
            return "no player comes here with it set" if is_so else "it is always set by then"
        if kind is Kind.EVENT:
            name = test.variable.name
            return "it never has by the time a player is here" if is_so else f"the earliest arrival is after `{name}`"
        return "that is never so here"

    def nearest(self, variable: expressions.Variable, number: int, is_highest: bool, is_attained: bool) -> str:
        if is_attained and self._numbers[variable].kind is Kind.CLOCK:
            return f"the {'latest' if is_highest else 'earliest'} arrival is at {self.value(variable, number)}"
        return super().nearest(variable, number, is_highest, is_attained)

    def circumstances(self, need: Need, value: Callable[[Expression], Value]) -> Iterator[str]:
        for test, wanted in tests_in([need]):
            number = self._symbols.numbers.get(test.variable) if test.variable.kind is not Kind.ENVIRONMENT else None
            yield _circumstance(test, wanted, self.value(number, value(number)) if number else None)

    def unknown(self, doubts: Sequence[Doubt]) -> tuple[str, str]:
        return (
            "a condition or a consequence that storylint does not understand",
            "mend that condition or consequence, or play this part through yourself",
        )


def tests_in(needs: Iterable[Need]) -> Iterator[tuple[Compare, bool]]:
    """Each with whether it has to hold."""
    for need in needs:
        for test, wanted in leaves(_condition_of(need), need.wanted) if need.written else ():
            if isinstance(test, Compare):
                yield test, wanted


def is_bound(test: Compare) -> bool:
    return test.operator in (">=", "<=")


def is_affirmed(test: Compare, wanted: bool) -> bool:
    """Whether a test of equality asks for the variable to be true, or to have the value."""
    return ((test.operator == "==") == wanted) == (test.value is not False)


def _condition_of(need: Need) -> Condition:
    assert need.written
    assert isinstance(need.written.note, Condition)
    return need.written.note


def need_in_words(condition: Condition, wanted: bool = True) -> str:
    if isinstance(condition, UnknownCondition):
        return "a condition that storylint cannot read"
    if not isinstance(condition, Combine):
        return _bound(condition, wanted) if is_bound(condition) else _equality(condition, wanted)
    parts = [need_in_words(part, wanted != (condition.mode == "none")) for part in condition.parts]
    if wanted != (condition.mode == "any"):
        return " with ".join(parts)
    return f"either {listed(parts, 'or')}" if len(parts) > 1 else "".join(parts) or "one of an empty list"


def _amount(variable: Variable, number: Number) -> str:
    if variable.kind is not Kind.CLOCK:
        return _figure(number)
    parts = []
    for unit, seconds in _UNITS:
        if number >= seconds:
            parts.append(counted(int(number // seconds), unit))
            number %= seconds
    return " ".join([*parts, f"{_figure(number)} second{'s' * (number != 1)}"] if number or not parts else parts)


def _circumstance(test: Compare, wanted: bool, figure: str | None) -> str:
    """How a player stands who fails the test: "without `keycard`". `figure` is the variable's, if it is a number."""
    variable = test.variable
    if figure is not None:
        return (
            f"with {figure} on the clock" if variable.kind is Kind.CLOCK else f"with {_subject(variable)} at {figure}"
        )
    if is_bound(test):
        return f"without {_bound(test, wanted)}"
    lacks = is_affirmed(test, wanted)
    if variable.kind is Kind.EVENT:
        return f"{'before' if lacks else 'after'} `{variable.name}`"
    if variable.kind is Kind.LOCATION:
        return f"while {'away from' if lacks else 'at'} `{test.value}`"
    thing = f"`{variable.name}`" if variable.kind is Kind.ITEM else _equality(test, wanted == lacks)
    return f"{'without' if lacks else 'with'} {thing}"


def _figure(number: Number) -> str:
    return repr(float(number)) if number != int(number) and -_VAST < number < _VAST else str(int(number))


def _subject(variable: Variable) -> str:
    if variable.kind is Kind.RELATIONSHIP:
        return f"the relationship with `{variable.name}`"
    return f"`{variable.name}`" + (f" of `{variable.place}`" if isinstance(variable.place, str) else "")


def _bound(test: Compare, wanted: bool) -> str:
    assert isinstance(test.value, int | float)
    variable, is_floor = test.variable, test.operator == ">="
    figure = _amount(variable, test.value)
    if variable.kind is Kind.CLOCK:
        words = ("at least" if is_floor else "at most") if wanted else ("less than" if is_floor else "more than")
        return f"{words} {figure} on the clock"
    if not wanted:
        return f"{_subject(variable)} {'below' if is_floor else 'above'} {figure}"
    at = "" if variable.kind is Kind.TRAIT else " at"
    return f"{_subject(variable)}{at} {figure}{'' if is_floor else ' or less'}"


def _equality(test: Compare, wanted: bool) -> str:
    variable, is_so = test.variable, is_affirmed(test, wanted)
    if variable.kind is Kind.ITEM:
        return f"the item `{variable.name}`" if is_so else f"the player to be without `{variable.name}`"
    if variable.kind is Kind.EVENT:
        return f"`{variable.name}` {'to' if is_so else 'not to'} have happened"
    if variable.kind in (Kind.FLAG, Kind.LOCATION_FLAG):
        return f"the flag {_subject(variable)}{'' if is_so else ' unset'}"
    if variable.kind is Kind.ENVIRONMENT:
        return f"{_subject(variable)} {'at' if (test.operator == '==') == wanted else 'other than'} `{test.value}`"
    who = "the player" if variable.kind is Kind.LOCATION else f"`{variable.name}`"
    if test.value is HERE:
        return f"{who} {'present' if is_so else 'absent'}"
    return f"{who} {'at' if is_so else 'away from'} `{test.value}`"
