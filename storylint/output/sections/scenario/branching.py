"""How much the player gets to decide."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.wording import counted, listed
from storylint.output.section import Data
from storylint.output.sections.lists import chain, group, names
from storylint.output.sections.scenario.common import section


def _measure(story: ScenarioAnalysis) -> Data:
    from storylint.formats.kleene.design.loops import chokepoints

    design = story.design
    flow = design.linked
    menus = [node for node in flow.nodes.values() if any(not option.automatic for option in node.options)]
    targets = sum(len({link.target for option in node.options for link in option.links}) for node in menus)
    return {
        "choice_nodes": len(menus),
        "branching_factor": round(sum(len(node.options) for node in menus) / max(len(menus), 1), 2),
        "targets_per_node": round(targets / max(len(menus), 1), 2),
        "chokepoints": chokepoints(design.playable),
        "single_options": [node.id for node in design.single_options],
        "railroads": [[node.id for node in run] for run in design.railroads],
        "illusory_choices": [
            {"node": each.node.id, "options": [option.id for option in each.options], "target": each.target}
            for each in design.illusions
        ],
        "dead_ends": [node.id for node in flow.nodes.values() if not node.options],
    }


def _tell(branching: Data) -> Iterator[str]:
    yield (
        f"Branching factor: {branching['branching_factor']:.1f} options to {branching['targets_per_node']:.1f} "
        f"different places, on average over {counted(branching['choice_nodes'], 'node')} with a menu"
    )
    yield f"Chokepoints (on every path): {names(branching['chokepoints'])}"
    yield f"Single options: {names(branching['single_options'])}"
    yield f"Dead ends: {names(branching['dead_ends'])}"
    yield from group("Railroads", map(chain, branching["railroads"]))
    yield from group(
        "Illusory choices",
        (f"{each['node']}: {listed(each['options'])} > {each['target']}" for each in branching["illusory_choices"]),
    )


SECTION = section("branching", "Branching", 200, _measure, _tell)
