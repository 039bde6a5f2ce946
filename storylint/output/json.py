"""Findings as JSON. Users script against these names."""

from collections.abc import Sequence
from typing import Any

from storylint.engine.report import Report
from storylint.model.fault import Step
from storylint.model.finding import Finding, Place
from storylint.model.version import VERSION
from storylint.source.files import shown_path
from storylint.source.text import Span


def report_data(report: Report) -> dict[str, Any]:
    return {
        "version": VERSION,
        "stories": [story_heading(story.kind, story.path, story.format) for story in report.stories],
        "unchecked": [entry._asdict() for entry in report.unchecked],
        "findings": [finding_data(finding) for finding in report],
        **error_data(report.failures),
    }


def story_heading(kind: str, path: str, format: str | None) -> dict[str, Any]:
    return {"kind": kind, **({"format": format} if format else {}), "path": path}


def error_data(failures: Sequence[str]) -> dict[str, str]:
    return {"error": "\n".join(failures)} if failures else {}


def finding_data(finding: Finding) -> dict[str, Any]:
    fix = finding.fix
    edits = [{**_extent(Place(at, "")), "text": text} for at, text in fix.edits] if fix else []
    return {
        "rule": finding.rule,
        "severity": finding.severity.value,
        "estimated": finding.estimated,
        "advice": finding.advice,
        "message": finding.message,
        "help": finding.help,
        "fingerprint": finding.fingerprint,
        "chapter": finding.chapter,
        **_extent(finding),
        "related": [{**_extent(place), "message": place.message} for place in finding.related],
        "witness": None if finding.witness is None else [step_data(step) for step in finding.witness],
        "fix": {"title": fix.title, "edits": edits} if fix else None,
    }


def step_data(step: Step) -> dict[str, Any]:
    known = {"text": step.text, "index": step.index, "remark": step.remark, "entry": step.entry}
    return {
        "node": step.node,
        "option": step.option,
        "outcome": step.outcome,
        **line_data(step.at),
        **{key: value for key, value in known.items() if value is not None},
        **({"chance": True} if step.chance else {}),
    }


def line_data(at: Span | None) -> dict[str, Any]:
    return {"path": shown_path(at.path), "line": at.line} if at else {}


def _extent(place: Place) -> dict[str, Any]:
    return {
        "path": place.path,
        "line": place.line,
        "column": place.column,
        "end_line": place.end_line,
        "end_column": place.end_column,
        **({"where": place.where} if place.where else {}),
        **({"passage": place.passage} if place.passage is not None else {}),
    }
