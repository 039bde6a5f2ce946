"""The flags, properties and environment of locations."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.logic import Kind
from storylint.output.section import Data
from storylint.output.sections.lists import group, names
from storylint.output.sections.scenario.common import section
from storylint.output.sections.scenario.variables import label, sites, switch_lines, variables_data

_REMARKS = {"never_set": " [tested but never set]", "never_checked": " [never tested]"}


def _measure(story: ScenarioAnalysis) -> Data:
    return {
        "flags": variables_data(story, Kind.LOCATION_FLAG),
        "properties": variables_data(story, Kind.LOCATION_PROPERTY),
        "environment": variables_data(story, Kind.ENVIRONMENT),
    }


def _tell(state: Data) -> Iterator[str]:
    for key, variables in state.items():
        if used := [each for each in variables if each["status"] != "unused"]:
            lines = switch_lines(used, "set", "cleared", "needed but never set") if key == "flags" else map(_line, used)
            yield from group(key.title(), lines)
    if unused := [label(each) for variables in state.values() for each in variables if each["status"] == "unused"]:
        yield f"Declared but never changed or tested: {names(unused)}"


def _line(variable: Data) -> str:
    values = [
        f"{each['value']:+}" if each["action"] == "add" else f"to {each['value']}" for each in variable["changes"]
    ]
    parts = [f"starts at {variable['start']}"] * (variable["start"] is not None)
    parts += [f"changed {names(values)} at {sites(variable['changes'])}"] * bool(values)
    parts += [f"tested at {sites(variable['tests'])}"] * bool(variable["tests"])
    return f"{label(variable)}{_REMARKS.get(variable['status'], '')}: {'; '.join(parts)}"


SECTION = section("location-state", "Location state", 400, _measure, _tell)
