"""A cursor over ink without its comments, which maps positions back to the file."""

import re
from bisect import bisect_left, bisect_right

from storylint.formats.ink.syntax import Word
from storylint.source.limits import too_large
from storylint.source.problem import Problem
from storylint.source.text import LINE_END, Source, Span

MAX_NESTING = 64
_LETTERS = (
    "A-Za-z0-9_\u0080-\u024f\u0370-\u0373\u0376\u0377\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u0481\u048a-\u04ff"
    "\u0531-\u0556\u0561-\u0587\u058f-\u06ff\u3041-\u3096\u30a0-\u30fc\u4e00-\u9fff\uac00-\ud7af"
)
IDENTIFIER = re.compile(f"[0-9]*+[{_LETTERS}]+")
_DROPPED = re.compile(r"//[^\r\n]*|/\*[\s\S]*?(?:\*/|\Z)|\r\n?")
_SPACE = re.compile(r"[ \t]*")
_NEWLINE = re.compile(r"[ \t]*+\n")
_BLANK_LINES = re.compile(r"(?:[ \t]*+\n)*+")
_LINE_END = re.compile(r"[ \t]*+(?:\n|\Z)")
_REST_OF_LINE = re.compile(r"[^\n]*")


class Scanner:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.comments: list[Span] = []
        self._cuts = [0]
        self._shifts = [0]
        self.text = _DROPPED.sub(self._drop, source.text)
        self.position = 0
        self.depth = 0
        self.problems: dict[int, Problem] = {}
        """By line: only the first mistake on a line can be trusted."""

    def _drop(self, found: re.Match[str]) -> str:
        if found[0].startswith("/"):
            self.comments.append(self.source.span(*found.span()))
        kept = "\n" * len(LINE_END.findall(found[0]))
        shift = self._shifts[-1] + len(found[0]) - len(kept)
        self._cuts.append(found.end() - shift)
        self._shifts.append(shift)
        return kept

    def span(self, start: int, end: int | None = None) -> Span:
        """From `start` to `end` or the cursor, without white space at its end."""
        end = self.position if end is None else end
        while end > start and self.text[end - 1] in " \t\n":
            end -= 1
        first = start + self._shifts[bisect_right(self._cuts, start) - 1]
        last = end + self._shifts[bisect_left(self._cuts, end) - 1] if end > start else first
        return Span(self.source, first, last)

    def sees(self, text: str | tuple[str, ...]) -> bool:
        return self.text.startswith(text, self.position)

    def take(self, text: str) -> bool:
        if found := self.text.startswith(text, self.position):
            self.position += len(text)
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def skip_space(self) -> None:
        self.match(_SPACE)

    def skip_blank_lines(self) -> None:
        self.match(_BLANK_LINES)

    def skip_line(self) -> str:
        """Returns what stood before the line's end, and stops there."""
        start = self.position
        self.match(_REST_OF_LINE)
        return self.text[start : self.position]

    def newline(self) -> bool:
        return self.match(_NEWLINE) is not None

    def at_line_end(self) -> bool:
        return _LINE_END.match(self.text, self.position) is not None

    def word(self) -> Word | None:
        found = self.match(IDENTIFIER)
        return Word(found[0], self.span(found.start())) if found else None

    def keyword(self, text: str) -> bool:
        found = IDENTIFIER.match(self.text, self.position)
        return found is not None and found[0] == text and self.take(text)

    def error(self, message: str, at: Span | None = None, help: str | None = None) -> None:
        """Without `at`, it is about the rest of the line."""
        if at is None:
            start = self.position
            self.skip_space()
            first = self.position
            self.skip_line()
            at, self.position = self.span(first), start
        self.problems.setdefault(at.line, Problem("syntax-error", message, at, help))

    def descend(self) -> None:
        """Counts a level of nesting. Raises UnreadableError."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            at = self.span(self.position, min(self.position + 1, len(self.text)))
            message = f"this is nested more than {MAX_NESTING} levels deep"
            raise too_large(message, at, "look for brackets that are never closed")
