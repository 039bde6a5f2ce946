"""Which places plain links lead to, which need improvisation, and which no player sees."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.design.playable import distances
from storylint.model.scenario import Ending, Node
from storylint.output.section import Data
from storylint.output.sections.lists import names
from storylint.output.sections.scenario.common import section

_HEADINGS = {
    "improvised": "Only through improvisation",
    "shut": "Linked, but shut off by conditions",
    "unreachable": "No link leads there from the start",
    "undecided": "Not known whether conditions let a player in",
}


def _measure(story: ScenarioAnalysis) -> Data:
    design, scenario = story.design, story.scenario
    flow = design.playable
    plain: dict[str, list[str]] = {}
    for node, option in flow.choices:
        if not option.improvisation:
            plain.setdefault(node.id, []).extend(each for link in option.links for each in flow.landings(link.target))
    static = distances(plain, flow.starts)
    groups: Data = {"static": [], **{key: [] for key in _HEADINGS}}
    places: dict[str, Node | Ending] = {**scenario.nodes, **scenario.endings}
    for name, place in places.items():
        if name not in design.linked.onward:
            key = "unreachable"
        elif name not in flow.onward:
            key = "shut"
        elif design.proof(place).verdict == "undecided":
            key = "undecided"
        else:
            key = "static" if name in static else "improvised"
        groups[key].append(name)
    return groups


def _tell(groups: Data) -> Iterator[str]:
    yield f"By plain choices: {len(groups['static']):,} of {sum(map(len, groups.values())):,} nodes and endings"
    for key, heading in _HEADINGS.items():
        if groups[key]:
            yield f"{heading} ({len(groups[key]):,}): {names(groups[key], 30)}"


SECTION = section("reachability", "Reachability", 120, _measure, _tell)
