"""Where a player can be left with no way to finish."""

from collections.abc import Iterator
from typing import Any

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.wording import quoted
from storylint.output.json import step_data
from storylint.output.phrases import playthrough
from storylint.output.section import Findings, Section


def _data(story: ScenarioAnalysis, _: Findings) -> dict[str, Any]:
    locks = story.proofs.soft_locks
    found = [
        {"node": trap.node.id, "witness": list(map(step_data, trap.witness)), "free_text": trap.finishing.free_text}
        for trap in locks.found
    ]
    return {"soft_locks": {"verdict": locks.verdict, "found": found}}


def _text(story: ScenarioAnalysis, _: Findings) -> Iterator[str]:
    locks = story.proofs.soft_locks
    if locks.verdict == "none":
        yield "None: no series of choices leaves a player trapped."
    for trap in locks.found:
        yield " ".join(filter(None, (f"Trapped in `{trap.node.id}`", trap.state))) + story.structure.caveats(
            trap.finishing
        )
        yield f"  {playthrough(trap.witness)}"
    if locks.unsettled:
        yield f"Undecided for {quoted(node.id for node in locks.unsettled)}."


SECTION = Section("soft-locks", "Soft-locks", 21, ScenarioAnalysis, _data, _text)
