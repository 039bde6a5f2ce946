"""Where play goes once the character has died or departed."""

from collections.abc import Iterator
from typing import NamedTuple

from storylint.formats.kleene.structure.usage import Site, Usage
from storylint.model.logic import ALIVE, Assign
from storylint.model.scenario import Ending, Link, Node, Scenario


class Demise(NamedTuple):
    """A death or a departure, with a link that is taken straight after it."""

    effect: Assign
    site: Site
    link: Link
    place: Node | Ending


def fates(scenario: Scenario, usage: Usage) -> Iterator[Demise]:
    """Each link taken straight after a death or a departure. One that an event brings may come at any time."""
    for effect, site in usage.writes_of(ALIVE):
        if isinstance(effect, Assign) and site.node and not site.event:
            options = (site.option,) if site.option else site.node.options
            links = {link.target: link for option in options for link in option.links}
            for target, link in links.items():
                if place := scenario.place(target):
                    yield Demise(effect, site, link, place)
