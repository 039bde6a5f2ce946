"""What can be reached, and why the rest cannot."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.prover.results import Proof, Verdict
from storylint.model.scenario import Ending, Node
from storylint.output.json import step_data
from storylint.output.section import Findings, Section
from storylint.output.table import table

_DOUBTS = {
    "budget": "too many ways to play",
    "not understood": "depends on something that storylint does not understand",
    "external": "depends on something outside this file",
    "draft": "depends on what is still to be written",
}


def _rows(story: ScenarioAnalysis) -> Iterator[tuple[str, str, str | None, Proof]]:
    for place, proof in story.proofs.places():
        yield "endings" if isinstance(place, Ending) else "nodes", place.id, None, proof
        if isinstance(place, Node):
            for option in place.options:
                yield "options", place.id, option.id, story.proofs.option(place, option)


def _data(story: ScenarioAnalysis, _: Findings) -> dict[str, Any]:
    shared = cache(step_data)  # Witnesses repeat each other's steps, in a long story by the million.
    verdicts = []
    for _kind, node, option, proof in _rows(story):
        witness = proof.witness
        verdicts.append(
            {
                "node": node,
                "option": option,
                "verdict": proof.verdict.value,
                "witness": None if witness is None else list(map(shared, witness)),
                "reason": _DOUBTS[proof.doubt] if proof.doubt else proof.reason,
                "free_text": proof.free_text,
            }
        )
    return {"verdicts": verdicts}


def _text(story: ScenarioAnalysis, _: Findings) -> Iterator[str]:
    rows = list(_rows(story))
    counts = Counter((kind, proof.verdict) for kind, _node, _option, proof in rows)
    kinds = ("nodes", "options", "endings")
    yield from table([("", *Verdict), *((kind, *(counts[kind, verdict] for verdict in Verdict)) for kind in kinds)])
    lines = []
    for _kind, node, option, proof in rows:
        is_behind = option is not None and story.proofs.place(node).verdict is proof.verdict
        if proof.verdict is not Verdict.REACHABLE and not is_behind:
            why = _DOUBTS[proof.doubt] if proof.doubt else proof.reason or "no open way leads there"
            lines.append((proof.verdict, f"{node}/{option}" if option else node, why + story.structure.caveats(proof)))
    if lines:
        yield ""
        yield from table(lines)


SECTION = Section("verdicts", "What can be reached", 20, ScenarioAnalysis, _data, _text)
