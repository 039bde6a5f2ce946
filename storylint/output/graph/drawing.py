"""What to draw, in whichever language."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.structure.graph import Edge, ways_in
from storylint.model.scenario import Ending, Node
from storylint.model.wording import listed
from storylint.output.safe import printable

Shape = Literal["start", "node", "ending"]
Mark = Literal["unreachable", "dead_end", "soft_lock", "missing", "undecided"]
Stroke = Literal["plain", "indirect", "dead"]


class Colours(NamedTuple):
    fill: str
    line: str


COLOURS: dict[Mark, Colours] = {
    "unreachable": Colours("#eeeeee", "#777777"),
    "dead_end": Colours("#ffd9d9", "#b00020"),
    "soft_lock": Colours("#ffe3bf", "#a85400"),
    "missing": Colours("#ffffff", "#b00020"),
    "undecided": Colours("#fff8cc", "#7a6a00"),
}
DEAD_LINE = "#999999"
_LONGEST_LINE = 120


@dataclass(frozen=True)
class Box:
    name: str
    key: str
    """Made up, since an author's id may be a keyword of the language, or no identifier at all."""
    lines: tuple[str, ...]
    shape: Shape
    mark: Mark | None


@dataclass(frozen=True)
class Arrow:
    tail: str
    head: str
    label: str
    stroke: Stroke


@dataclass(frozen=True)
class Drawing:
    title: str
    boxes: list[Box]
    arrows: list[Arrow]


def draw(story: ScenarioAnalysis) -> Drawing:
    scenario, edges = story.scenario, story.structure.edges
    names = dict.fromkeys((*scenario.nodes, *scenario.endings, *(edge.link.target for edge in edges)))
    keys = {name: f"n{number}" for number, name in enumerate(names, 1)}
    starts = {link.target for link in ways_in(scenario)}
    locks = story.proofs.soft_locks
    trapped: dict[str, Mark] = {node.id: "undecided" for node in locks.unsettled}
    trapped |= {node.id: "soft_lock" for trap in locks.found for node in (trap.node, *trap.others)}
    boxes = []
    for name, key in keys.items():
        place = scenario.place(name)
        mark = trapped.get(name) or _mark(story, place)
        shape: Shape = "ending" if isinstance(place, Ending) else "start" if name in starts else "node"
        kind = place.type or "ending" if isinstance(place, Ending) else "start" if name in starts else None
        remarks = ", ".join(filter(None, (kind, mark and mark.replace("_", " "))))
        lines = (name, place and place.title, remarks and f"({remarks})")
        boxes.append(Box(name, key, tuple(_short(line) for line in lines if line), shape, mark))
    # Options that run side by side share an arrow, which keeps a large story legible.
    labels: dict[tuple[str, str, Stroke], list[str]] = {}
    for edge in edges:
        if edge.node:
            stroke, label = _arrow(story, edge.node, edge)
            labels.setdefault((keys[edge.node.id], keys[edge.link.target], stroke), []).append(label)
    arrows = [
        Arrow(tail, head, _short(listed(words, "or", 3)), stroke) for (tail, head, stroke), words in labels.items()
    ]
    return Drawing(_short(scenario.name), boxes, arrows)


def _mark(story: ScenarioAnalysis, place: Node | Ending | None) -> Mark | None:
    if place is None:
        return "missing"
    verdict = story.design.proof(place).verdict
    if verdict == "impossible":
        return "unreachable"
    if isinstance(place, Node) and not place.options:
        return "dead_end"
    return "undecided" if verdict == "undecided" else None


def _arrow(story: ScenarioAnalysis, node: Node, edge: Edge) -> tuple[Stroke, str]:
    option = edge.option
    if option is None:
        is_used = node.gate is not None and node.id in story.design.linked.onward
        return "indirect" if is_used else "dead", "when shut"
    label = "" if option.automatic else option.text if option.id.startswith("#") and option.text else option.id
    if edge.link.outcome:
        label += f" ({edge.link.outcome})"
    if story.design.proof(option).verdict == "impossible":
        return "dead", label if story.design.proof(node).verdict == "impossible" else f"{label} (impossible)"
    if story.design.linked.is_conditional(option):
        label += " (if)"
    return "indirect" if edge.link.outcome else "plain", label


def _short(text: str) -> str:
    line = printable(text).strip()
    return line if len(line) <= _LONGEST_LINE else f"{line[: _LONGEST_LINE - 3]}..."
