"""What the sections about a scenario's design share."""

from collections.abc import Callable, Iterable
from typing import Any

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.design.playable import NodeOption
from storylint.output.section import Data, Section


def section(
    name: str, title: str, order: int, measure: Callable[[ScenarioAnalysis], Any], tell: Callable[[Any], Iterable[str]]
) -> Section[ScenarioAnalysis]:
    """A section whose text is made from its JSON, so that the two cannot disagree."""
    return Section(
        name,
        title,
        order,
        ScenarioAnalysis,
        lambda story, _: {name.replace("-", "_"): measure(story)},
        lambda story, _: tell(measure(story)),
    )


def choice_data(choice: NodeOption) -> Data:
    return {"node": choice.node.id, "option": choice.option.id}


def where(site: Data) -> str:
    """`node/option`, or whatever else holds a condition or an effect."""
    if site["node"] is None:
        return next((f"{key} {site[key]}" for key in ("location", "event") if key in site), "the start")
    place = site["node"] if site["option"] is None else f"{site['node']}/{site['option']}"
    return f"{place} (event {site['event']})" if site.get("event") else place


def share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "0%"


def path_figure(count: int, exact: bool) -> str:
    digits = str(count)
    if len(digits) > 15:
        return f"{'about' if exact else 'at least'} {digits[0]}.{digits[1]}e{len(digits) - 1}"
    return f"{count:,}" if exact or not count else f"at least {count:,}"
