"""Where the story can go round."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.output.section import Data
from storylint.output.sections.lists import group, loop_line, names
from storylint.output.sections.scenario.common import choice_data, section, where


def _measure(story: ScenarioAnalysis) -> Data:
    from storylint.formats.kleene.design.loops import loops, self_loops

    flow = story.design.playable
    return {
        "self_loops": [choice_data(choice) for choice in self_loops(flow)],
        "loops": [{"nodes": loop.nodes, "example": loop.example, "has_exit": loop.has_exit} for loop in loops(flow)],
    }


def _tell(cycles: Data) -> Iterator[str]:
    yield f"Options that return to their own node: {names(map(where, cycles['self_loops']))}"
    yield from group("Loops", map(_line, cycles["loops"]))


def _line(loop: Data) -> str:
    return loop_line(loop["nodes"], loop["example"], "nodes") + ("" if loop["has_exit"] else " [no way out]")


SECTION = section("cycles", "Cycles", 240, _measure, _tell)
