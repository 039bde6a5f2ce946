"""Where an option can take a player: the gates that it must pass, and where shut gates send the player on to."""

from typing import NamedTuple

from storylint.model.fault import Outcome
from storylint.model.logic import Condition, Move
from storylint.model.scenario import Link, Node, Option, Scenario

_OUTCOMES: tuple[Outcome, ...] = ("limbo", "discovery", "constraint")


class Redirection(NamedTuple):
    """The places that a player bound for the first is sent on to while gates are shut. A circle is run once."""

    places: tuple[str, ...]
    turns_back: bool
    """If the last gate is shut too, the player faces the previous options again."""
    circle: tuple[str, ...] = ()
    """The last of the places, if these redirect to each other."""


def redirect_of(node: Node) -> Link | None:
    """A redirect without a gate is never followed."""
    return node.redirect if node.gate else None


def route_to(scenario: Scenario, target: str) -> Redirection:
    passed = {target: 0}
    while isinstance(node := scenario.place(target), Node) and (link := redirect_of(node)):
        if (target := link.target) in passed:
            return Redirection(tuple(passed), True, tuple(passed)[passed[target] :])
        passed[target] = len(passed)
    return Redirection(tuple(passed), isinstance(node, Node) and node.gate is not None)


def conditions_for(scenario: Scenario, option: Option) -> list[Condition]:
    """The option's own condition, and the gate of each location that it moves to."""
    moves = (scenario.locations.get(effect.location) for effect in option.effects if isinstance(effect, Move))
    return [each for each in (option.guard, *(location.gate for location in moves if location)) if each]


def outcomes_of(option: Option) -> list[tuple[Outcome | None, str | None]]:
    """Each with its target, or None to stay put. One outcome stands for all of an improvisation's that stay put."""
    found: list[tuple[Outcome | None, str | None]] = [(link.outcome, link.target) for link in option.links]
    if option.improvisation is None:
        return found or [(None, None)]
    staying = [outcome for outcome in _OUTCOMES if all(link.outcome != outcome for link in option.links)]
    return [*found, (staying[0], None)] if staying else found


def leads_nowhere(option: Option) -> bool:
    """An improvised option may have no target: it stays put by design."""
    return not option.links and option.improvisation is None


def may_stay(scenario: Scenario, option: Option) -> bool:
    """Whether a player who chooses the option may face the same options again, without re-entering the node."""
    return any(target is None or route_to(scenario, target).turns_back for _, target in outcomes_of(option))
