"""How much of each menu is always there, how much has to be earned, and how much can never be had."""

from collections import Counter
from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.scenario import Option
from storylint.output.section import Data
from storylint.output.sections.lists import indented, names
from storylint.output.sections.scenario.common import section, share
from storylint.output.table import table

_WEIGHTS = ("always", "conditional", "impossible", "undecided")


def _measure(story: ScenarioAnalysis) -> list[Data]:
    menus = []
    for node in story.design.playable.nodes.values():
        menu: Data = {"node": node.id, **{weight: [] for weight in _WEIGHTS}}
        if options := [option for option in node.options if not option.automatic]:
            for option in options:
                menu[_weight(story, option)].append(option.id)
            menus.append(menu)
    return menus


def _weight(story: ScenarioAnalysis, option: Option) -> str:
    verdict = story.design.proof(option).verdict.value
    if verdict != "impossible" and not story.design.playable.is_conditional(option):
        return "always"
    return "conditional" if verdict == "reachable" else verdict


def _tell(menus: list[Data]) -> Iterator[str]:
    totals = Counter({weight: sum(len(menu[weight]) for menu in menus) for weight in _WEIGHTS})
    if not menus:
        return
    parts = [f"{count:,} {weight} ({share(count, totals.total())})" for weight, count in totals.items() if count]
    yield f"Options by when they are open: {', '.join(parts)}"
    rows = [_row(menu) for menu in menus if any(menu[weight] for weight in _WEIGHTS[1:])]
    if rows:
        yield "Menus with conditions:"
        header, *lines = table([("node", "always open", "can open", "never open"), *rows])
        yield f"  {header}"
        yield from indented(lines)


def _row(menu: Data) -> tuple[str, ...]:
    size, always = sum(len(menu[weight]) for weight in _WEIGHTS), len(menu["always"])
    doubt = f" ({len(menu['undecided'])} undecided)" if menu["undecided"] else ""
    never = names(menu["impossible"]) if menu["impossible"] else "-"
    return menu["node"], f"{always} of {size}", f"{always + len(menu['conditional'])} of {size}{doubt}", never


SECTION = section("choice-weights", "Choice weights", 230, _measure, _tell)
