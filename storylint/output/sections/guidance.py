"""The PACING GUIDANCE block, for a writing tool to put before its prompt for editing the latest chapter."""

from collections.abc import Iterator
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.output.section import Findings, Section

_MOST_THREADS = 10


def _on_threads(story: ManuscriptAnalysis) -> Iterator[str]:
    if overdue := story.brief.overdue_at(max(story.axes.chapters, default=0)):
        yield f"- [overdue_threads count={len(overdue)}] Pay off an overdue thread, or bring its payoff nearer."
        yield from (f"  Context: {each.text}" for each in overdue[:_MOST_THREADS])


def _text(story: ManuscriptAnalysis, _: Findings) -> list[str]:
    return story.axes.guidance(_on_threads(story))


def _data(story: ManuscriptAnalysis, findings: Findings) -> dict[str, Any]:
    return {"guidance": "\n".join(_text(story, findings))}


SECTION = Section("guidance", "Guidance", 61, ManuscriptAnalysis, _data, _text, bare=True)
