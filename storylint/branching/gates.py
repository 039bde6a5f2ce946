"""What happens to a player who finds the gate of a node shut."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from storylint.branching.certainty import Certainty
from storylint.branching.graph import played_nodes
from storylint.branching.usage import Site
from storylint.model.logic import (
    LOCATION,
    Add,
    Assign,
    Combine,
    Compare,
    Condition,
    Datum,
    Effect,
    Here,
    Kind,
    Move,
    Variable,
    leaves,
)
from storylint.model.scenario import Node, Option, Scenario

Values = Mapping[Variable, Datum]
Bounds = Callable[[str, Variable], tuple[float, float] | None]
_MOST_CASES = 4096
_GAINS = (Kind.TRAIT, Kind.RELATIONSHIP)


class RepeatableGain(NamedTuple):
    site: Site
    gain: Add
    gated: Node


def redirect_cycles(scenario: Scenario) -> Iterator[list[Node]]:
    """Rings of redirects whose gates can all be shut at once. Each begins at the node that is written first."""
    onward = {node.id: node.redirect.target for node in played_nodes(scenario) if node.gate and node.redirect}
    seen: set[str] = set()
    for name in onward:
        trail = []
        while name in onward and name not in seen:
            seen.add(name)
            trail.append(name)
            name = onward[name]
        ring = [scenario.nodes[each] for each in trail[trail.index(name) :]] if name in trail else []
        gates = [node.gate for node in ring]
        if ring and any(all(_holds(gate, case) is False for gate in gates) for case in _cases(_choices(gates, ()))):
            first = ring.index(min(ring, key=lambda node: node.span.start))
            yield ring[first:] + ring[:first]


def repeatable_gains(scenario: Scenario, certainty: Certainty, bounds: Bounds) -> Iterator[RepeatableGain]:
    """Options that pay out, run into a shut gate, and are then on offer again."""
    for node in played_nodes(scenario):
        for option in node.options:
            adds = (effect for effect in option.effects if isinstance(effect, Add))
            gain = next((add for add in adds if add.variable.kind in _GAINS and add.amount > 0), None)
            for link in option.links if gain else ():
                gated = scenario.place(link.target)
                if gain is None or not isinstance(gated, Node) or not gated.gate or gated.redirect:
                    continue
                choices = _choices([option.guard, gated.gate], option.effects)
                for variable, values in choices.items():
                    if (certain := certainty.value(variable, Site(node, option))) is not None:
                        choices[variable] = [certain]
                    elif limits := bounds(node.id, variable):
                        choices[variable] = _clamped(values, *limits)
                if any(_bounces(option, gated, case) for case in _cases(choices)):
                    yield RepeatableGain(Site(node, option), gain, gated)
                    break


def _bounces(option: Option, gated: Node, before: Values) -> bool:
    after = dict(before)
    for effect in option.effects:
        if isinstance(effect, Move):
            after[LOCATION] = effect.location
        elif isinstance(effect, Assign):
            after[effect.variable] = after.get(LOCATION) if isinstance(effect.value, Here) else effect.value
        elif isinstance(effect, Add) and isinstance(value := after.get(effect.variable), int | float):
            after[effect.variable] = value + effect.amount
    return bool(_holds(option.guard, before) and _holds(option.guard, after)) and _holds(gated.gate, after) is False


def _clamped(values: Iterable[Datum], low: float, high: float) -> list[Datum]:
    return [min(max(value, low), high) if isinstance(value, int | float) else value for value in values]


def _choices(conditions: Iterable[Condition | None], effects: Sequence[Effect]) -> dict[Variable, list[Datum]]:
    """For each variable tested, values on every side of its tests, both before and after the effects."""
    choices: dict[Variable, list[Datum]] = {}
    for test in (test for each in conditions for test, _ in leaves(each) if isinstance(test, Compare)):
        values = choices.setdefault(test.variable, [])
        if isinstance(test.value, bool):
            values += [False, True]
        elif isinstance(test.value, int | float):
            shift = sum(each.amount for each in effects if isinstance(each, Add) and each.variable == test.variable)
            edges = (edge for edge in (test.value, test.value - shift) if math.isfinite(edge))
            values += [edge + step for edge in edges for step in (-1, 0, 1)]
        elif isinstance(test.value, Here):
            values += ["", None]
            choices.setdefault(LOCATION, []).append("")
        else:
            values += [test.value, None]
    return choices


def _cases(choices: Mapping[Variable, list[Datum]]) -> Iterator[Values]:
    for values in islice(product(*map(dict.fromkeys, choices.values())), _MOST_CASES):
        yield dict(zip(choices, values, strict=True))


def _holds(condition: Condition | None, values: Values) -> bool | None:
    """None when it depends on something that storylint does not understand."""
    if isinstance(condition, Combine):
        results = {_holds(part, values) for part in condition.parts}
        deciding = condition.mode != "all"
        if deciding in results:
            return condition.mode == "any"
        return None if None in results else condition.mode != "any"
    if not isinstance(condition, Compare):
        return True if condition is None else None
    actual = values[condition.variable]
    expected = values[LOCATION] if isinstance(condition.value, Here) else condition.value
    if condition.operator in ("==", "!="):
        return (actual == expected) == (condition.operator == "==")
    if not isinstance(actual, int | float) or not isinstance(expected, int | float):
        return False
    return actual >= expected if condition.operator == ">=" else actual <= expected
