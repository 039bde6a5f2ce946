"""How many ways there are through the story, and the shortest of them."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.output.section import Data
from storylint.output.sections.lists import chain, indented
from storylint.output.sections.scenario.common import path_figure, section

_MOST_LISTED = 100
_MOST_PRINTED = 10


def _measure(story: ScenarioAnalysis) -> Data:
    count = story.design.path_count
    found = story.design.shortest_paths(_MOST_LISTED)
    playable = [places for places, is_playable in found if is_playable]
    reached = {places[-1] for places in playable}
    # In a story with a hub, the good endings need a player to go round.
    routes = (each for each in story.design.routes.items() if each[0] not in reached)
    playable += ([*(step.node for step in route.steps), ending] for ending, route in routes)
    return {
        "count": count.total.paths,
        "choice_sequences": count.total.choice_sequences,
        "exact": count.exact,
        "listed": [{"places": places, "playable": True} for places in sorted(playable, key=len)],
        "truncated": not count.exact or len(found) < count.total.paths,
    }


def _tell(paths: Data) -> Iterator[str]:
    if not paths["count"]:
        yield "No path leads from the start to an ending."
        return
    yield f"Paths of links to an ending, entering no node twice: {path_figure(paths['count'], paths['exact'])}"
    if paths["choice_sequences"] != paths["count"]:
        yield f"Sequences of choices along them: {path_figure(paths['choice_sequences'], paths['exact'])}"
    if listed := [path["places"] for path in paths["listed"]]:
        firsts = {places[-1]: places for places in reversed(listed)}
        yield "Paths that can be played, going round where an ending needs it:"
        yield from indented(map(chain, sorted(listed, key=lambda each: each is not firsts[each[-1]])), _MOST_PRINTED)


SECTION = section("paths", "Paths", 210, _measure, _tell)
