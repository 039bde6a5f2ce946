"""The options that hand over to the player's own words."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.wording import counted
from storylint.output.section import Data
from storylint.output.sections.lists import names
from storylint.output.sections.scenario.common import section, where


def _measure(story: ScenarioAnalysis) -> list[Data]:
    return [
        {
            "node": node.id,
            "option": option.id,
            "theme": context.theme,
            "permits": [pattern.text for pattern in context.permits],
            "blocks": [pattern.text for pattern in context.blocks],
            "outcomes": dict.fromkeys(("discovery", "constraint", "limbo"))
            | {str(link.outcome): link.target for link in option.links},
            "has_fallback": context.has_fallback,
        }
        for node in story.scenario.nodes.values()
        for option in node.options
        if (context := option.improvisation)
    ]


def _tell(options: list[Data]) -> Iterator[str]:
    if options:
        nodes = {option["node"] for option in options}
        yield f"{counted(len(options), 'option')} to improvise, in {counted(len(nodes), 'node')}"
    for option in options:
        goes = {name: f"goes to {target}" if target else "stays" for name, target in option["outcomes"].items()}
        yield where(option) + (f": {option['theme']}" if option["theme"] else "")
        yield f"  Discovery {goes['discovery']}; permits: {names(option['permits'])}"
        yield f"  Constraint {goes['constraint']}; blocks: {names(option['blocks'])}"
        yield f"  Limbo {goes['limbo']}{'' if option['has_fallback'] else '; no limbo_fallback'}"


SECTION = section("improvisation", "Improvisation", 450, _measure, _tell)
