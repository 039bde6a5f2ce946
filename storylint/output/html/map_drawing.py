"""The story map as SVG."""

from math import atan2, degrees, dist
from typing import get_args

from storylint.formats.overview import Mark, Overview, Spot, Stroke
from storylint.output.html.layout import ARROW, HEIGHT, WIDTH, Pair, Point, lay_out
from storylint.output.html.markup import Html, clipped, figure, legend, tag
from storylint.output.table import width

_COLUMNS, _LEADING = 18, 15
MARKS: dict[Mark, tuple[str, str]] = {
    "unreachable": ("⊘", "impossible"),
    "soft_lock": ("!", "can trap"),
    "runtime_error": ("↯", "can break"),
    "dead_end": ("×", "dead end"),
    "missing": ("∅", "missing"),
    "undecided": ("?", "undecided"),
}
"""A sign and a word for each, so that none is told by its colour alone."""


def remarks_on(spot: Spot, overview: Overview) -> str:
    words = [MARKS[mark][1]] if (mark := overview.marks.get(spot.name)) else []
    words += ["start"] * spot.is_start
    if spot.is_ending and spot.links:
        words.append("can end")
    elif spot.is_ending:
        words.append(f"{spot.ending_type} ending" if spot.ending_type else "ending")
    return ", ".join(words)


class MapDrawing:
    def __init__(self, overview: Overview) -> None:
        self._overview, self._spots = overview, list(overview.spots.values())
        numbers = {name: number for number, name in enumerate(overview.spots)}
        self._strokes: dict[Pair, Stroke] = {}
        """One for all the choices that join two places, drawn as the most open of them."""
        for number, spot in enumerate(self._spots):
            for target, _, stroke in spot.links:
                pair = number, numbers[target]
                self._strokes[pair] = min(stroke, self._strokes.get(pair, "dead"), key=get_args(Stroke).index)
        # Free text that stays put would set a loop on nearly every box.
        self._links = [pair for pair, stroke in self._strokes.items() if pair[0] != pair[1] or stroke != "indirect"]
        starts = [number for number, spot in enumerate(self._spots) if spot.is_start]
        self._layout = lay_out(len(self._spots), self._links, starts)
        self.loose = {pair for pair in self._links if pair not in self._layout.curves}
        """The links that the layout left out."""

    def svg(self) -> Html:
        layout = self._layout
        return tag(
            "svg.map",
            tag("g.links", map(self._arrow, self._links), aria_hidden="true"),
            tag("g.spots", (self._box(number, spot) for number, spot in enumerate(self._spots))),
            tag("g.badges", aria_hidden="true"),
            viewBox=f"0 0 {figure(layout.width)} {figure(layout.height)}",
            width=layout.width,
            height=layout.height,
        )

    def legend(self) -> Html:
        strokes, marks = set(self._strokes.values()), set(self._overview.marks.values())
        meanings = {
            "plain": "open choice",
            "conditional": "choice with a condition",
            "indirect": self._overview.indirect,
            "dead": "never taken",
        }

        def box(classes: str, radius: int = 3, sign: str = "") -> Html:
            shape = tag("rect", x=1, y=1, width=26, height=14, rx=radius)
            return tag(f"g.sample.{classes}", shape, tag("text.sign", sign, x=14, y=12))

        return legend(
            (box("start"), "start"),
            (box("ending", 7), "ending"),
            *((box(mark, sign=sign), word) for mark, (sign, word) in MARKS.items() if mark in marks),
            *(
                (tag(f"g.stroke.{kind}", tag("path", d="M0 8H28")), word)
                for kind, word in meanings.items()
                if kind in strokes
            ),
        )

    def _box(self, number: int, spot: Spot) -> Html:
        x, y = self._layout.boxes[number]
        is_ending, mark, title = spot.is_ending, self._overview.marks.get(spot.name), spot.title or spot.name
        remarks = remarks_on(spot, self._overview)
        below = " ".join(MARKS[mark]) if mark else remarks
        lines = _wrapped(title)
        top = HEIGHT / 2 + 12 - (len(lines) * _LEADING + 12 * bool(below)) / 2
        return tag(
            f"g.spot.{'ending' * is_ending}.{'start' * spot.is_start}.{mark or ''}",
            tag("title", ", ".join(filter(None, (clipped(title, 200), remarks)))),
            tag("rect", width=WIDTH, height=HEIGHT, rx=22 if is_ending else 5),
            (tag("text.name", line, x=WIDTH / 2, y=top + n * _LEADING) for n, line in enumerate(lines)),
            tag("text.remark", clipped(below, 22), x=WIDTH / 2, y=top + len(lines) * _LEADING - 1) if below else None,
            transform=f"translate({_written((x - WIDTH / 2, y - HEIGHT / 2))})",
            role="button",
            tabindex=-1,
        )

    def _arrow(self, pair: Pair) -> Html:
        first, *others = points = self._layout.curves.get(pair) or self._layout.direct_curve(*pair)
        x, y = points[-1]
        from_x, from_y = next((point for point in reversed(points) if dist(point, (x, y)) > 1), (x, y - 1))
        angle = degrees(atan2(y - from_y, x - from_x))
        return tag(
            f"g.link.{self._strokes[pair]}.{'loose' * (pair in self.loose)}",
            tag("path", d=f"M{_written(first)}C{' '.join(map(_written, others))}"),
            tag(
                "path.head",
                d=f"M0 -3.5L{ARROW} 0L0 3.5z",
                transform=f"translate({_written((x, y))})rotate({angle:.0f})",
            ),
            data_link=f"{pair[0]}-{pair[1]}",
        )


def _wrapped(title: str) -> list[str]:
    """On two lines at most, broken between words if it has any."""
    whole = clipped(title, 3 * _COLUMNS)
    fitting = len(clipped(whole, _COLUMNS))
    if width(whole) <= _COLUMNS:
        return [whole]
    outer, dot, inner = title.rpartition(".")
    if outer and inner and " " not in title:  # The last part of a dotted name tells it from its neighbours.
        return [clipped(outer + dot, _COLUMNS), clipped(inner, _COLUMNS)]
    gap = max(whole.rfind(mark, _COLUMNS // 4, fitting) for mark in " _-")
    cut = gap + 1 if gap > 0 else fitting
    return [whole[:cut].rstrip(), clipped(whole[cut:], _COLUMNS)]


def _written(point: Point) -> str:
    return f"{point[0]:.0f} {point[1]:.0f}"
