"""The list of findings, and of what could not be checked."""

from collections.abc import Container, Iterator, Sequence

from storylint.engine.report import NotChecked, Report, unchecked_lines
from storylint.model.finding import Finding, worst_first
from storylint.model.severity import Severity
from storylint.output.html.markup import Html, clipped, folded, sentence, tag
from storylint.output.phrases import findings_in_words, headline, location, playthrough, with_where
from storylint.source.text import Span
from storylint.translation.message import term, tr, trn

_SIGNS = {Severity.ERROR: "×", Severity.WARNING: "!", Severity.NOTE: "i"}
_MOST_OPEN = 3
_MOST_OF_A_RULE = 200
_MOST_RELATED = 30
_CONTEXT = 60


def badge(severity: Severity) -> Html:
    return tag(f"span.badge.{severity}", _SIGNS[severity], role="img", aria_label=term("severity", severity.value))


def finding_list(findings: Sequence[Finding], unchecked: list[NotChecked], on_map: Container[str]) -> Iterator[Html]:
    by_rule: dict[tuple[Severity, str], list[Finding]] = {}
    for finding in worst_first(findings):
        by_rule.setdefault((finding.severity, finding.rule), []).append(finding)
    if not findings:
        yield tag("p", tr("Nothing found in what could be checked.") if unchecked else tr("Nothing found."))
    for (severity, rule), alike in by_rule.items():
        is_open = severity is Severity.ERROR or (severity is Severity.WARNING and len(alike) <= _MOST_OPEN)
        left = len(alike) - _MOST_OF_A_RULE
        yield folded(
            (
                badge(severity),
                tag("strong", rule),
                tag("span.quiet", findings_in_words(len(alike), severity)),
                tag("span.quiet", tr("advice on craft")) if all(each.advice for each in alike) else None,
                tag("span.preview", sentence(headline(alike[0]))),
            ),
            (_finding(each, each.fingerprint in on_map) for each in alike[:_MOST_OF_A_RULE]),
            tag("p.quiet", sentence(tr("And {left:,} more; `storylint check --notes` lists them.", left=left)))
            if left > 0
            else None,
            is_open=is_open,
        )
    if unchecked:
        yield tag("h3", tr("Not checked"))
        yield tag("ul.plain", (tag("li", sentence(line)) for line in unchecked_lines(Report(unchecked=unchecked))))


def _finding(finding: Finding, is_on_map: bool) -> Html:
    related = [
        tag("li", sentence(with_where(each.message, each)), " ", tag("span.quiet", location(each)))
        for each in finding.related
    ]
    left = len(related) - _MOST_RELATED
    return tag(
        f"div.finding.{finding.severity}",
        tag("p.message", sentence(headline(finding))),
        _excerpt(finding.span),
        None if finding.witness is None else tag("p", tag("b", tr("How:")), " ", playthrough(finding.witness)),
        tag("p", tag("b", tr("Help:")), " ", sentence(finding.help)) if finding.help else None,
        folded(
            trn("{count:,} related place", "{count:,} related places", len(related)),
            tag(
                "ul.plain", related[:_MOST_RELATED], tag("li", tr("and {left:,} more", left=left)) if left > 0 else None
            ),
        )
        if related
        else None,
        tag(
            "p.quiet",
            location(finding),
            tag("button.jump", tr("Show on the map"), type="button", data_finding=finding.fingerprint)
            if is_on_map
            else None,
        ),
    )


def _excerpt(span: Span) -> Html | None:
    source, start, end = span.first_line()
    first, last = source.surroundings(span)
    # More is read than is shown, since a published page holds its text escaped.
    before = source.readable(max(first, start - 8 * _CONTEXT), start).lstrip()
    marked = source.readable(start, min(end, start + 32 * _CONTEXT))
    after = source.readable(end, min(last, end + 8 * _CONTEXT))
    if not (before + marked + after).strip(" \t-"):
        return None
    before = "…" * (len(before) > _CONTEXT) + before[-_CONTEXT:]
    after = after[:_CONTEXT] + "…" * (len(after) > _CONTEXT)
    return tag("blockquote", before, tag("mark", clipped(marked, 4 * _CONTEXT)), after)
