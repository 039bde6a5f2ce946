"""How many ways there are through the story, and the shortest of them."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.output.sections.scenario.common import Data, chain, indented, path_figure, section

_MOST_LISTED = 100
_MOST_PRINTED = 10
_REMARKS = {True: "", False: " [cannot be played as it stands]", None: " [not known to be playable]"}


def _measure(story: ScenarioAnalysis) -> Data:
    count = story.design.path_count
    found = story.design.shortest_paths(_MOST_LISTED)
    return {
        "count": count.total.paths,
        "choice_sequences": count.total.choice_sequences,
        "exact": count.exact,
        "listed": [{"places": places, "playable": playable} for places, playable in found],
        "truncated": not count.exact or len(found) < count.total.paths,
    }


def _tell(paths: Data) -> Iterator[str]:
    if not paths["count"]:
        yield "No path leads from the start to an ending."
        return
    yield f"Paths of links to an ending, entering no node twice: {path_figure(paths['count'], paths['exact'])}"
    if paths["choice_sequences"] != paths["count"]:
        yield f"Sequences of choices along them: {path_figure(paths['choice_sequences'], paths['exact'])}"
    listed = paths["listed"]
    playable = [path for path in listed if path["playable"]]
    if len(listed) <= _MOST_PRINTED and not paths["truncated"]:
        heading, shown = "All of them", listed
    elif playable:
        among = f"the {len(listed)} shortest" if paths["truncated"] else "these"
        heading, shown = f"Of {among}, {len(playable)} can be played as they stand", playable
    else:
        heading, shown = "The shortest", listed
    if shown:
        yield f"{heading}:"
        yield from indented((chain(path["places"]) + _REMARKS[path["playable"]] for path in shown), _MOST_PRINTED)


SECTION = section("paths", "Paths", 210, _measure, _tell)
