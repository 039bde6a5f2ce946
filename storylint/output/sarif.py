"""Findings as SARIF 2.1.0, within the limits that GitHub sets."""

import os
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from storylint.engine.report import Report, unchecked_lines
from storylint.engine.rule import Rule
from storylint.model.fault import Fix, Step
from storylint.model.finding import Finding, Place, worst_first
from storylint.model.version import VERSION
from storylint.output.phrases import headline, step_text, with_where
from storylint.output.repository import RepositoryPaths
from storylint.output.safe import printable
from storylint.source.text import Span

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_RESULTS = 25_000
_MOST_STEPS = 1_000
_MOST_RELATED = 99
_MOST_LINKED = 10
_LONGEST_DESCRIPTION = 1_024


def sarif_data(report: Report, rules: Mapping[str, Rule]) -> dict[str, Any]:
    worst = {id(finding) for finding in worst_first(report)[:_MOST_RESULTS]}
    findings = [finding for finding in report if id(finding) in worst]
    ids = sorted({finding.rule for finding in findings})
    notices = [("error", failure) for failure in report.failures]
    notices += [("warning", line) for line in unchecked_lines(report)]
    if len(findings) < len(report):
        notices.append(("warning", f"only the worst {_MOST_RESULTS:,} of {len(report):,} findings are listed"))
    writer = _Results()
    run = {
        "tool": {"driver": {"name": "storylint", "version": VERSION, "rules": [_rule(rules[id]) for id in ids]}},
        "invocations": [
            {
                "executionSuccessful": not report.failures,
                "toolExecutionNotifications": [{"level": level, "message": _message(text)} for level, text in notices],
            }
        ],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [writer.result(finding, ids.index(finding.rule)) for finding in findings],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(rule: Rule) -> dict[str, Any]:
    prose = " ".join(rule.documentation.partition("\n## ")[0].split())
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary[:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": prose[:_LONGEST_DESCRIPTION]},
        "help": {"text": rule.documentation, "markdown": rule.documentation},
        "defaultConfiguration": {"level": rule.severity.value},
    }


def _escaped(text: str) -> str:
    """Braces would be read as placeholders, and square brackets as links."""
    return re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text)).replace("{", "{{").replace("}", "}}")


def _message(text: str) -> dict[str, str]:
    return {"text": _escaped(text) or "here"}


class _Results:
    def __init__(self) -> None:
        self._paths = RepositoryPaths()

    def result(self, finding: Finding, rule_index: int) -> dict[str, Any]:
        related = finding.related[:_MOST_RELATED]
        lines = [_escaped(text) for text in (headline(finding), finding.help) if text]
        # GitHub shows a related place only if the message links to it.
        lines += [f"[{_message(place.message)['text']}]({n})" for n, place in enumerate(related[:_MOST_LINKED], 1)]
        result = {
            "ruleId": finding.rule,
            "ruleIndex": rule_index,
            "level": finding.severity.value,
            "message": {"text": "\n".join(lines)},
            "locations": [self._location(finding.span)],
            "partialFingerprints": {"storylint/v1": finding.fingerprint},
            "properties": {"estimated": finding.estimated, "advice": finding.advice},
        }
        if related:
            result["relatedLocations"] = [
                {"id": n, **self._location(place.span, with_where(place.message, place))}
                for n, place in enumerate(related, 1)
            ]
        if finding.witness is not None:
            result["codeFlows"] = [{"threadFlows": [{"locations": self._flow(finding, finding.witness)}]}]
        if finding.fix:
            result["fixes"] = [self._fix(finding.fix)]
        return result

    def _flow(self, finding: Finding, witness: tuple[Step, ...]) -> list[dict[str, Any]]:
        steps = [
            {
                "location": self._location(step.at or finding.span, step_text(step)),
                "importance": "essential" if step.remark else "important",
            }
            for index, step in enumerate(witness)
            if len(witness) < _MOST_STEPS or step.remark or min(index, len(witness) - index) < _MOST_STEPS // 3
        ]
        return [*steps, {"location": self._location(finding.span, finding.message), "importance": "essential"}]

    def _fix(self, fix: Fix) -> dict[str, Any]:
        changes = [
            {
                "artifactLocation": self._artifact(next(at for at, _ in fix.edits if at.path == path)),
                "replacements": [
                    {"deletedRegion": _region(at), "insertedContent": {"text": text}}
                    for at, text in fix.edits
                    if at.path == path
                ],
            }
            for path in dict.fromkeys(at.path for at, _ in fix.edits)
        ]
        return {"description": _message(fix.title), "artifactChanges": changes}

    def _location(self, span: Span, message: str | None = None) -> dict[str, Any]:
        physical = {"physicalLocation": {"artifactLocation": self._artifact(span), "region": _region(span)}}
        return physical if message is None else {**physical, "message": _message(message)}

    def _artifact(self, span: Span) -> dict[str, str]:
        path = self._paths.of(span.path)
        return {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}


def _region(span: Span) -> dict[str, int]:
    place = Place(span, "")
    return {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
