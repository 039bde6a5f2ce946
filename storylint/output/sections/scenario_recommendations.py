"""What to do next: mend what is broken, then fill the grid, then polish."""

from collections.abc import Iterator, Sequence

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.branching.design.grid import Grid
from storylint.model.finding import Finding
from storylint.output.section import Findings, Section
from storylint.output.sections.scenario_common import Data

_GRID_RULE = "incomplete-grid"


def _recommendations(story: ScenarioAnalysis, findings: Findings) -> list[Data]:
    chosen = story.settings.rules.get(_GRID_RULE)
    steps = list(_from_grid(story.design.grid)) if chosen is None or chosen.enabled else []
    said = (_GRID_RULE, "missing-ending-type") if steps and story.design.grid.tier == "none" else ()
    by_rule: dict[tuple[str, str], list[Finding]] = {}
    for finding in sorted(findings(), key=lambda finding: -finding.severity.rank):
        if finding.rule not in said or finding.severity != "note":
            by_rule.setdefault((finding.rule, finding.severity), []).append(finding)
    drawn = list(map(_from_findings, by_rule.values()))
    return [
        *(each for each in drawn if each["severity"] != "note"),
        *steps,
        *(each for each in drawn if each["severity"] == "note"),
    ]


def _from_findings(alike: Sequence[Finding]) -> Data:
    first = alike[0]
    return {
        "rule": first.rule,
        "severity": first.severity.value,
        "count": len(alike),
        "line": first.line,
        "problem": first.message,
        "advice": first.help,
    }


def _from_grid(grid: Grid) -> Iterator[Data]:
    """The steps to the next tier."""
    if grid.tier is None:
        return
    goal = {"none": "Bronze", "bronze": "Silver"}.get(grid.tier, "Gold")
    for lack in grid.lacks_for_bronze or grid.missing:
        name = lack.title() if lack in grid.evidence else lack
        problem = f"there is no {name}, which {'would count towards Silver' if goal == 'Silver' else f'{goal} needs'}"
        yield {
            "rule": None,
            "severity": "note",
            "count": 1,
            "line": None,
            "problem": problem,
            "advice": grid.advice(lack),
        }


def _text(story: ScenarioAnalysis, findings: Findings) -> Iterator[str]:
    for number, each in enumerate(_recommendations(story, findings), 1):
        more = f", and {each['count'] - 1:,} more like it" if each["count"] > 1 else ""
        source = f"{each['severity']}[{each['rule']}] line {each['line']}{more}" if each["rule"] else "grid"
        yield f"{number}. {source}: {each['problem']}"
        if each["advice"]:
            yield f"{' ' * len(str(number))}  {each['advice']}"


SECTION = Section(
    "recommendations",
    "Recommendations",
    900,
    ScenarioAnalysis,
    lambda story, findings: {"recommendations": _recommendations(story, findings)},
    _text,
)
