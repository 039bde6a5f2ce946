"""A drawing as a picture. It has the layout of the report's map, whose cost stays bounded for a large story."""

from collections.abc import Iterator
from itertools import groupby

from storylint.output.graph.drawing import COLOURS, DEAD_LINE, Arrow, Box, Colours, Drawing
from storylint.output.html.layout import ARROW, HEIGHT, WIDTH, Point, lay_out
from storylint.output.html.markup import Html, clipped, figure, tag

_PLAIN = Colours("#ffffff", "#333333")
_DASHES = {"plain": None, "indirect": "6 4", "dead": "2 3"}
_COLUMNS, _LEADING = 22, 14


def svg_lines(drawing: Drawing) -> Iterator[str]:
    numbers = {box.key: number for number, box in enumerate(drawing.boxes)}
    pairs = [(numbers[arrow.tail], numbers[arrow.head]) for arrow in drawing.arrows]
    layout = lay_out(len(numbers), pairs, [numbers[box.key] for box in drawing.boxes if box.shape == "start"])
    width, height = figure(max(layout.width, 2 * WIDTH)), figure(layout.height + HEIGHT)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield "<!-- Made by storylint. -->"
    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    yield ' font-family="sans-serif" font-size="12" text-anchor="middle">'
    yield tag("title", drawing.title)
    yield '<rect width="100%" height="100%" fill="#ffffff"/>'
    yield f'<marker id="head" markerWidth="{ARROW}" markerHeight="8" refY="4" orient="auto">'
    yield f'<path d="M0 0.5L{ARROW} 4L0 7.5z" fill="{_PLAIN.line}"/></marker>'
    yield tag("text", drawing.title, x=_LEADING, y=2 * _LEADING, text_anchor="start", font_size=16)
    yield from (_box(box, layout.boxes[numbers[box.key]]) for box in drawing.boxes)
    for (tail, head), alike in groupby(sorted(zip(pairs, range(len(pairs)), strict=True)), lambda each: each[0]):
        curve = layout.curves.get((tail, head)) or layout.direct_curve(tail, head)
        yield from (_arrow(drawing.arrows[index], curve, row) for row, (_, index) in enumerate(alike))
    yield "</svg>"


def _box(box: Box, middle: Point) -> Html:
    (x, y), (fill, line) = middle, COLOURS[box.mark] if box.mark else _PLAIN
    top = y + 4 - (len(box.lines) - 1) * _LEADING / 2
    outline = {"rx": 22 if box.shape == "ending" else 5, "stroke_width": 3 if box.shape == "start" else 1}
    return tag(
        f"g.node.{box.mark or ''}",
        tag("title", " ".join(box.lines)),
        tag("rect", x=x - WIDTH / 2, y=y - HEIGHT / 2, width=WIDTH, height=HEIGHT, fill=fill, stroke=line, **outline),
        (
            tag("text", clipped(text, _COLUMNS), x=x, y=top + n * _LEADING, fill=line)
            for n, text in enumerate(box.lines)
        ),
    )


def _arrow(arrow: Arrow, curve: list[Point], row: int) -> Html:
    """Arrows between the same two boxes share a curve; `row` keeps their labels apart."""
    first, *others = (f"{x:.0f} {y:.0f}" for x, y in curve)
    middle = curve[(len(curve) - 1) // 2 : len(curve) // 2 + 1]
    x, y = (sum(axis) / len(middle) for axis in zip(*middle, strict=True))
    line = DEAD_LINE if arrow.stroke == "dead" else _PLAIN.line
    stroke = {"stroke": line, "stroke_dasharray": _DASHES[arrow.stroke], "marker_end": "url(#head)"}
    halo = {"stroke": _PLAIN.fill, "stroke_width": "3", "paint_order": "stroke"}
    return tag(
        "g.edge",
        tag("title", arrow.label),
        tag("path", d=f"M{first}C{' '.join(others)}", fill="none", **stroke),
        tag("text", clipped(arrow.label, _COLUMNS), x=x, y=y + 3 + 10 * row, font_size=10, fill=line, **halo),
    )
