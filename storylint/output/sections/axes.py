"""The five pacing axes."""

from collections.abc import Iterator
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.axes.axis import Axis
from storylint.output.section import Findings, Section
from storylint.output.table import table

_MOST_WEAKNESSES = 3
_BAR = 10


def _data(story: ManuscriptAnalysis, findings: Findings) -> dict[str, Any]:
    return {"pacing": story.axes.report()}


def _text(story: ManuscriptAnalysis, findings: Findings) -> Iterator[str]:
    axes = story.axes
    if not axes.chapters:
        return
    for axis, row in zip(axes.all, table(map(_cells, axes.all)), strict=True):
        yield row
        weaknesses = axis.weaknesses
        yield from (f"  {weakness.text}" for weakness in weaknesses[-_MOST_WEAKNESSES:])
        if len(weaknesses) > _MOST_WEAKNESSES:
            yield f"  and {len(weaknesses) - _MOST_WEAKNESSES:,} earlier"
        if axis.reason:
            yield f"  ({axis.reason})"
    if axes.overall_score is not None:
        yield from ("", f"Overall: {axes.overall_score:.2f}", f"Priority fix: {axes.priority_fix}")


def _cells(axis: Axis) -> tuple[str, ...]:
    if axis.score is None:
        return axis.name, "-", "not judged"
    remarks = ["estimated"] * axis.estimated + ["judged in part"] * bool(axis.reason)
    return axis.name, f"{axis.score:.2f}", ("#" * round(axis.score * _BAR)).ljust(_BAR, "."), ", ".join(remarks)


SECTION = Section("axes", "Pacing axes", 60, ManuscriptAnalysis, _data, _text)
