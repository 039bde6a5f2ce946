"""Where scenes break."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.wording import counted
from storylint.output.section import Data
from storylint.output.sections.lists import chain, names
from storylint.output.sections.scenario.common import section


def _measure(story: ScenarioAnalysis) -> Data:
    scenes = story.design.scenes
    return {
        "explicit_breaks": scenes.explicit,
        "moves": scenes.moves,
        "time_skips": scenes.time_skips,
        "longest_run": [node.id for node in scenes.longest],
    }


def _tell(pacing: Data) -> Iterator[str]:
    yield f"Marked breaks: {names(pacing['explicit_breaks'])}"
    yield f"Automatic breaks: {counted(pacing['moves'], 'move')}, {counted(pacing['time_skips'], 'time skip')}"
    if run := pacing["longest_run"]:
        yield f"Longest run found without a break ({counted(len(run), 'node')}): {chain(run)}"


SECTION = section("scene-pacing", "Scene pacing", 350, _measure, _tell)
