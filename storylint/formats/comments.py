"""Edits that add a comment to a file."""

from storylint.model.fault import Edit
from storylint.source.text import LINE_END, Source, Span


def above(line: Span, comment: str) -> Edit:
    indent = line.text[: len(line.text) - len(line.text.lstrip(" \t"))]
    return Edit(line.source.span(line.start, line.start), indent + comment + _line_end(line.source))


def after(line: Span, comment: str, gap: str = " ") -> Edit:
    end = line.start + len(line.text.rstrip())
    return Edit(line.source.span(end, end), gap + comment)


def at_the_top(source: Source, comment: str) -> Edit:
    return Edit(source.span(0, 0), comment + _line_end(source))


def at_the_end(source: Source, comment: str) -> Edit:
    end, newline = len(source.text), _line_end(source)
    return Edit(source.span(end, end), newline * (1 if source.text.endswith(newline) else 2) + comment + newline)


def _line_end(source: Source) -> str:
    found = LINE_END.search(source.text)
    return found[0] if found else "\n"
