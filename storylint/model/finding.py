"""What storylint reports."""

from collections.abc import Iterable
from dataclasses import dataclass

from storylint.model.fault import Fix, Step
from storylint.model.severity import Severity
from storylint.source.files import shown_path
from storylint.source.text import Span


@dataclass(frozen=True)
class Place:
    """Lines and columns start at 1, columns count code points, and the end is one past the last character."""

    span: Span
    message: str
    where: str | None = None
    """In a file without lines, the place in words. `line` then counts paragraphs."""
    gist: str | None = None
    """Related places that share one may be listed on one line."""

    @property
    def passage(self) -> str | None:
        """In a Twine story, where many passages can share a line."""
        return self.span.source.passage_at(self.span.start)

    @property
    def path(self) -> str:
        return shown_path(self.span.path)

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.source.position(self.span.start)[1]

    @property
    def end_line(self) -> int:
        return self.span.source.position(self.span.end)[0]

    @property
    def end_column(self) -> int:
        return self.span.source.position(self.span.end)[1]


@dataclass(frozen=True, kw_only=True)
class Finding(Place):
    rule: str
    severity: Severity
    fingerprint: str
    """Stays the same when lines move."""
    estimated: bool = False
    advice: bool = False
    """It is an opinion on craft."""
    held_back: bool = False
    """It is advice that nobody asked for, which what is written for people leaves out and only counts."""
    help: str | None = None
    chapter: int | None = None
    related: tuple[Place, ...] = ()
    witness: tuple[Step, ...] | None = None
    fix: Fix | None = None


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    """Those of one severity keep their order."""
    return sorted(findings, key=lambda finding: -finding.severity.rank)
