"""What the checker finds out, as it hands it to the session."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from storylint.analysis.base import Analysis
from storylint.engine.run import Request
from storylint.formats.symbols import Rereader
from storylint.lsp.disk import Stamp
from storylint.lsp.provisional import Proved
from storylint.model.finding import Finding, Place
from storylint.model.severity import Severity
from storylint.source.problem import Problem


@dataclass(frozen=True)
class StoryResult:
    """What is known of one story."""

    inputs: Mapping[Path, Stamp] = field(default_factory=dict)
    surroundings: Mapping[Path, Stamp] = field(default_factory=dict)
    story: Analysis | None = None
    """Kept only while one of its files is open."""
    findings: Mapping[Path, list[Finding]] = field(default_factory=dict)
    fixable: frozenset[Path] = frozenset()
    request: Request = field(default_factory=Request)
    """What to ask of the engine to read the story again, or to mend those files."""
    rereader: Rereader | None = None
    """Handed on from one result to the next, while the file is open."""
    last_read: Analysis | None = None
    """The latest reading of which something could be made."""
    failures: tuple[str, ...] = ()
    proved: Proved = field(default_factory=Proved)
    is_final: bool = False


class News(NamedTuple):
    findings: Mapping[Path, list[Finding]]
    """Everything that is to be shown in each of these files."""
    results: tuple[StoryResult, ...] = ()
    failures: tuple[str, ...] = ()
    language: str | None = None
    """The first that any settings have named so far."""
    is_complete: bool = False
    """The check is over, and files that are not listed have no findings."""


def by_file(findings: Iterable[Finding]) -> dict[Path, list[Finding]]:
    files: dict[Path, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.span.start):
        files.setdefault(finding.span.path, []).append(finding)
    return files


def as_finding(problem: Problem) -> Finding:
    return Finding(
        problem.at,
        problem.message,
        rule=problem.rule,
        severity=Severity.ERROR,
        fingerprint="",
        help=problem.help,
        related=tuple(Place(*related) for related in problem.related),
    )
