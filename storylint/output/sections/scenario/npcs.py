"""Where each tracked character starts, is moved and is looked for."""

from collections.abc import Iterator

from storylint.model.logic import Kind
from storylint.output.section import Data
from storylint.output.sections.scenario.common import section
from storylint.output.sections.scenario.variables import sites, variables_data


def _tell(npcs: list[Data]) -> Iterator[str]:
    for npc in npcs:
        moves: dict[str, list[Data]] = {}
        for change in npc["changes"]:
            moves.setdefault(change["value"], []).append(change)
        parts = [
            "has no starting place" if npc["start"] is None else f"starts at {npc['start']}",
            *([f"moved to {place} at {sites(found)}" for place, found in moves.items()] or ["never moved"]),
            f"tested at {sites(npc['tests'])}" if npc["tests"] else "never tested",
        ]
        yield f"{npc['name']}: {'; '.join(parts)}"


SECTION = section("npcs", "Non-player characters", 420, lambda story: variables_data(story, Kind.NPC), _tell)
