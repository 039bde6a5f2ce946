"""Findings as GitHub's workflow commands, and as a step summary."""

import re
from collections import Counter
from collections.abc import Iterator

from storylint.engine.report import Report, unchecked_lines
from storylint.model.finding import Finding, worst_first
from storylint.model.severity import Severity
from storylint.output.advice import held_back_lines
from storylint.output.phrases import headline, labelled_rule, location, playthrough, summary, with_where
from storylint.output.repository import RepositoryPaths
from storylint.output.safe import inert, printable
from storylint.translation.language import translated
from storylint.translation.message import term, tr
from storylint.translation.phrases import labelled, sentences

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_MOST_OF_A_KIND = 10
_LONGEST_MESSAGE = 4_000
_MOST_RELATED = 5
_SUMMARY_BYTES = 1024 * 1024 - 4096


def annotations(report: Report) -> Iterator[str]:
    """Worst first. What is past GitHub's cap of ten of each kind goes to the log as plain lines."""
    paths, shown = RepositoryPaths(), Counter[str]()
    for failure in report.failures[:1]:
        shown["error"] += 1
        yield f"::error title=storylint::{_data(printable(failure))}"
    rest = []
    for finding in worst_first(report):
        command = _COMMANDS[finding.severity]
        shown[command] += 1
        if shown[command] > _MOST_OF_A_KIND:
            rest.append(f"{location(finding)}: {labelled_rule(finding)} {translated(headline(finding))}")
            continue
        properties = {"file": paths.of(finding.span.path).as_posix(), "line": finding.line, "endLine": finding.end_line}
        if finding.line == finding.end_line:
            properties |= {"col": finding.column, "endColumn": finding.end_column}
        written = ",".join(
            f"{key}={_property(str(value))}" for key, value in {**properties, "title": finding.rule}.items()
        )
        message = "\n".join(map(printable, (headline(finding), *_details(finding))))
        yield f"::{command} {written}::{_data(message[:_LONGEST_MESSAGE])}"
    for line in (*rest, *unchecked_lines(report), summary(report), *held_back_lines(report)):
        yield inert(printable(line))


def step_summary(report: Report) -> str:
    """Markdown. GitHub refuses a summary over 1 MiB, so a longer list is cut and says so."""
    lines = ["## storylint", "", translated(sentences((summary(report), *held_back_lines(report)))), ""]
    lines += [f"- {_code(line)}" for line in (*report.failures, *unchecked_lines(report))][:100]
    if report.findings:
        lines += ["", translated(tr("| Severity | Rule | Place | Finding |")), "|---|---|---|---|"]
    size = len("\n".join(lines).encode())
    for index, finding in enumerate(worst_first(report)):
        told = "<br>".join(map(_code, (headline(finding), *_details(finding))))
        severity = translated(term("severity", finding.severity.value))
        row = f"| {severity} | {finding.rule} | {_code(location(finding))} | {told} |"
        size += len(row.encode()) + 1
        if size > _SUMMARY_BYTES:
            lines += [
                "",
                translated(
                    tr("{count:,} more do not fit here. The job's log lists them all.", count=len(report) - index)
                ),
            ]
            break
        lines.append(row)
    return "\n".join(lines) + "\n"


def _details(finding: Finding) -> Iterator[str]:
    for place in finding.related[:_MOST_RELATED]:
        yield with_where(
            tr("see {path}:{line}: {message}", path=place.path, line=place.line, message=place.message), place
        )
    if len(finding.related) > _MOST_RELATED:
        yield tr("and {count:,} more places", count=len(finding.related) - _MOST_RELATED)
    if finding.witness is not None:
        yield labelled(tr("how"), playthrough(finding.witness))
    if finding.help:
        yield labelled(tr("help"), finding.help)


def _code(text: str) -> str:
    """A code span is the one place where GitHub makes no link, mention or markup of what it holds."""
    plain = re.sub(r"\\(?=\|)", "\N{FULLWIDTH REVERSE SOLIDUS}", printable(text)[:_LONGEST_MESSAGE].replace("`", "'"))
    return "`" + plain.replace("|", "\\|") + "`"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A").replace("##[", "## [")


def _property(text: str) -> str:
    return printable(_data(text)).replace(":", "%3A").replace(",", "%2C")
