"""Scheduled events, and what moves and reads the clock."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.logic import CLOCK, Kind
from storylint.output.section import Data
from storylint.output.sections.scenario.common import section, where
from storylint.output.sections.scenario.variables import change_data, duration, read_data, sites, variables_data

_REMARKS = {"never_set": " [awaited but never scheduled]", "never_checked": " [never tested]", "unused": " [unused]"}


def _measure(story: ScenarioAnalysis) -> Data:
    usage = story.structure.usage
    arrivals = [
        {"node": node.id, "option": None, "line": node.span.line, "action": "add", "value": node.elapsed}
        for node in story.scenario.nodes.values()
        if node.elapsed
    ]
    return {
        "events": variables_data(story, Kind.EVENT),
        "clock": {
            "start": usage.starting.get(CLOCK, 0),
            "changes": [*(change_data(effect, site) for effect, site in usage.writes_of(CLOCK)), *arrivals],
            "tests": [read_data(read) for read in usage.reads_of(CLOCK)],
        },
    }


def _tell(time: Data) -> Iterator[str]:
    yield from map(_event_line, time["events"])
    clock = time["clock"]
    if steps := sorted(change["value"] for change in clock["changes"]):
        sizes = " to ".join(map(duration, dict.fromkeys((steps[0], steps[-1]))))
        yield f"Places where time passes: {len(steps):,} (by {sizes})"
    if clock["start"]:
        yield f"The clock starts at {duration(clock['start'])}."
    for test in clock["tests"]:
        yield f"{where(test)} needs the clock {test['operator']} {duration(test['value'])}"


def _event_line(event: Data) -> str:
    def changes(action: str) -> list[Data]:
        return [change for change in event["changes"] if change["action"] == action]

    parts = ["has fired before the start"] * (event["start"] is True)
    uses: dict[str, list[Data]] = {}
    for booking in changes("schedule"):
        if booking["node"] is None and "event" not in booking:
            parts.append(f"due from the start at {duration(booking['value'])} on the clock")
        else:
            uses.setdefault(f"scheduled {duration(booking['value'])} ahead", []).append(booking)
    uses |= {"triggered": changes("trigger"), "cancelled": changes("cancel"), "tested": event["tests"]}
    parts += [f"{verb} at {sites(found)}" for verb, found in uses.items() if found]
    return f"{event['name']}{_REMARKS.get(event['status'], '')}: {'; '.join(parts)}"


SECTION = section("time", "Events and time", 430, _measure, _tell)
