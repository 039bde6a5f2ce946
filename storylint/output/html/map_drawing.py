"""The story map as SVG."""

from math import atan2, degrees, dist

from storylint.model.scenario import Ending
from storylint.output.html.atlas import MARKS, Atlas, Spot
from storylint.output.html.layout import ARROW, HEIGHT, WIDTH, Pair, Point, lay_out
from storylint.output.html.markup import Html, clipped, figure, legend, tag
from storylint.output.table import width

_COLUMNS, _LEADING = 18, 15
_STROKES = {
    "plain": "open choice",
    "conditional": "on a condition",
    "indirect": "free text, or a shut gate",
    "dead": "never taken",
}


class MapDrawing:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        # Free text that stays put would set a loop on nearly every box.
        self._links = [pair for pair, stroke in atlas.links.items() if pair[0] != pair[1] or stroke != "indirect"]
        starts = [number for number, spot in enumerate(atlas.spots) if spot.is_start]
        self._layout = lay_out(len(atlas.spots), self._links, starts)
        self.loose = {pair for pair in self._links if pair not in self._layout.curves}
        """The links that the layout left out."""

    def svg(self) -> Html:
        layout = self._layout
        return tag(
            "svg.map",
            tag("g.links", map(self._arrow, self._links), aria_hidden="true"),
            tag("g.spots", (self._box(number, spot) for number, spot in enumerate(self._atlas.spots))),
            tag("g.badges", aria_hidden="true"),
            viewBox=f"0 0 {figure(layout.width)} {figure(layout.height)}",
            width=layout.width,
            height=layout.height,
        )

    def legend(self) -> Html:
        spots, strokes = self._atlas.spots, set(self._atlas.links.values())
        marks = {spot.mark for spot in spots}

        def box(classes: str, radius: int = 3, sign: str = "") -> Html:
            shape = tag("rect", x=1, y=1, width=26, height=14, rx=radius)
            return tag(f"g.sample.{classes}", shape, tag("text.sign", sign, x=14, y=12))

        return legend(
            (box("start"), "start"),
            (box("ending", 7), "ending"),
            *((box(mark, sign=sign), word) for mark, (sign, word) in MARKS.items() if mark in marks),
            *(
                (tag(f"g.stroke.{kind}", tag("path", d="M0 8H28")), word)
                for kind, word in _STROKES.items()
                if kind in strokes
            ),
        )

    def _box(self, number: int, spot: Spot) -> Html:
        x, y = self._layout.boxes[number]
        is_ending = isinstance(spot.place, Ending)
        below = " ".join(MARKS[spot.mark]) if spot.mark else spot.remarks
        lines = _wrapped(spot.title)
        top = HEIGHT / 2 + 12 - (len(lines) * _LEADING + 12 * bool(below)) / 2
        return tag(
            f"g.spot.{'ending' * is_ending}.{'start' * spot.is_start}.{spot.mark or ''}",
            tag("title", ", ".join(filter(None, (clipped(spot.title, 200), spot.remarks)))),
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
            f"g.link.{self._atlas.links[pair]}.{'loose' * (pair in self.loose)}",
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
    gap = max(whole.rfind(mark, _COLUMNS // 4, fitting) for mark in " _-")
    cut = gap + 1 if gap > 0 else fitting
    return [whole[:cut].rstrip(), clipped(whole[cut:], _COLUMNS)]


def _written(point: Point) -> str:
    return f"{point[0]:.0f} {point[1]:.0f}"
