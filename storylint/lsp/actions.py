"""What the editor can do about the findings at a place."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lsprotocol.types import CodeActionKind

from storylint.lsp.checker import Result
from storylint.lsp.suppress import suppressions
from storylint.model.fault import Edit, Fix
from storylint.model.finding import Finding
from storylint.source.text import Span

QUICK_FIX = CodeActionKind.QuickFix.value
FIX_ALL = f"{CodeActionKind.SourceFixAll.value}.storylint"


class Action(NamedTuple):
    kind: str
    fix: Fix
    finding: Finding | None = None
    is_preferred: bool = False


def actions(result: Result, at: Span, only: Iterable[str] | None) -> Iterator[Action]:
    """`only` names the kinds that are wanted, or kinds above them such as `source`."""
    wanted = [kind for kind in (QUICK_FIX, FIX_ALL) if not only or any(f"{kind}.".startswith(f"{o}.") for o in only)]
    if QUICK_FIX in wanted and result.story:
        findings = _findings_at(result, at)
        yield from (Action(QUICK_FIX, finding.fix, finding, True) for finding in findings if finding.fix)
        hiding = {fix: finding for finding in findings for fix in suppressions(finding, result.story)}
        yield from (Action(QUICK_FIX, fix, finding) for fix, finding in hiding.items())
    if FIX_ALL in wanted and (edits := _all_edits(result, at)):
        yield Action(FIX_ALL, Fix("Fix all that storylint can in this file", edits))


def _findings_at(result: Result, at: Span) -> list[Finding]:
    """Anywhere on a finding's line will do, unless the cursor is on another."""
    findings = result.findings.get(at.path, [])
    touched = [each for each in findings if each.span.start <= at.end and at.start <= each.span.end]
    return touched or [each for each in findings if each.line == at.line]


def _all_edits(result: Result, at: Span) -> tuple[Edit, ...]:
    """A fix that overlaps another is left for the next time."""
    edits: list[Edit] = []
    taken: set[int] = set()
    for fix in result.fixes:
        covered = {offset for span, _ in fix.edits for offset in range(span.start, max(span.end, span.start + 1))}
        if all(edit.at.path == at.path for edit in fix.edits) and not covered & taken:
            taken |= covered
            edits += dict.fromkeys(fix.edits)
    return tuple(edits)
