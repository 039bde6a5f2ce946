"""Where the story can go round."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.output.sections.scenario.common import Data, chain, choice_data, group, names, section, where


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
    return loop_line(loop) + ("" if loop["has_exit"] else " [no way out]")


def loop_line(loop: Data) -> str:
    size = len(loop["nodes"])
    among = "" if len(loop["example"]) > size else f"{size:,} nodes lead to each other, as in "
    return f"{among}{chain(loop['example'])}"


SECTION = section("cycles", "Cycles", 240, _measure, _tell)
