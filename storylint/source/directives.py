"""Comments addressed to storylint: `storylint: ignore[rule]` and `storylint: ignore-file[rule]`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from storylint.source.text import Source, Span
from storylint.source.tree import Value, scalars_in

_YAML = re.compile(r"(?<!\S)#[ \t]*(storylint:[^\r\n]*)")
_MARKDOWN = re.compile(r"<!--\s*(storylint:[^>]*?)-->|^\[//\]: # \((storylint:[^\r\n]*)\)", re.MULTILINE)
_FORM = re.compile(r"storylint:\s*ignore(?P<file>-file)?\s*\[(?P<rules>[^\]]+)\]")
_COMMENT_LINE = re.compile(r"\s*(?:#[ \t]*storylint:.*|<!--.*-->\s*|\[//\]: #.*)?")
_YAML_COMMENT_LINE = re.compile(r"\s*(?:#.*)?")


@dataclass(frozen=True)
class Directive:
    at: Span
    """The whole comment."""
    rules: tuple[str, ...]
    """Empty when the comment is not in a form that storylint knows."""
    line: int | None
    """The line that it covers; None for the whole file."""


def yaml_directives(source: Source, root: Value | None, end: int | None = None) -> Iterator[Directive]:
    """`root` tells comments from story text that looks like one."""
    comments = list(_YAML.finditer(source.text, 0, len(source.text) if end is None else end))
    if comments and root is not None:
        texts = [scalar.span for scalar in scalars_in(root) if "storylint:" in scalar.text]
        comments = [found for found in comments if not any(text.start <= found.start() < text.end for text in texts)]
    return _read(source, comments, _YAML_COMMENT_LINE)


def markdown_directives(source: Source) -> Iterator[Directive]:
    return _read(source, _MARKDOWN.finditer(source.text) if "storylint:" in source.text else (), _COMMENT_LINE)


def _read(source: Source, comments: Iterable[re.Match[str]], skippable: re.Pattern[str]) -> Iterator[Directive]:
    for comment in comments:
        at = source.span(*comment.span())
        form = _FORM.match(comment[comment.lastindex or 0])
        line = at.line
        # On a line of its own, a comment speaks of the next line that has something on it.
        while line < len(source.line_starts) and skippable.fullmatch(source.line_text(line)):
            line += 1
        rules = tuple(form["rules"].replace(",", " ").split()) if form else ()
        yield Directive(at, rules, None if form and form["file"] else line)
