"""Conditions and states, in a writer's words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from storylint.model.logic import HERE, Combine, Compare, Condition, Kind, UnknownCondition, Variable
from storylint.model.wording import counted, listed

_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))
_VAST = 10**15
Number = int | float | Fraction


class Need(NamedTuple):
    condition: Condition
    wanted: bool = True

    def split(self) -> Iterator["Need"]:
        """The needs that must all be met for this one to be."""
        condition = self.condition
        if isinstance(condition, Combine) and (len(condition.parts) == 1 or self.wanted != (condition.mode == "any")):
            for part in condition.parts:
                yield from Need(part, self.wanted != (condition.mode == "none")).split()
        else:
            yield self

    def __str__(self) -> str:
        """What follows "needs"."""
        condition = self.condition
        if isinstance(condition, UnknownCondition):
            return "a condition that storylint cannot read"
        if isinstance(condition, Compare):
            return _bound(condition, self.wanted) if is_bound(condition) else _equality(condition, self.wanted)
        parts = [str(Need(part, self.wanted != (condition.mode == "none"))) for part in condition.parts]
        if self.wanted != (condition.mode == "any"):
            return " with ".join(parts)
        return f"either {listed(parts, 'or')}" if len(parts) > 1 else "".join(parts) or "one of an empty list"


def is_bound(test: Compare) -> bool:
    return test.operator in (">=", "<=")


def is_affirmed(test: Compare, wanted: bool) -> bool:
    """Whether a test of equality asks for the variable to be true, or to have the value."""
    return ((test.operator == "==") == wanted) == (test.value is not False)


def amount(variable: Variable, number: Number) -> str:
    if variable.kind is not Kind.CLOCK:
        return _figure(number)
    parts = []
    for unit, seconds in _UNITS:
        if number >= seconds:
            parts.append(counted(int(number // seconds), unit))
            number %= seconds
    return " ".join([*parts, f"{_figure(number)} second{'s' * (number != 1)}"] if number or not parts else parts)


def circumstance(test: Compare, wanted: bool, value: Number | None) -> str:
    """How a player stands who fails the test: "without `keycard`". `value` is the variable's, if it is a number."""
    variable = test.variable
    if value is not None:
        figure = amount(variable, value)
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
    figure = amount(variable, test.value)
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
