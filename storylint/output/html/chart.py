"""Charts that run along the chapters. All of a story's charts share one scale, so that their columns line up."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.model.manuscript import Chapter
from storylint.output.html.markup import Content, Html, clipped, figure, folded, tag
from storylint.output.safe import printable

LEFT = 200
LANE = 22
_RIGHT = 84
_PLOT = 836
_NARROWEST_COLUMN = 2.5
_WIDEST_GAP = 3
_FEWEST_AHEAD = 10
_TICK_SPACING = 34
_MOST_LANES = 24
_MOST_FOLDED_LANES = 200

Notes = Mapping[int, Sequence[str]]
"""What to say of a column when it is pointed at."""


class Column(NamedTuple):
    number: int | None
    chapter: Chapter | None = None
    """None for one that is missing, or still to be written."""

    @property
    def heading(self) -> str:
        if not (chapter := self.chapter):
            return f"Chapter {self.number} (not written)"
        if self.number is None:
            return chapter.title or chapter.path.stem
        return f"Chapter {self.number}: {chapter.title}" if chapter.title else f"Chapter {self.number}"


class Lane(NamedTuple):
    label: str
    shapes: Content
    """Drawn between the heights 0 and LANE."""
    total: str = ""


class Scale:
    def __init__(self, story: ManuscriptAnalysis) -> None:
        self.columns = list(_columns(story))
        self.step = max(_PLOT / max(len(self.columns), 1), _NARROWEST_COLUMN)
        self.right = LEFT + self.step * len(self.columns)
        self._of_chapter = {column.chapter: index for index, column in enumerate(self.columns)}
        self._of_number = {column.number: index for index, column in reversed(list(enumerate(self.columns)))}
        self._numbers = sorted(number for number in self._of_number if number is not None)
        self._language = story.chapters[0].language if story.chapters else None

    def of(self, chapter: Chapter) -> int:
        return self._of_chapter[chapter]

    def numbered(self, number: int | None) -> int | None:
        return None if number is None else self._of_number.get(number)

    def middle(self, column: int) -> float:
        return LEFT + (column + 0.5) * self.step

    def between(self, first: int, last: int) -> tuple[int, int] | None:
        """The first and last column within a range of chapter numbers."""
        low, high = bisect_left(self._numbers, first), bisect_right(self._numbers, last) - 1
        if low > high:
            return None
        one, other = self._of_number[self._numbers[low]], self._of_number[self._numbers[high]]
        return min(one, other), max(one, other)

    def band(self, classes: str, columns: tuple[int, int], top: float, height: float) -> Html:
        first, last = columns
        return tag(
            f"rect.{classes}", x=LEFT + first * self.step, y=top, width=(last - first + 1) * self.step, height=height
        )

    def bar(self, classes: str, column: int, share: float = 1) -> Html:
        """Stands on the floor of a lane."""
        width, height = min(self.step * 0.72, 26), 3 + (LANE - 8) * share
        x = self.middle(column) - width / 2
        return tag(f"rect.{classes}", x=x, y=LANE - 2 - height, width=width, height=height)

    def sign(self, classes: str, column: int, sign: str) -> Html:
        return tag(f"text.sign.{classes}", sign, x=self.middle(column), y=LANE - 6)

    def chart(self, name: str, shapes: Content, height: float, notes: Notes) -> Html:
        width = self.right + _RIGHT
        readings = [
            [printable(clipped(line, 160)) for line in (column.heading, *notes.get(index, ()))]
            for index, column in enumerate(self.columns)
        ]
        svg = tag(
            "svg.wide" if self.step == _NARROWEST_COLUMN else "svg",
            tag("rect.cursor", x=LEFT, y=0, width=0, height=height),
            shapes,
            self._ticks(height),
            viewBox=f"0 0 {figure(width)} {figure(height + 24)}",
            width=width,
            aria_hidden="true",
        )
        return tag(
            "div.chart",
            tag(
                "div.scroll",
                svg,
                tabindex=0,
                role="group",
                aria_label=f"{name}. Arrow keys go from chapter to chapter.",
            ),
            tag("div.reading", aria_live="polite"),
            data_chart=json.dumps({"left": LEFT, "step": self.step, "readings": readings}, ensure_ascii=False),
        )

    def lanes(self, name: str, lanes: Sequence[Lane], notes: Notes) -> Iterator[Html]:
        """A row for each, with those past the first two dozen folded away."""
        shown, others = lanes[:_MOST_LANES], lanes[_MOST_LANES:]
        yield self._stack(name, shown, notes)
        if others:
            kept = others[:_MOST_FOLDED_LANES]
            summary = f"{len(kept):,} more" + (f", of {len(others):,}" if len(kept) < len(others) else "")
            yield folded(summary, self._stack(name, kept, {}))

    def _stack(self, name: str, lanes: Sequence[Lane], notes: Notes) -> Html:
        rows = (
            tag(
                "g.lane",
                tag("path.rule", d=f"M0 {LANE}H{figure(self.right + _RIGHT)}"),
                tag(
                    "text.label",
                    tag("title", lane.label),
                    clipped(lane.label, 28),
                    x=LEFT - 10,
                    y=15,
                    lang=self._language,
                ),
                lane.shapes,
                tag("text.total", lane.total, x=self.right + 10, y=15),
                transform=f"translate(0 {index * LANE})",
            )
            for index, lane in enumerate(lanes)
        )
        return self.chart(name, rows, len(lanes) * LANE, notes)

    def _ticks(self, top: float) -> Iterator[Html]:
        strides = (stride * 10**power for power in count() for stride in (1, 2, 5))
        stride = next(stride for stride in strides if stride * self.step >= _TICK_SPACING)
        yield tag("text.label.faint", "chapter", x=LEFT - 16, y=top + 17)
        previous = 0.0
        for index, (number, _) in enumerate(self.columns):
            x = self.middle(index)
            if (index == 0 or number is None or number % stride == 0) and x - previous >= _TICK_SPACING / 2:
                yield tag("text.tick", "·" if number is None else clipped(str(number), 6), x=x, y=top + 17)
                previous = x


def _columns(story: ManuscriptAnalysis) -> Iterator[Column]:
    """The chapters in reading order, with room for a short gap, and for what is planned unless that dwarfs them."""
    last = None
    for chapter in story.chapters:
        number = chapter.number
        if number is not None:
            if last is not None and number - last - 1 <= _WIDEST_GAP:
                yield from map(Column, range(last + 1, number))
            last = max(number, last or 0)
        yield Column(number, chapter)
    planned = max((act.last for act in story.tension.acts), default=0)
    if last is not None and planned - last <= max(len(story.chapters), _FEWEST_AHEAD):
        yield from map(Column, range(last + 1, planned + 1))


def certainty(estimated: bool) -> str:
    """The class of a shape, and the word for it."""
    return "estimated" if estimated else "declared"


def bar_sample(classes: str) -> Html:
    return tag(f"rect.{classes}", x=9, y=1, width=10, height=14)


def sign_sample(classes: str, sign: str) -> Html:
    return tag(f"text.sign.{classes}", sign, x=14, y=13)
