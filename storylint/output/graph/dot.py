"""A drawing in the language of Graphviz."""

from collections.abc import Iterator

from storylint.output.graph.drawing import COLOURS, DEAD_LINE, Drawing

_SHAPES = {"start": ", penwidth=3", "node": "", "ending": ", shape=ellipse, peripheries=2"}
_STROKES = {
    "plain": "",
    "indirect": ", style=dashed",
    "dead": f', style=dotted, color="{DEAD_LINE}", fontcolor="{DEAD_LINE}"',
}
# Graphviz reads backslash codes and HTML entities in a label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def dot_lines(drawing: Drawing) -> Iterator[str]:
    yield "digraph story {"
    yield f"  graph [label={_quoted(drawing.title)}, labelloc=t];"
    yield "  node [shape=box];"
    for box in drawing.boxes:
        style = _SHAPES[box.shape]
        if box.mark:
            fill, line = COLOURS[box.mark]
            style += f', class="{box.mark}", style=filled, fillcolor="{fill}", color="{line}", fontcolor="{line}"'
        yield f"  {box.key} [label={_quoted(*box.lines)}{style}];"
    for arrow in drawing.arrows:
        yield f"  {arrow.tail} -> {arrow.head} [label={_quoted(arrow.label)}{_STROKES[arrow.stroke]}];"
    yield "}"


def _quoted(*lines: str) -> str:
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in lines) + '"'
