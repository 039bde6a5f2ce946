"""Where a player can be left with no way to finish."""

from collections.abc import Iterator
from typing import Any

from storylint.analysis.branching import BranchingAnalysis
from storylint.model.wording import quoted
from storylint.output.json import line_data, step_data
from storylint.output.phrases import playthrough
from storylint.output.section import Findings, Section


def _data(story: BranchingAnalysis, _: Findings) -> dict[str, Any]:
    locks = story.verdicts.soft_locks
    found = [
        {
            "node": lock.place.name,
            **line_data(lock.place.at),
            "witness": list(map(step_data, lock.witness)),
            "free_text": lock.finishing.free_text,
        }
        for lock in locks.found
    ]
    return {"soft_locks": {"verdict": locks.verdict, "found": found}}


def _text(story: BranchingAnalysis, _: Findings) -> Iterator[str]:
    locks = story.verdicts.soft_locks
    if locks.verdict == "none":
        yield "None: no series of choices leaves a player trapped."
    for lock in locks.found:
        yield " ".join(filter(None, (f"Trapped in `{lock.place.name}`", lock.state))) + lock.finishing.caveats
        yield f"  {playthrough(lock.witness)}"
    if locks.doubt:
        yield f"Undecided for {quoted(place.name for place in locks.unsettled)}." if locks.unsettled else "Undecided."


SECTION = Section("soft-locks", "Soft-locks", 21, BranchingAnalysis, _data, _text)
