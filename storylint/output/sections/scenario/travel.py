"""The map, and what it costs to cross."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.wording import counted
from storylint.output.section import Data
from storylint.output.sections.lists import group
from storylint.output.sections.scenario.common import section


def _measure(story: ScenarioAnalysis) -> Data:
    travel = story.scenario.travel
    return {
        "timed": bool(travel and travel.charged_on_move),
        "default_minutes": travel and travel.usual_minutes,
        "improvisation_minutes": dict(travel.improvisation_minutes) if travel else {},
        "locations": list(story.scenario.locations),
        "connections": [
            {"from": road.origin, "to": road.connection.target, "minutes": road.minutes, "one_way": road.is_one_way}
            for road in story.design.roads
        ],
    }


def _tell(travel: Data) -> Iterator[str]:
    if not travel["locations"] and travel["default_minutes"] is None:
        return
    cost = f"a move takes {travel['default_minutes']:,} min by default" if travel["timed"] else "moves take no time"
    yield f"{counted(len(travel['locations']), 'location')}; {cost}"
    if costs := travel["improvisation_minutes"]:
        yield f"Free text takes: {', '.join(f'{name} {minutes:,} min' for name, minutes in costs.items())}"
    onward: dict[str, list[str]] = {}
    for road in travel["connections"]:
        remarks = [f"{road['minutes']} min"] * travel["timed"] + ["one way"] * road["one_way"]
        onward.setdefault(road["from"], []).append(road["to"] + (f" ({', '.join(remarks)})" if remarks else ""))
    yield from group("Connections", (f"{origin} > {', '.join(targets)}" for origin, targets in onward.items()))


SECTION = section("travel", "Travel", 440, _measure, _tell)
