"""Twee 3, the plain-text form of a story."""

import json
import re

from storylint.formats.twine.container.passages import Container, Name, Passage, version_of
from storylint.formats.twine.container.text import PassageSource, twee_text
from storylint.source.problem import Problem
from storylint.source.text import Source

_HEADER = re.compile(
    r"(?<![^\r\n])::[ \t]*+(?P<name>(?:[ \t]*+(?:\\[^\r\n]|[^\[{\r\n \t]))*+)[ \t]*+"
    r"(?P<block>\[(?P<tags>(?:\\[^\r\n]|[^\]\r\n])*+)(?P<closed>\])?)?[^\r\n]*+"
)
_ESCAPE = re.compile(r"\\(.)")


def read_twee(file: Source) -> Container:
    """Raises UnreadableError."""
    source = PassageSource.of(file, is_page=False)
    container = Container(source.span(0, 0))
    header = _HEADER.search(source.text)
    while header:
        following = _HEADER.search(source.text, header.end())
        _add(container, source, header, following.start() if following else len(source.text))
        header = following
    return container


def _add(container: Container, source: PassageSource, header: re.Match[str], end: int) -> None:
    name = _ESCAPE.sub(r"\1", header["name"])
    if not name:
        help = "write its name after `::`; to show a line that begins with `::`, write `\\::`"
        container.problems.append(
            Problem("syntax-error", "this passage has no name", source.span(*header.span()), help)
        )
        return
    if header["block"] and not header["closed"]:
        message, help = f"the tags of `{name}` are never closed", "add `]`; for a bracket in the name, write `\\[`"
        container.problems.append(Problem("syntax-error", message, source.span(*header.span("block")), help))
    body = source.text[header.end() : end]
    start = end - len(body.lstrip()) if body.strip() else header.end()
    text = twee_text(source, start, start + len(body.strip()))
    tags = tuple(_ESCAPE.sub(r"\1", header["tags"] or "").split())
    passage = Passage(name, source.span(*header.span("name")), tags, text, source.span(header.start(), text.whole.end))
    source.headings.append((header.start(), end, name))
    if "Twine.private" in tags:
        return
    if name == "StoryData":
        _declare(container, passage)
    elif name == "StoryTitle":
        container.title = text.value
    elif "script" in tags:
        container.scripts.append(text)
    else:
        container.add(passage)


def _declare(container: Container, passage: Passage) -> None:
    container.at, container.is_declared = passage.at, True
    text = passage.text
    try:
        json.loads(text.value)
    except (ValueError, RecursionError) as error:
        offset = getattr(error, "pos", 0)
        help = 'write it as `{"format": "Harlowe", "start": "Start"}`, with no comma after the last value'
        at = text.span(offset, min(offset + 1, len(text.value)))
        container.problems.append(Problem("syntax-error", "`StoryData` is not valid JSON", at, help))
    # Matched in the text, so that each has its place, and a slip elsewhere in the JSON loses none of them.
    for entry in re.finditer(r'"(ifid|format|format-version|start)"\s*:\s*"((?:[^"\\\n]|\\.)*+)"', text.value):
        try:
            value = json.loads(f'"{entry[2]}"')
        except ValueError:
            continue
        match entry[1]:
            case "ifid":
                container.ifid = value.upper()
            case "format":
                container.format = value
            case "format-version":
                container.version = version_of(value)
            case _ if value:
                container.start = Name(value, text.span(*entry.span(2)))
