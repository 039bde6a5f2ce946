"""The nodes that can turn a player away, and what the player meets then."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.logic import Compare, leaves
from storylint.output.section import Data
from storylint.output.sections.lists import names
from storylint.output.sections.scenario.common import section
from storylint.output.sections.scenario.variables import identity, label
from storylint.output.table import table


def _measure(story: ScenarioAnalysis) -> list[Data]:
    return [
        {
            "node": node.id,
            "tests": [identity(test.variable) for test, _ in leaves(node.gate) if isinstance(test, Compare)],
            "has_blocked_narrative": node.has_blocked_narrative,
            "redirect": node.redirect and node.redirect.target,
            "verdict": story.design.proof(node).verdict.value,
        }
        for node in story.scenario.nodes.values()
        if node.gate
    ]


def _tell(gates: list[Data]) -> Iterator[str]:
    if gates:
        yield from table([("node", "tests", "entering", "when shut"), *map(_row, gates)])


def _row(gate: Data) -> tuple[str, ...]:
    onward = f"goes to {gate['redirect']}" if gate["redirect"] else "turns back"
    unwritten = "" if gate["has_blocked_narrative"] else ", with no blocked_narrative"
    return gate["node"], names(map(label, gate["tests"]), 4), gate["verdict"], onward + unwritten


SECTION = section("gates", "Node gates", 410, _measure, _tell)
