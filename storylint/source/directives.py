"""Comments addressed to storylint: `storylint: ignore[rule]` and `storylint: ignore-file[rule]`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from storylint.source.text import Source, Span
from storylint.source.tree import Scalar, Value, scalars_in

_INSIDE = r"(?:(?!-->|<!--)[\s\S])*+"
_NAME = re.compile(r"(?i)storylint:")
_YAML = re.compile(r"(?i)#(?<!\S#)[ \t]*(storylint:[^\r\n]*)")
_MARKDOWN = re.compile(
    rf"(?im)<!--\s*(storylint:{_INSIDE})-->|^\[//\]: # \((storylint:[^\r\n]*)\)"
    r"|\[\[ ?(storylint:[^\r\n]{0,500}?)\]\](?!\])"  # A note in Fountain.
)
_ADDRESSED = re.compile(r"(?is)\W*(storylint:.*)")
_BLANK = re.compile(r"\s*")
_FORM = re.compile(r"(?i)storylint:\s*ignore(?P<file>-file)?\s*\[(?P<rules>[^\]]+)\]")
_COMMENT_LINE = re.compile(rf"\s*(?:\[//\]: #.*|\[\[.*\]\]\s*|(?:<!--{_INSIDE}-->\s*)*)")
_YAML_COMMENT_LINE = re.compile(r"\s*(?:#.*)?")


@dataclass(frozen=True)
class Directive:
    at: Span
    """The whole comment."""
    rules: tuple[str, ...]
    """Empty when the comment is not in a form that storylint knows."""
    line: int | None
    """The line that it speaks of; None for the whole file."""

    def covers(self, at: Span) -> bool:
        """Other comments may stand between it and its line, and a finding may be about one of those."""
        starts = self.at.source.line_starts
        if self.line is None:
            return True
        is_before_its_end = self.line == len(starts) or at.start < starts[self.line]
        return is_before_its_end and at.line >= self.at.line


def yaml_directives(source: Source, root: Value | None, end: int | None = None, start: int = 0) -> Iterator[Directive]:
    """`root` tells comments from story text that looks like one."""
    comments = list(_YAML.finditer(source.text, start, len(source.text) if end is None else end))
    if comments and root is not None:
        texts = {_story_text(scalar) for scalar in scalars_in(root) if _NAME.search(scalar.text)}
        inside = {found.start() for text in texts for found in _YAML.finditer(source.text, *text)}
        comments = [found for found in comments if found.start() not in inside]
    return _read(source, comments, _YAML_COMMENT_LINE)


def markdown_directives(source: Source) -> Iterator[Directive]:
    may_have_some = any(mark in source.text for mark in ("<!--", "[//]", "[["))
    return _read(source, _MARKDOWN.finditer(source.text) if may_have_some else (), _COMMENT_LINE)


def comment_directives(comments: Iterable[Span]) -> Iterator[Directive]:
    """For any format. `comments` are all those of one file, in order, each with its marks."""
    spans = list(comments)
    if not (addressed := [(at, words) for at in spans if (words := _ADDRESSED.match(at.text))]):
        return
    source = spans[0].source
    starts, ends = [at.start for at in spans] + [len(source.text)], [0] + [at.end for at in spans]
    rest = "".join(
        source.text[end:start] + re.sub(r"[^\r\n]", " ", source.text[start:following])
        for end, start, following in zip(ends, starts, [*ends[1:], starts[-1]], strict=True)
    )
    blanked = Source(source.path, rest)
    for at, words in addressed:
        yield _directive(at, words[1], _line_meant(blanked.span(at.start, at.end), _BLANK))


def _story_text(scalar: Scalar) -> tuple[int, int]:
    """The line of a `|` or `>` holds no text yet, so it may hold a comment."""
    at = scalar.span
    is_block = at.text != scalar.text and at.text.startswith(("|", ">"))
    return at.first_line().end if is_block else at.start, at.end


def _read(source: Source, comments: Iterable[re.Match[str]], skippable: re.Pattern[str]) -> Iterator[Directive]:
    line = 0
    for comment in comments:
        at = source.span(*comment.span())
        if at.line > line:  # Otherwise it speaks of the same line as the comment before it.
            line = _line_meant(at, skippable)
        yield _directive(at, comment[comment.lastindex or 0], line)


def _directive(at: Span, words: str, line: int) -> Directive:
    form = _FORM.match(words)
    rules = tuple(re.findall(r"[^\s,，、]+", form["rules"])) if form else ()
    return Directive(at, rules, None if form and form["file"] else line)


def _line_meant(comment: Span, skippable: re.Pattern[str]) -> int:
    """On lines of its own, a comment speaks of the next line that has something on it."""
    source = comment.source
    first, column = source.position(comment.start)
    line, end_column = source.position(comment.end)
    if not skippable.fullmatch(source.line_text(first)[: column - 1]):
        return first
    rest = source.line_text(line)[end_column - 1 :]
    while line < len(source.line_starts) and skippable.fullmatch(rest):
        line += 1
        rest = source.line_text(line)
    return line
