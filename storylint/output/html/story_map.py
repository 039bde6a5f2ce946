"""The story map, with the endings and findings that light it."""

import json
from collections.abc import Iterator, Sequence

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.finding import Finding, worst_first
from storylint.model.scenario import Ending
from storylint.model.wording import counted
from storylint.output.html.atlas import MARKS, Atlas
from storylint.output.html.findings import badge
from storylint.output.html.map_drawing import MapDrawing
from storylint.output.html.markup import Content, Html, clipped, sentence, tag
from storylint.output.html.playthroughs import Playthroughs
from storylint.output.phrases import headline

_MOST_LISTED = 200
_TOOLS = (("out", "−", "Zoom out"), ("in", "+", "Zoom in"), ("fit", "Whole map", None), ("clear", "Clear", None))


def story_map(story: ScenarioAnalysis, findings: Sequence[Finding]) -> tuple[Html, set[str]]:
    """With the fingerprints of the findings that it can show."""
    atlas = Atlas(story)
    if not atlas.spots:
        return Html(), set()
    drawing = MapDrawing(atlas)
    findings = worst_first(findings)
    data = Playthroughs(atlas).data(findings)
    faults = [each for each in findings if each.severity != "note" and each.fingerprint in data["findings"]]
    tools = (tag("button", sign, type="button", data_tool=tool, aria_label=name) for tool, sign, name in _TOOLS)
    canvas = tag(
        "div.canvas",
        drawing.svg(),
        tabindex=0,
        role="group",
        aria_label="Story map. Arrow keys pan, plus and minus zoom, Enter chooses the start, Escape clears.",
    )
    side = tag(
        "div.side",
        tag("div.picks", _faults(faults[:_MOST_LISTED]), _endings(atlas)),
        tag(
            "div.account",
            tag("p.quiet", "Choose an ending, a finding or a place to light the way there."),
            aria_live="polite",
        ),
    )
    loose = f"To keep the map legible, {counted(len(drawing.loose), 'link')} will show only with a chosen place."
    explorer = tag(
        "div.explorer",
        tag("div.board", tag("div.stage", canvas, tag("div.tools", tools)), side),
        drawing.legend(),
        tag("p.quiet", loose) if drawing.loose else None,
        data_map=json.dumps(data, ensure_ascii=False, separators=(",", ":")),
    )
    return explorer, set(data["findings"])


def _faults(findings: Sequence[Finding]) -> Iterator[Html]:
    if findings:
        yield tag("h3", "Findings")
    for each in findings:
        yield _pick((badge(each.severity), tag("span.clamp", sentence(headline(each)))), data_finding=each.fingerprint)


def _endings(atlas: Atlas) -> Iterator[Html]:
    endings = [(number, spot, spot.place) for number, spot in enumerate(atlas.spots) if isinstance(spot.place, Ending)]
    if endings:
        yield tag("h3", "Endings")
    for number, spot, ending in endings:
        state = " ".join(MARKS[spot.mark]) if spot.mark else clipped(ending.type or "", 20)
        yield _pick((tag("span.clamp", spot.title), tag("span.quiet", state)), data_spot=str(number))


def _pick(content: Content, **target: str) -> Html:
    return tag("button.pick", content, type="button", aria_pressed="false", **target)
