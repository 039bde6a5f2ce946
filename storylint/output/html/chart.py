"""Charts that run along the chapters. All of a story's charts share one scale, so that their columns line up."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.beats.surroundings import sentence_around
from storylint.model.manuscript import Chapter
from storylint.output.html.markup import Content, Html, clipped, figure, folded, tag
from storylint.output.safe import printable, with_translations
from storylint.output.table import width
from storylint.source.files import shown_path
from storylint.source.text import Span
from storylint.translation.language import translated
from storylint.translation.message import tr

LEFT = 200
LANE = 22
_RIGHT = 136
_PLOT = 784
LETTER = 6.6
"""About how wide a Latin letter is."""
_OVERHANG = 6
"""How far a shape may reach to the left of the first column."""
_NAME_COLUMNS = 26
_NARROWEST_COLUMN = 2.5
_WIDEST_GAP = 3
_FEWEST_AHEAD = 10
_TICK_SPACING = 34
_MOST_LANES = 24
_MOST_FOLDED_LANES = 200

Notes = Mapping[int, Sequence[str]]
"""What to say of a column when it is pointed at."""
Evidence = Mapping[int, Sequence[Span]]
"""The sentences on which a column's estimate rests."""


class Column(NamedTuple):
    number: int | None
    chapter: Chapter | None = None
    """None for one that is missing, or still to be written."""

    @property
    def heading(self) -> str:
        if not (chapter := self.chapter):
            return tr("Chapter {chapter} (not written)", chapter=self.number)
        if self.number is None:
            return chapter.title or chapter.path.stem
        return (
            tr("Chapter {chapter}: {title}", chapter=self.number, title=chapter.title)
            if chapter.title
            else tr("Chapter {chapter}", chapter=self.number)
        )


class Lane(NamedTuple):
    label: str
    shapes: Content
    """Drawn between the heights 0 and LANE."""
    total: str = ""
    summary: str = ""
    """What to say of the row, wherever it is pointed at."""
    notes: Mapping[int, str] = {}
    """And what to say of it in each column."""


class AxisLabel(NamedTuple):
    """A row's name or a value of the scale. It stays in view while the chart scrolls."""

    text: str
    y: float
    inset: float = 10
    is_faint: bool = False

    @property
    def shown(self) -> str:
        return clipped(self.text, _NAME_COLUMNS)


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
        breadth, height = min(self.step * 0.72, 26), 3 + (LANE - 8) * share
        x = self.middle(column) - breadth / 2
        return tag(f"rect.{classes}", x=x, y=LANE - 2 - height, width=breadth, height=height)

    def sign(self, classes: str, column: int, sign: str) -> Html:
        return tag(f"text.sign.{classes}", sign, x=self.middle(column), y=LANE - 6)

    def chart(
        self,
        name: str,
        shapes: Content,
        height: float,
        labels: Sequence[AxisLabel],
        notes: Notes,
        evidence: Evidence,
        lanes: Sequence[Lane] = (),
    ) -> Html:
        labels = [*labels, AxisLabel(tr("chapter"), height + 17, is_faint=True)]
        indent = max(0, LEFT - max(label.inset + LETTER * width(label.shown) + 6 for label in labels))
        edge = LEFT - _OVERHANG
        names = (
            tag(
                "text.label.faint" if label.is_faint else "text.label",
                tag("title", label.text),
                label.shown,
                x=LEFT - label.inset,
                y=label.y,
                lang=self._language,
            )
            for label in labels
        )
        bands = (tag(f"rect.{each}", x=LEFT, y=0, width=0, height=height) for each in ("cursor", "choice"))
        strips = (
            self._strip("indent", None, 0, indent, height),
            self._strip("names", names, indent, edge, height),
            self._strip("plot", (bands, shapes, self._ticks(height)), edge, self.right + _RIGHT, height),
        )
        data = {
            "left": LEFT,
            "step": self.step,
            "lane": LANE,
            "columns": [_reading(each, notes.get(n, ()), evidence.get(n, ())) for n, each in enumerate(self.columns)],
            "rows": [
                {"name": _line(lane.label), "summary": printable(lane.summary), "notes": with_translations(lane.notes)}
                for lane in lanes
            ],
        }
        return tag(
            "div.chart",
            tag(
                "div.scroll",
                tag("div.strips.wide" if self._is_wide else "div.strips", strips),
                tabindex=0,
                role="group",
                aria_label=tr("{name}. The arrow keys choose a chapter.", name=name),
            ),
            tag("div.reading", aria_hidden="true"),
            tag("div.details", tag("button", tr("Close"), type="button"), tag("div", aria_live="polite"), hidden=""),
            data_chart=json.dumps(data, ensure_ascii=False, separators=(",", ":")),
        )

    def lanes(self, name: str, lanes: Sequence[Lane], notes: Notes, evidence: Evidence | None = None) -> Iterator[Html]:
        """A row for each, with those past the first two dozen folded away."""
        shown, others = lanes[:_MOST_LANES], lanes[_MOST_LANES:]
        yield self._stack(name, shown, notes, evidence or {})
        if others:
            kept = others[:_MOST_FOLDED_LANES]
            summary = (
                tr("{count:,} more, of {total:,}", count=len(kept), total=len(others))
                if len(kept) < len(others)
                else tr("{count:,} more", count=len(kept))
            )
            yield folded(summary, self._stack(name, kept, {}, {}))

    @property
    def _is_wide(self) -> bool:
        """It cannot be shrunk to fit the page."""
        return self.step == _NARROWEST_COLUMN

    def _strip(self, name: str, content: Content, left: float, right: float, height: float) -> Html | None:
        """An upright strip of a chart. They are apart so that the names can stay while the plot scrolls."""
        share = f"{(right - left) / (self.right + _RIGHT):.3%}"
        box = f"{figure(left)} 0 {figure(right - left)} {figure(height + 24)}"
        size = right - left if self._is_wide else share
        return tag(f"svg.{name}", content, viewBox=box, width=size, aria_hidden="true") if right > left else None

    def _stack(self, name: str, lanes: Sequence[Lane], notes: Notes, evidence: Evidence) -> Html:
        rows = (
            tag(
                "g.lane",
                tag("path.rule", d=f"M0 {LANE}H{figure(self.right + _RIGHT)}"),
                lane.shapes,
                tag("text.total", lane.total, x=self.right + 10, y=15),
                transform=f"translate(0 {index * LANE})",
            )
            for index, lane in enumerate(lanes)
        )
        labels = [AxisLabel(lane.label, index * LANE + 15) for index, lane in enumerate(lanes)]
        return self.chart(name, rows, len(lanes) * LANE, labels, notes, evidence, lanes)

    def _ticks(self, top: float) -> Iterator[Html]:
        strides = (stride * 10**power for power in count() for stride in (1, 2, 5))
        stride = next(stride for stride in strides if stride * self.step >= _TICK_SPACING)
        previous = 0.0
        for index, (number, _) in enumerate(self.columns):
            x = self.middle(index)
            if (index == 0 or number is None or number % stride == 0) and x - previous >= _TICK_SPACING / 2:
                yield tag("text.tick", "·" if number is None else clipped(str(number), 6), x=x, y=top + 17)
                previous = x


def _reading(column: Column, notes: Sequence[str], evidence: Sequence[Span]) -> dict[str, object]:
    return {
        "heading": _line(column.heading),
        "notes": [*map(_line, notes)],
        "file": column.chapter and printable(shown_path(column.chapter.path)),
        "evidence": [
            (_line(each.text), translated(tr("line {line}", line=each.line))) for each in dict.fromkeys(evidence)
        ],
    }


def sentence_at(cue: Span) -> Span:
    """With its stop."""
    start, end = sentence_around(cue.source.text, cue.start, cue.end)
    return cue.source.span(start, end + 1)


def _line(text: str) -> str:
    return printable(clipped(text, 240))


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
    """The class of a shape."""
    return "estimated" if estimated else "declared"


def certainty_in_words(kind: str) -> str:
    return tr("estimated") if kind == "estimated" else tr("declared")


def bar_sample(classes: str) -> Html:
    return tag(f"rect.{classes}", x=9, y=1, width=10, height=14)


def sign_sample(classes: str, sign: str) -> Html:
    return tag(f"text.sign.{classes}", sign, x=14, y=13)
