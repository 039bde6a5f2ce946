"""Comments in a passage that are addressed to storylint."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from storylint.formats.twine.container.passages import Passage
from storylint.source.directives import Directive, comment_directives
from storylint.source.text import Source, Span

_COMMENT = re.compile(r"(?is)(?:<!--|/\*|/%)\s*+storylint:.{0,500}?(?:-->|\*/|%/)")


@dataclass(frozen=True)
class PassageDirective(Directive):
    """One that opens its passage also speaks of the passage as a whole, whose header can hold no comment."""

    passage: Passage
    covered: tuple[int, int] | None
    """Its stretch of the file. Not a line, since many passages can share one."""
    is_first: bool

    def covers(self, at: Span) -> bool:
        return (
            not self.covered
            or self.covered[0] <= at.start < self.covered[1]
            or (self.is_first and at == self.passage.at)
        )


def directives_in(passage: Passage) -> Iterator[Directive]:
    text = passage.text
    plain = Source(text.source.path, text.value)
    comments = [plain.span(*found.span()) for found in _COMMENT.finditer(text.value)]
    lead = len(text.value) - len(text.value.lstrip())
    for each in comment_directives(comments):
        is_first = each.at.start == lead
        lead = len(text.value) - len(text.value[each.at.end :].lstrip()) if is_first else lead
        at = text.span(each.at.start, each.at.end)
        if each.line is None:
            yield PassageDirective(at, each.rules, None, passage, None, is_first)
        else:
            covered = text.span(plain.line_span(each.at.line).start, plain.line_span(each.line).end)
            last_line = text.source.position(covered.end)[0]
            yield PassageDirective(at, each.rules, last_line, passage, (covered.start, covered.end), is_first)
