"""What the story map shows: a scenario's places and the links between them, by number."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.structure.graph import ways_in
from storylint.model.scenario import Ending, Node
from storylint.output.graph.drawing import Mark, draw
from storylint.source.text import Span

Stroke = Literal["plain", "conditional", "indirect", "dead"]

MARKS: dict[Mark, tuple[str, str]] = {
    "unreachable": ("⊘", "impossible"),
    "soft_lock": ("!", "can trap"),
    "dead_end": ("×", "dead end"),
    "missing": ("∅", "missing"),
    "undecided": ("?", "undecided"),
}
"""A sign and a word for each, so that none is told by its colour alone."""
_MOST_OPEN_FIRST: tuple[Stroke, ...] = ("plain", "conditional", "indirect", "dead")


@dataclass(frozen=True)
class Spot:
    name: str
    place: Node | Ending | None
    """None where a link leads to nothing."""
    is_start: bool
    mark: Mark | None

    @property
    def title(self) -> str:
        return (self.place and self.place.title) or self.name

    @property
    def remarks(self) -> str:
        words = ["start"] * self.is_start
        if isinstance(self.place, Ending):
            words.append(f"{self.place.type} ending" if self.place.type else "ending")
        return ", ".join([MARKS[self.mark][1], *words] if self.mark else words)


class Atlas:
    def __init__(self, story: ScenarioAnalysis) -> None:
        self.story = story
        scenario, edges, drawing = story.scenario, story.structure.edges, draw(story)
        starts = {link.target for link in ways_in(scenario)}
        self.numbers = {box.name: number for number, box in enumerate(drawing.boxes)}
        self.spots = [Spot(box.name, scenario.place(box.name), box.name in starts, box.mark) for box in drawing.boxes]
        by_key = {box.key: number for number, box in enumerate(drawing.boxes)}
        free = {
            (self.numbers[edge.node.id], self.numbers[edge.link.target])
            for edge in edges
            if edge.node and edge.option and not story.design.linked.is_conditional(edge.option)
        }
        self.links: dict[tuple[int, int], Stroke] = {}
        """One for all the options that join two places, drawn as the most open of them."""
        for arrow in drawing.arrows:
            pair = by_key[arrow.tail], by_key[arrow.head]
            stroke: Stroke = "conditional" if arrow.stroke == "plain" and pair not in free else arrow.stroke
            self.links[pair] = min(stroke, self.links.get(pair, "dead"), key=_MOST_OPEN_FIRST.index)

    def holding(self, span: Span) -> int | None:
        """The node or ending in whose text something lies."""
        index = bisect_right(self._extents, span.start, key=lambda extent: extent[0]) - 1
        if index < 0 or span.source is not self.story.scenario.span.source:
            return None
        _, end, number = self._extents[index]
        return number if span.start < end else None

    @cached_property
    def _extents(self) -> list[tuple[int, int, int]]:
        return sorted(
            (min(place.span.start, place.extent.start), max(place.span.end, place.extent.end), number)
            for number, spot in enumerate(self.spots)
            if (place := spot.place)
        )
