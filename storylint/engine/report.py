"""The result of a check."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from storylint.model.fault import Severity
from storylint.model.finding import Finding


class _KindAndPath(NamedTuple):
    kind: Literal["scenario", "manuscript"]
    path: str


class CheckedStory(_KindAndPath):
    """Callers unpack it as a pair, so `format` is no part of the tuple."""

    format: str | None
    """None for a manuscript."""

    def __new__(cls, kind: Literal["scenario", "manuscript"], path: str, format: str | None = None) -> Self:
        story = super().__new__(cls, kind, path)
        story.format = format
        return story


class NotChecked(NamedTuple):
    path: str
    rule: str
    """`*` when no rule could run."""
    reason: str


@dataclass
class Report:
    """Iterating over it gives the findings, sorted by place."""

    findings: list[Finding] = field(default_factory=list)
    stories: list[CheckedStory] = field(default_factory=list)
    unchecked: list[NotChecked] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """Rules that crashed and plug-ins that did not load. With any, the findings are incomplete."""
    suppressed: int = 0
    """Faults hidden by a comment or by the settings' `ignore`."""
    baselined: int = 0

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __len__(self) -> int:
        return len(self.findings)

    def __getitem__(self, index: int) -> Finding:
        return self.findings[index]

    def count(self, severity: Severity) -> int:
        return sum(finding.severity is severity for finding in self.findings)
