"""Says what could not be checked, among the findings, because an editor that shows nothing gives an all-clear."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from storylint.analysis.base import Analysis, UnreadScenario
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.report import NotChecked
from storylint.lsp.buffers import Buffer
from storylint.lsp.disk import Stamp
from storylint.model.fault import Severity
from storylint.model.finding import Finding, Place
from storylint.model.wording import quoted
from storylint.source.problem import Problem
from storylint.source.text import Source

NOT_CHECKED = "not-checked"
"""Stands where a rule's id would."""


def stopped_by(problem: Problem, source: Source) -> Finding:
    """For a story whose settings or baseline cannot be used."""
    message = f"this story is not checked until `{problem.at.path.name}` is mended: {problem.message}"
    return _notice(source, message, Severity.WARNING, Place(problem.at, problem.message))


def left_unchecked(
    entries: Iterable[NotChecked],
    story: Analysis | None,
    inputs: Iterable[Stamp],
    source_of: Callable[[Path], Source | None],
) -> Iterator[Finding]:
    """One notice for each reason, at the top of the story, or of its open files if it has no top."""
    if isinstance(story, UnreadScenario):  # Its one error says as much.
        return
    rules: dict[str, list[str]] = {}
    for entry in entries:
        rules.setdefault(entry.reason, []).append(entry.rule)
    sources: list[Source] = [each for each in inputs if isinstance(each, Buffer)]
    if story and story.format:
        sources = [source] if (source := source_of(story.path)) else sources
    elif isinstance(story, ManuscriptAnalysis) and story.manuscript.chapters:
        sources = [story.manuscript.chapters[0].at.in_file.source]
    for reason, ids in rules.items():
        which, severity = ("", Severity.WARNING) if "*" in ids else (f" for {quoted(ids)}", Severity.NOTE)
        yield from (_notice(source, f"this story is not checked{which}: {reason}", severity) for source in sources)


def _notice(source: Source, message: str, severity: Severity, *related: Place) -> Finding:
    return Finding(source.line_span(1), message, rule=NOT_CHECKED, severity=severity, fingerprint="", related=related)
