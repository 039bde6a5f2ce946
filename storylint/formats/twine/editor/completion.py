"""Completes passages, variables and widgets. It goes by the text, since a link that is being typed is not yet one."""

import re

from storylint.formats.symbols import Category, Completion, SymbolTable
from storylint.source.text import Source

_QUOTED = r"""(?:"[^"]*"|'[^']*')"""
_TAKES_A_PASSAGE = rf"""(?x: <<(?:goto|include|display)\s+ | <<(?:link|button|return)\s+{_QUOTED}\s+
    | \((?:go-?to|display|redirect|visited):\s* | \((?:link-goto|link-reveal-goto):\s*{_QUOTED},\s*
    | \b(?:visited|hasVisited|lastVisited)\(\s* | data-passage= )"""
_PLACES: tuple[tuple[str, Category, re.Pattern[str], re.Pattern[str]], ...] = (
    ("variable", "variable", re.compile(r"(?<![\w$])(?P<typed>\$\w*|_[A-Za-z]\w*)\Z"), re.compile(r"\w*")),
    (
        "passage",
        "place",
        re.compile(r"\[\[(?:[^\[\]]*(?:->|\|))?(?P<typed>(?:(?!<-|->)[^\[\]|])*)\Z"),
        re.compile(r"(?:(?!<-|->)[^\[\]|\r\n])*(?=\]|<-)|"),
    ),
    (
        "passage",
        "place",
        re.compile(rf"""{_TAKES_A_PASSAGE}["'](?P<typed>[^"']*)\Z"""),
        re.compile(r"""[^"'<>()\r\n]*(?=["'])|"""),
    ),
    ("widget", "function", re.compile(r"<<(?P<typed>[\w-]*)\Z"), re.compile(r"[\w-]*")),
)
"""For each: what is named there, what stands before the cursor, and the rest of the name after it."""
_LOOK_BACK = 300


def complete(source: Source, offset: int, known: SymbolTable) -> list[Completion]:
    line = source.line_span(source.position(offset)[0])
    for sort, category, before, after in _PLACES:
        found = before.search(source.text, max(line.start, offset - _LOOK_BACK), offset)
        if found and (rest := after.match(source.text, offset)):
            at, sigil = source.span(found.start("typed"), rest.end()), found["typed"][:1] * (sort == "variable")
            names = (each for each in known.mentions if each.sort == sort and each.text.startswith(sigil))
            return [Completion(each.text, sort, category, at, each.text) for each in names if known.definitions(each)]
    return []
