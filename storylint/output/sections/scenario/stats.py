"""How the sections describe a trait or a relationship."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.logic import Kind
from storylint.output.section import Data
from storylint.output.sections.ranges import range_data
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
    ranges = {each.term.name: range_data(each) for each in story.answers.ranges} if stats else {}
    return [
        {**each, "gains": stat.gains, "losses": stat.losses, "direction": stat.direction}
        | (ranges.get(f"{kind}.{each['name']}") or ranges.get(each["name"], {}))
        for each in variables_data(story, kind)
        for stat in [stats[each["name"]]]
    ]


def stat_lines(stats: list[Data]) -> Iterator[str]:
    if stats:
        yield from table([("name", "start", "changes", "least", "most", "moves", "tested for"), *map(_row, stats)])


def _limit(stat: Data, end: str, onward: str) -> object:
    if (exact := stat.get(end)) is not None:
        return exact
    return "unknown" if (reached := stat.get(f"{end}_reached")) is None else f"{reached} or {onward}"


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
        _limit(stat, "least", "less"),
        _limit(stat, "most", "more"),
        _DIRECTIONS[stat["direction"]],
        ", ".join(tests) or "-",
    )
