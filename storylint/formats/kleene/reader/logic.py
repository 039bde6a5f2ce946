"""Reads the Kleene format's preconditions and consequences. Whatever is incomplete becomes an unknown."""

from dataclasses import replace
from typing import Literal, TypeVar

from storylint.model.logic import (
    ALIVE,
    CLOCK,
    HERE,
    LOCATION,
    Add,
    Assign,
    Cancel,
    Combine,
    Compare,
    Condition,
    Effect,
    Here,
    Kind,
    Move,
    Schedule,
    Trigger,
    UnknownCondition,
    UnknownEffect,
    Variable,
)
from storylint.source.schema import load_schema
from storylint.source.text import Span
from storylint.source.tree import Mapping, Scalar, Value, scalars_in

_DAY = 86_400
SECONDS = {
    "seconds": 1,
    "minutes": 60,
    "hours": 3_600,
    "days": _DAY,
    "weeks": 7 * _DAY,
    "months": 30 * _DAY,
    "years": 365 * _DAY,
}

_NAME_KEYS = {
    Kind.FLAG: "flag",
    Kind.ITEM: "item",
    Kind.TRAIT: "trait",
    Kind.RELATIONSHIP: "npc",
    Kind.NPC: "npc",
    Kind.EVENT: "event_id",
    Kind.LOCATION_FLAG: "flag",
    Kind.LOCATION_PROPERTY: "property",
    Kind.ENVIRONMENT: "property",
}
_COMBINATIONS: dict[str, Literal["all", "any", "none"]] = {"all_of": "all", "any_of": "any", "none_of": "none"}
_TRUTH_TESTS = {
    "has_item": (Kind.ITEM, True),
    "missing_item": (Kind.ITEM, False),
    "flag_set": (Kind.FLAG, True),
    "flag_not_set": (Kind.FLAG, False),
    "location_flag_set": (Kind.LOCATION_FLAG, True),
    "location_flag_not_set": (Kind.LOCATION_FLAG, False),
    "event_triggered": (Kind.EVENT, True),
    "event_not_triggered": (Kind.EVENT, False),
}
_TRUTH_CHANGES = {
    "gain_item": (Kind.ITEM, True),
    "lose_item": (Kind.ITEM, False),
    "set_flag": (Kind.FLAG, True),
    "clear_flag": (Kind.FLAG, False),
    "set_location_flag": (Kind.LOCATION_FLAG, True),
    "clear_location_flag": (Kind.LOCATION_FLAG, False),
}
_TRUTH_WORDS = {"yes": True, "on": True, "no": False, "off": False}
_NUMBERS = {
    "trait": Kind.TRAIT,
    "relationship": Kind.RELATIONSHIP,
    "location_property": Kind.LOCATION_PROPERTY,
    "environment": Kind.ENVIRONMENT,
}
_Part = TypeVar("_Part", bound=Condition | Effect)


class _NotUnderstoodError(Exception):
    pass


def read_condition(value: Value | None) -> Condition | None:
    return None if value is None else _condition_or_unknown(value)


def read_effects(owner: Mapping, key: str) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    for value in owner.items(key):
        try:
            if effect := _effect(*_typed(value)):
                effects.append(_with_place(effect, value))
        except _NotUnderstoodError:
            effects.append(UnknownEffect(value.span.first_line(), words_in(value)))
    return tuple(effects)


def words_in(value: Value) -> frozenset[str]:
    keys = value.entries if isinstance(value, Mapping) else ()
    return frozenset((*keys, *(scalar.text for scalar in scalars_in(value))))


def truth_of(scalar: Scalar) -> bool | None:
    """`yes` is text in YAML 1.2 and the schema says so; taking it as meant spares a second finding."""
    return scalar.value if isinstance(scalar.value, bool) else _TRUTH_WORDS.get(scalar.text.lower())


def seconds(block: Mapping, default_unit: str = "") -> int | float | None:
    amount, unit = block.number("amount"), SECONDS.get(block.text("unit") or default_unit)
    if amount is None or unit is None or amount < 0:
        return None
    total = round(amount * unit, 6)
    return int(total) if total == int(total) else total


def _condition_or_unknown(value: Value) -> Condition:
    try:
        return _with_place(_condition(*_typed(value)), value)
    except _NotUnderstoodError:
        return UnknownCondition(value.span.first_line(), words_in(value))


def _with_place(part: _Part, written: Value) -> _Part:
    location = written.scalar("location") if isinstance(written, Mapping) else None
    if location and isinstance(part, Compare | Assign | Add):
        return replace(part, place_span=location.span)
    return part


def _typed(value: Value) -> tuple[str, Mapping]:
    if not isinstance(value, Mapping):
        raise _NotUnderstoodError
    return _scalar(value, "type").text, value


def _condition(kind: str, block: Mapping) -> Condition:
    at = _scalar(block, "type").span
    if kind in _COMBINATIONS and "conditions" in block:
        return Combine(_COMBINATIONS[kind], tuple(map(_condition_or_unknown, block.items("conditions"))), at)
    if kind in _TRUTH_TESTS:
        variable, at = _variable(_TRUTH_TESTS[kind][0], block)
        return Compare(variable, "==", _truth(block) if kind == "flag_set" else _TRUTH_TESTS[kind][1], at)
    if kind == "at_location":
        location = _scalar(block, "location")
        return Compare(LOCATION, "==", location.text, location.span)
    if kind in ("npc_at_location", "npc_not_at_location"):
        variable, at = _variable(Kind.NPC, block)
        return Compare(variable, "==" if kind == "npc_at_location" else "!=", _place(block), at)
    if kind == "environment_is":
        variable, at = _variable(Kind.ENVIRONMENT, block)
        return Compare(variable, "==", _scalar(block, "value").value, at)
    subject, _, bound = kind.rpartition("_")
    operator: Literal[">=", "<="] = ">=" if bound == "minimum" else "<="
    if bound in ("minimum", "maximum") and subject in _NUMBERS:
        variable, at = _variable(_NUMBERS[subject], block)
        return Compare(variable, operator, _given(block.number(bound)), at)
    if bound in ("minimum", "maximum") and subject == "time_elapsed" and block.text("since") in (None, "start"):
        return Compare(CLOCK, operator, _given(seconds(block)), at)
    raise _NotUnderstoodError


def _effect(kind: str, block: Mapping) -> Effect | None:
    at = _scalar(block, "type").span
    if kind == "add_history" or kind in load_schema("scenario")["$defs"]["condition"]["x-variants"]:
        return None
    if kind in _TRUTH_CHANGES:
        variable, at = _variable(_TRUTH_CHANGES[kind][0], block)
        return Assign(variable, _truth(block) if kind.startswith("set_") else _TRUTH_CHANGES[kind][1], at)
    if kind == "move_to":
        location = _scalar(block, "location")
        return Move(location.text, block.truth("instant", False), location.span)
    if kind == "move_npc":
        variable, at = _variable(Kind.NPC, block)
        return Assign(variable, _place(block), at)
    if kind == "advance_time":
        return Add(CLOCK, _given(seconds(block, "hours")), at)
    if kind in ("character_dies", "character_departs"):
        return Assign(ALIVE, False, at, "death" if kind == "character_dies" else "departure")
    if kind in ("schedule_event", "trigger_event", "cancel_event"):
        event = _scalar(block, "event_id")
        if kind == "schedule_event":
            delay = _given(seconds(block.mapping("delay")))
            return Schedule(event.text, delay, read_effects(block, "consequences"), event.span)
        return Trigger(event.text, event.span) if kind == "trigger_event" else Cancel(event.text, event.span)
    verb, _, subject = kind.partition("_")
    if verb not in ("modify", "set") or subject not in _NUMBERS or kind == "set_relationship":
        raise _NotUnderstoodError
    variable, at = _variable(_NUMBERS[subject], block)
    if verb == "modify":
        return Add(variable, _given(block.number("delta")), at)
    is_environment = variable.kind is Kind.ENVIRONMENT
    return Assign(variable, _scalar(block, "value").value if is_environment else _given(block.number("value")), at)


def _variable(kind: Kind, block: Mapping) -> tuple[Variable, Span]:
    name = _scalar(block, _NAME_KEYS[kind])
    place: str | Here | None = None
    if kind in (Kind.LOCATION_FLAG, Kind.LOCATION_PROPERTY, Kind.ENVIRONMENT):
        place = HERE if kind is Kind.ENVIRONMENT and "location" not in block else _place(block)
        if place == "all":  # One guide uses it, and none defines it.
            raise _NotUnderstoodError
    return Variable(kind, name.text, place), name.span


def _place(block: Mapping) -> str | Here:
    location = _scalar(block, "location").text
    return HERE if location == "current" else location


def _truth(block: Mapping) -> bool:
    value = truth_of(_scalar(block, "value")) if "value" in block else True
    if value is None:
        raise _NotUnderstoodError
    return value


def _scalar(block: Mapping, key: str) -> Scalar:
    if (scalar := block.scalar(key)) is None:
        raise _NotUnderstoodError
    return scalar


def _given(number: int | float | None) -> int | float:
    if number is None:
        raise _NotUnderstoodError
    return number
