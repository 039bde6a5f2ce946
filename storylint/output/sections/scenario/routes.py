"""The shortest playthrough to each ending."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.fault import Step
from storylint.model.wording import counted
from storylint.output.json import step_data
from storylint.output.phrases import playthrough
from storylint.output.section import Data
from storylint.output.sections.scenario.common import section

_MOST_PRINTED = 40


def _measure(story: ScenarioAnalysis) -> list[Data]:
    return [
        {
            "ending": name,
            "type": story.scenario.endings[name].type,
            "choices": len(route.steps),
            "shortest": route.is_shortest,
            "witness": [step_data(step) for step in route.steps],
        }
        for name, route in sorted(story.design.routes.items(), key=lambda entry: len(entry[1].steps))
    ]


def _tell(routes: list[Data]) -> Iterator[str]:
    for route in routes[:_MOST_PRINTED]:
        kind = f" ({route['type']})" if route["type"] else ""
        doubt = "" if route["shortest"] else ", though there may be a shorter way"
        yield f"{route['ending']}{kind}: {counted(route['choices'], 'choice')}{doubt}"
        yield f"  {playthrough([Step(step['node'], step['option'], step['outcome']) for step in route['witness']])}"
    if routes[_MOST_PRINTED:]:
        yield f"... and {len(routes) - _MOST_PRINTED:,} more"


SECTION = section("routes", "Shortest routes", 220, _measure, _tell)
