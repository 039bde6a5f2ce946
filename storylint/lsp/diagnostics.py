"""Findings as the editor shows them."""

from lsprotocol import types

from storylint.lsp.buffers import Positions
from storylint.lsp.notices import ADVICE
from storylint.model.finding import Finding
from storylint.model.severity import Severity
from storylint.output.phrases import headline, playthrough
from storylint.output.safe import printable
from storylint.source.text import Span
from storylint.translation.message import tr
from storylint.translation.phrases import labelled

_MOST_RELATED = 100
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.NOTE: types.DiagnosticSeverity.Information,
}


def location(span: Span, positions: Positions) -> types.Location:
    """An open file goes by the URI that the editor gave it, since editors differ in how they spell one."""
    buffer = positions.buffer_of(span.source)
    return types.Location(buffer.uri if buffer else span.path.as_uri(), positions.range(span))


def diagnostic(finding: Finding, positions: Positions, with_related: bool = False) -> types.Diagnostic:
    lines = [headline(finding)]
    if finding.witness is not None:
        lines.append(labelled(tr("how"), playthrough(finding.witness)))
    if finding.help:
        lines.append(labelled(tr("help"), finding.help))
    related = [
        types.DiagnosticRelatedInformation(location(place.span, positions), printable(place.message))
        for place in finding.related[: _MOST_RELATED if with_related else 0]
    ]
    return types.Diagnostic(
        positions.range(finding.span),
        "\n".join(map(printable, lines)),
        types.DiagnosticSeverity.Hint if finding.rule == ADVICE else _SEVERITIES[finding.severity],
        code=finding.rule,
        source="storylint",
        related_information=related or None,
    )
