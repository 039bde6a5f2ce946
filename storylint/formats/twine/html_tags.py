"""HTML inside a passage."""

import re
from collections.abc import Iterator

from storylint.formats.twine.container.text import Text
from storylint.formats.twine.javascript.scripts import effects_of
from storylint.formats.twine.limits import MarkupBudget
from storylint.formats.twine.tree import Jump, Link, Node, Script

_ATTRIBUTE = re.compile(r"""\s([^\s=<>/"']++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")


def attributes(text: Text, start: int, end: int) -> dict[str, tuple[int, int]]:
    """Where the value of each lies."""
    return {found[1].lower(): found.span(found.lastindex or 0) for found in _ATTRIBUTE.finditer(text.value, start, end)}


def behaviour(text: Text, start: int, end: int, budget: MarkupBudget) -> Iterator[Node]:
    """What a tag does by the browser's own rules: its event handlers, and its link to another page."""
    at = text.span(start, end)
    for name, (first, last) in attributes(text, start, end).items():
        value = text.value[first:last].strip()
        if name.startswith("on") or value.startswith("javascript:"):
            yield Script(effects_of(value.removeprefix("javascript:"), budget), at, waits_for_click=True)
        elif name == "href" and text.value[start + 1] in "aA" and not value.startswith("#"):
            yield Link(value, None, (Jump("away", at),), at)


def visible(markup: str) -> str:
    """Roughly as the player sees it."""
    return " ".join(_TAG.sub("", markup).split())
