"""Says what was not checked or shown, among the findings, because an editor that shows nothing gives an all-clear."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from storylint.analysis.base import Analysis, UnreadScenario
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.report import NotChecked
from storylint.lsp.buffers import Buffer
from storylint.lsp.disk import Stamp
from storylint.model.finding import Finding, Place
from storylint.model.severity import Severity
from storylint.model.wording import quoted
from storylint.source.problem import Problem
from storylint.source.text import Source
from storylint.translation.message import tr, trn

NOT_CHECKED = "not-checked"
ADVICE = "advice"
"""These stand where a rule's id would."""


def stopped_by(problem: Problem, source: Source) -> Finding:
    """For a story whose settings or baseline cannot be used."""
    message = tr(
        "this story is not checked until `{path}` is mended: {message}",
        path=problem.at.path.name,
        message=problem.message,
    )
    return _notice(source, message, Severity.WARNING, Place(problem.at, problem.message))


def tops_of(
    story: Analysis | None, inputs: Iterable[Stamp], source_of: Callable[[Path], Source | None]
) -> list[Source]:
    """Where notices go: the story's first file, or its open files if it has no top."""
    if isinstance(story, UnreadScenario):  # Its one error says enough.
        return []
    if isinstance(story, ManuscriptAnalysis) and story.manuscript.chapters:
        return [story.manuscript.chapters[0].at.in_file.source]
    opened: list[Source] = [each for each in inputs if isinstance(each, Buffer)]
    return [source] if story and story.format and (source := source_of(story.path)) else opened


def left_unchecked(entries: Iterable[NotChecked], tops: list[Source]) -> Iterator[Finding]:
    """One notice for each reason."""
    rules: dict[str, list[str]] = {}
    for entry in entries:
        rules.setdefault(entry.reason, []).append(entry.rule)
    for reason, ids in rules.items():
        if "*" in ids:
            message, severity = tr("this story is not checked: {reason}", reason=reason), Severity.WARNING
        else:
            message, severity = (
                tr("this story is not checked for {names}: {reason}", names=quoted(ids), reason=reason),
                Severity.NOTE,
            )
        yield from (_notice(source, message, severity) for source in tops)


def held_back(findings: Iterable[Finding], tops: list[Source]) -> Iterator[Finding]:
    """Counts the advice that nobody asked for."""
    count = sum(finding.held_back for finding in findings)
    message = trn(
        "{count:,} piece of advice on craft is not shown; `storylint check --notes` shows it",
        "{count:,} pieces of advice on craft are not shown; `storylint check --notes` shows them",
        count,
    )
    yield from (replace(_notice(source, message, Severity.NOTE), rule=ADVICE) for source in tops if count)


def _notice(source: Source, message: str, severity: Severity, *related: Place) -> Finding:
    return Finding(source.line_span(1), message, rule=NOT_CHECKED, severity=severity, fingerprint="", related=related)
