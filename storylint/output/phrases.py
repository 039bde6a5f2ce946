"""Wording that the formats share."""

from collections.abc import Sequence
from itertools import groupby

from storylint.engine.report import Report
from storylint.model.fault import Severity, Step
from storylint.model.finding import Finding, Place
from storylint.model.wording import counted, listed

_MOST_STEPS = 30


def location(place: Place) -> str:
    return f"{place.path}:{place.line}:{place.column}"


def headline(finding: Finding) -> str:
    is_unsaid = finding.estimated and "estimate" not in finding.message
    return with_where(f"{finding.message} (estimated)" if is_unsaid else finding.message, finding)


def with_where(text: str, place: Place) -> str:
    """The words to find come last, so that they are easy to copy."""
    if (passage := place.passage) is not None and f"`{passage}`" not in text:
        return f"{text} (in `{passage}`)"
    return f"{text} | {place.where}" if place.where else text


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
    counts = [counted(count, severity) for severity in reversed(Severity) if (count := report.count(severity))]
    nothing = "nothing found in what could be checked" if report.unchecked or report.failures else "nothing found"
    others = len({(entry.path, entry.reason) for entry in report.unchecked}) - report.left_out
    asides = (
        (report.suppressed, f"{report.suppressed:,} suppressed"),
        (report.baselined, f"{report.baselined:,} in the baseline"),
        (report.older, f"{report.older:,} older"),
        (report.left_out, f"{counted(report.left_out, 'file')} left out"),
        (others, f"{counted(others, 'other thing' if report.left_out else 'thing')} not checked"),
    )
    hidden = [text for count, text in asides if count]
    stories = counted(len(report.stories), "story", "stories")
    return f"Checked {stories}: {listed(counts) or nothing}{f' ({listed(hidden)})' if hidden else ''}."
