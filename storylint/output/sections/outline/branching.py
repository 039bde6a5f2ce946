"""How much the player gets to decide."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from storylint.model.wording import counted
from storylint.output.section import Data
from storylint.output.sections.lists import names
from storylint.output.sections.outline.common import open_graph, section

if TYPE_CHECKING:
    from storylint.formats.overview import Overview


def _measure(overview: Overview) -> Data:
    menus = [spot for spot in overview.spots.values() if spot.exits]
    targets = sum(len({target for each in spot.exits for target in each.targets}) for spot in menus)
    return {
        "choice_nodes": len(menus),
        "branching_factor": round(sum(len(spot.exits) for spot in menus) / max(len(menus), 1), 2),
        "targets_per_node": round(targets / max(len(menus), 1), 2),
        "single_options": [spot.name for spot in menus if len(spot.exits) == 1],
        "hubs": _hubs(overview),
    }


def _hubs(overview: Overview) -> list[Data]:
    """The places to which the most others lead."""
    graph = open_graph(overview)
    feeders = {name: len(set(graph.predecessors(name)) - {name}) for name in graph}
    busiest = sorted(feeders, key=lambda name: -feeders[name])[:5]
    return [{"node": name, "ways_in": feeders[name]} for name in busiest if feeders[name] > 2]


def _tell(branching: Data) -> Iterator[str]:
    yield (
        f"Branching factor: {branching['branching_factor']:.1f} choices to {branching['targets_per_node']:.1f} "
        f"different places, on average over {counted(branching['choice_nodes'], 'place')} with a choice"
    )
    yield f"Places with one choice: {names(branching['single_options'])}"
    hubs = (f"{each['node']} ({each['ways_in']:,})" for each in branching["hubs"])
    yield f"Places to which the most others lead: {names(hubs)}"


SECTION = section("branching", "Branching", 200, _measure, _tell)
