"""The PACING GUIDANCE block, for a writing tool to put before its editing prompt."""

from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.output.section import Findings, Section


def _data(story: ManuscriptAnalysis, findings: Findings) -> dict[str, Any]:
    return {"guidance": "\n".join(story.axes.guidance())}


def _text(story: ManuscriptAnalysis, findings: Findings) -> list[str]:
    return story.axes.guidance()


SECTION = Section("guidance", "Guidance", 61, ManuscriptAnalysis, _data, _text, bare=True)
