"""Wording that the formats share."""

from collections.abc import Sequence
from itertools import groupby

from storylint.engine.report import Report
from storylint.model.fault import Step
from storylint.model.finding import Finding, Place
from storylint.model.severity import Severity
from storylint.model.wording import listed
from storylint.translation.language import translated
from storylint.translation.message import joined, term, tr, trn
from storylint.translation.phrases import aside, if_estimated

WHY_UNDECIDED = {
    "budget": "there are too many ways to play",
    "not understood": "it depends on something that storylint cannot follow",
    "external": "it depends on something outside the story",
    "draft": "it depends on what is still to be written",
}
_MOST_STEPS = 30


def location(place: Place) -> str:
    return f"{place.path}:{place.line}:{place.column}"


def headline(finding: Finding) -> str:
    is_unsaid = finding.estimated and "estimate" not in finding.message
    return with_where(if_estimated(finding.message, is_unsaid), finding)


def labelled_rule(finding: Finding) -> str:
    return f"{translated(term('severity', finding.severity.value))}[{finding.rule}]"


def with_where(text: str, place: Place) -> str:
    """The words to find come last, so that they are easy to copy."""
    if (passage := place.passage) is not None and f"`{passage}`" not in text:
        return tr("{text} (in `{passage}`)", text=text, passage=passage)
    return joined(" | ", (text, place.where)) if place.where else text


def step_text(step: Step) -> str:
    outcome = f" ({step.outcome})" if step.outcome else ""
    remarks = (step.entry and f"from the entry `{step.entry}`", step.chance and "by chance", step.remark)
    name = f"{step.node}/{step.option}" if step.node else step.option
    return name + outcome + "".join(f" [{remark}]" for remark in remarks if remark)


def playthrough(witness: Sequence[Step]) -> str:
    """Repeats are counted, and the middle of a very long one is left out, all but the steps that carry a remark."""
    if not witness:
        return "from the very start"
    runs = [(list(steps), text) for text, steps in groupby(witness, step_text)]
    shown: list[str] = []
    for index, (steps, text) in enumerate(runs):
        if len(runs) <= _MOST_STEPS or index < 8 or index >= len(runs) - 8 or steps[0].remark:
            shown.append(text if len(steps) == 1 else f"{text} x{len(steps)}")
        elif shown[-1] != "...":
            shown.append("...")
    return " > ".join(shown) + (f" ({len(witness):,} choices in all)" if "..." in shown else "")


def summary(report: Report) -> str:
    counts = [
        findings_in_words(count, severity) for severity in reversed(Severity) if (count := report.count(severity))
    ]
    nothing = (
        tr("nothing found in what could be checked") if report.unchecked or report.failures else tr("nothing found")
    )
    others = len({(entry.path, entry.reason) for entry in report.unchecked}) - report.left_out
    asides = (
        (report.suppressed, tr("{suppressed:,} suppressed", suppressed=report.suppressed)),
        (report.baselined, tr("{baselined:,} in the baseline", baselined=report.baselined)),
        (report.older, tr("{older:,} older", older=report.older)),
        (report.left_out, trn("{count:,} file left out", "{count:,} files left out", report.left_out)),
        (
            others,
            trn("{count:,} other thing not checked", "{count:,} other things not checked", others)
            if report.left_out
            else trn("{count:,} thing not checked", "{count:,} things not checked", others),
        ),
    )
    hidden = [text for count, text in asides if count]
    outcome = aside(listed(counts) or nothing, listed(hidden))
    return trn(
        "Checked {count:,} story: {outcome}.",
        "Checked {count:,} stories: {outcome}.",
        len(report.stories),
        outcome=outcome,
    )


def findings_in_words(count: int, severity: Severity) -> str:
    if severity is Severity.ERROR:
        return trn("{count:,} error", "{count:,} errors", count)
    return (
        trn("{count:,} warning", "{count:,} warnings", count)
        if severity is Severity.WARNING
        else trn("{count:,} note", "{count:,} notes", count)
    )
