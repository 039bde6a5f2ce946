"""What to draw, in whichever language."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from storylint.formats.overview import Mark, Overview, Spot
from storylint.model.wording import listed
from storylint.output.safe import printable

Shape = Literal["start", "node", "ending"]
Stroke = Literal["plain", "indirect", "dead"]


class Colours(NamedTuple):
    fill: str
    line: str


COLOURS: dict[Mark, Colours] = {
    "unreachable": Colours("#eeeeee", "#777777"),
    "dead_end": Colours("#ffd9d9", "#b00020"),
    "soft_lock": Colours("#ffe3bf", "#a85400"),
    "runtime_error": Colours("#ffd9d9", "#b00020"),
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


def draw(overview: Overview) -> Drawing:
    keys = {name: f"n{number}" for number, name in enumerate(overview.spots, 1)}
    boxes = [_box(spot, keys[name], overview.marks.get(name)) for name, spot in overview.spots.items()]
    # Choices that run side by side share an arrow, which keeps a large story legible.
    labels: dict[tuple[str, str, Stroke], list[str]] = {}
    for name, spot in overview.spots.items():
        for target, label, stroke in spot.links:
            arrow = keys[name], keys[target], "plain" if stroke == "conditional" else stroke
            labels.setdefault(arrow, []).extend([label] if label else [])
    arrows = [
        Arrow(tail, head, _short(listed(dict.fromkeys(words), "or", 3)), stroke)
        for (tail, head, stroke), words in labels.items()
    ]
    return Drawing(_short(overview.title), boxes, arrows)


def _box(spot: Spot, key: str, mark: Mark | None) -> Box:
    shape: Shape = "start" if spot.is_start else "ending" if spot.is_ending else "node"
    ending = spot.ending_type or "ending" if spot.is_ending else None
    remarks = ", ".join(filter(None, ("start" * spot.is_start, ending, mark and mark.replace("_", " "))))
    lines = (spot.name, spot.title, remarks and f"({remarks})")
    return Box(spot.name, key, tuple(_short(line) for line in lines if line), shape, mark)


def _short(text: str) -> str:
    line = printable(text).strip()
    return line if len(line) <= _LONGEST_LINE else f"{line[: _LONGEST_LINE - 3]}..."
