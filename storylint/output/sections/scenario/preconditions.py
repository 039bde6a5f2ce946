"""What is needed where, and where it comes from."""

from collections.abc import Iterator
from itertools import islice

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.structure.usage import Read, Write
from storylint.model.logic import HERE, Add, Assign, Cancel, Move
from storylint.output.section import Data
from storylint.output.sections.lists import names
from storylint.output.sections.scenario.common import section, where
from storylint.output.sections.scenario.variables import duration, identity, label, read_data, site_data, sites

_TRUTHS = {
    "item": ("without {}", "holding {}"),
    "event": ("before {}", "after {}"),
    "flag": ("{} not set", "{} set"),
    "location_flag": ("{} not set", "{} set"),
}
_MOST_SOURCES = 50


def _measure(story: ScenarioAnalysis) -> list[Data]:
    usage, needs = story.structure.usage, []
    for variable, reads in usage.reads.items():
        by_test: dict[tuple[str, object], list[Data]] = {}
        for read in reads:
            use = read_data(read)
            by_test.setdefault((use.pop("operator"), use.pop("value")), []).append(use | _outlook(story, read))
        for (operator, value), uses in sorted(by_test.items(), key=lambda entry: _order(*entry[0])):
            sources = (write.site for write in usage.writes_of(variable) if _helps(write, operator, value))
            needs.append(
                {
                    **identity(variable),
                    "operator": operator,
                    "value": value,
                    "start": usage.starting.get(variable, variable.default),
                    "required_for": uses,
                    "obtained_at": [site_data(site) for site in islice(sources, _MOST_SOURCES)],
                }
            )
    return needs


def _order(operator: str, value: object) -> tuple[str, float]:
    return operator, value if isinstance(value, int | float) else 0


def _outlook(story: ScenarioAnalysis, read: Read) -> Data:
    """The verdict on what the test guards."""
    part = read.site.option or read.site.node
    proof = story.design.proof(part) if part else None
    return {"verdict": proof and proof.verdict.value, "reason": proof and proof.reason}


def _helps(write: Write, operator: str, value: object) -> bool:
    effect = write.effect
    if isinstance(effect, Add):
        return operator[0] not in "<>" or (effect.amount > 0) == (operator[0] == ">")
    if operator[0] in "<>":
        return True
    if isinstance(value, bool):
        return write.makes_true == value and (value or isinstance(effect, Assign | Cancel))
    given = effect.location if isinstance(effect, Move) else effect.value if isinstance(effect, Assign) else None
    return given is HERE or value == "current" or (given == value) == (operator == "==")


def _tell(needs: list[Data]) -> Iterator[str]:
    for need in needs:
        yield _wording(need)
        yield f"  asked for by: {names(map(_use, need['required_for']), 6)}"
        if need["kind"] in _TRUTHS and need["start"] != need["value"] and not need["obtained_at"]:
            yield "  comes from: nowhere in this file"
        elif need["operator"] == "==" and need["start"] != need["value"] and need["obtained_at"]:
            yield f"  comes from: {sites(need['obtained_at'])}"
        for use in need["required_for"]:
            if use["reason"] and f"`{need['name']}`" in use["reason"]:
                yield f"  {where(use)}: {use['reason']}"


def _wording(need: Data) -> str:
    if need["kind"] in _TRUTHS:
        return _TRUTHS[need["kind"]][need["value"]].format(label(need))
    if need["kind"] == "clock":
        return f"clock {need['operator']} {duration(need['value'])}"
    if need["kind"] in ("npc", "location"):
        return f"{need['name'] or 'the player'} {'at' if need['operator'] == '==' else 'not at'} {need['value']}"
    start = "" if need["start"] is None else f" (starts at {need['start']})"
    return f"{label(need)} {need['operator']} {need['value']}{start}"


def _use(use: Data) -> str:
    return where(use) + (f" [{use['verdict']}]" if use["verdict"] in ("impossible", "undecided") else "")


SECTION = section("preconditions", "Precondition map", 290, _measure, _tell)
