"""A drawing as a Mermaid flowchart."""

import re
from collections.abc import Iterator

from storylint.output.graph.drawing import COLOURS, DEAD_LINE, Drawing

_SHAPES = {"start": "[[{}]]", "node": "[{}]", "ending": "([{}])"}
_STROKES = {"plain": "-->", "indirect": "-.->", "dead": "-.-x"}
# Even in quotes Mermaid reads HTML, Markdown, icons and formulas, so all but plain words become character codes.
# A line that holds `direction TB` anywhere is taken for that statement.
_UNSAFE = re.compile(r"[^\w (),?']|(?<![^\W_])_|_(?![^\W_])|(?<=direction) |(?<=\d)\)")


def mermaid_lines(drawing: Drawing) -> Iterator[str]:
    yield "flowchart TD"
    for box in drawing.boxes:
        yield f"  {box.key}{_SHAPES[box.shape].format(_quoted(*box.lines))}"
    for arrow in drawing.arrows:
        label = f"|{_quoted(arrow.label)}|" if arrow.label else ""
        yield f"  {arrow.tail} {_STROKES[arrow.stroke]}{label} {arrow.head}"
    for mark, (fill, line) in COLOURS.items():
        if keys := [box.key for box in drawing.boxes if box.mark == mark]:
            yield f"  classDef {mark} fill:{fill},stroke:{line},color:{line}"
            yield f"  class {','.join(keys)} {mark}"
    if dead := [str(number) for number, arrow in enumerate(drawing.arrows) if arrow.stroke == "dead"]:
        yield f"  linkStyle {','.join(dead)} stroke:{DEAD_LINE}"


def _quoted(*lines: str) -> str:
    text = "<br>".join(_UNSAFE.sub(lambda found: f"#{ord(found[0])};", line) for line in lines)
    return f'"{text or "#32;"}"'
