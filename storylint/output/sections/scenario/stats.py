"""How the sections describe a trait or a relationship."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.logic import Kind
from storylint.output.sections.scenario.common import Data
from storylint.output.sections.scenario.variables import variables_data
from storylint.output.table import table

_DIRECTIONS = {
    "rises": "only rises",
    "falls": "only falls",
    "both": "both ways",
    "assigned": "set outright",
    "fixed": "never changes",
}


def stats_data(story: ScenarioAnalysis, kind: Kind) -> list[Data]:
    stats = {stat.variable.name: stat for stat in story.design.stats if stat.variable.kind is kind}
    return [
        {**each, "gains": stat.gains, "losses": stat.losses, "direction": stat.direction}
        for each in variables_data(story, kind)
        for stat in [stats[each["name"]]]
    ]


def stat_lines(stats: list[Data]) -> Iterator[str]:
    if stats:
        yield from table([("name", "start", "changes", "gains", "losses", "moves", "tested for"), *map(_row, stats)])
    if any(stat["gains"] or stat["losses"] for stat in stats):
        yield "Gains and losses add up each written change once; one playthrough may see less, or more in a loop."


def _row(stat: Data) -> tuple[object, ...]:
    bounds: dict[str, list[float]] = {}
    for test in stat["tests"]:
        bounds.setdefault(test["operator"], []).append(test["value"])
    tests = [
        f"{operator} {min(values)}" + (f" to {max(values)}" if max(values) != min(values) else "")
        for operator, values in bounds.items()
    ]
    return (
        stat["name"],
        stat["start"],
        len(stat["changes"]),
        f"+{stat['gains']:,}" if stat["gains"] else "0",
        f"-{stat['losses']:,}" if stat["losses"] else "0",
        _DIRECTIONS[stat["direction"]],
        ", ".join(tests) or "-",
    )
