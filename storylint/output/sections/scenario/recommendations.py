"""What to do next: mend what is broken, then fill the grid, then polish."""

from collections.abc import Iterator, Sequence

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.finding import Finding, worst_first
from storylint.output.section import Data, Findings, Section

_GRID_RULE = "incomplete-grid"
_ENDINGS_BEHIND = {
    **dict.fromkeys(("triumph", "victory path"), ("victory", "transcendence")),
    **dict.fromkeys(("fate", "death path"), ("death",)),
    "escape": ("unchanged",),
}


def _recommendations(story: ScenarioAnalysis, findings: Findings) -> list[Data]:
    chosen = story.settings.rules.get(_GRID_RULE)
    steps = list(_from_grid(story)) if chosen is None or chosen.enabled else []
    said = (_GRID_RULE, "missing-ending-type") if steps and story.design.grid.tier == "none" else ()
    by_rule: dict[tuple[str, str], list[Finding]] = {}
    for finding in worst_first(findings()):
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


def _from_grid(story: ScenarioAnalysis) -> Iterator[Data]:
    """The steps to the next tier."""
    grid = story.design.grid
    if grid.tier is None:
        return
    cut_off = {
        ending.type for name, ending in story.scenario.endings.items() if name not in story.design.playable.endings
    }
    goal = {"none": "Bronze", "bronze": "Silver"}.get(grid.tier, "Gold")
    for lack in grid.lacks_for_bronze or grid.missing:
        if not cut_off.isdisjoint(_ENDINGS_BEHIND.get(lack, ())):
            continue  # The ending is written, and that no player reaches it has its own finding.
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
