"""The endings by class, and the null cases: death, departure and being stopped short."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.design.grid import exit_reason
from storylint.model.wording import counted
from storylint.output.section import Data
from storylint.output.sections.lists import group, names
from storylint.output.sections.scenario.common import choice_data, path_figure, section, where
from storylint.output.table import table

_CLASSES: dict[str | None, str] = {
    "victory": "SOME_TRANSFORMED",
    "unchanged": "SOME_UNCHANGED",
    "death": "NONE_DEATH",
    "transcendence": "NONE_REMOVED",
}
_UNKNOWN = "UNKNOWN"


def _measure(story: ScenarioAnalysis) -> Data:
    design = story.design
    flow, paths = design.playable, design.path_count
    endings = [
        {
            "id": name,
            "type": ending.type,
            "class": _CLASSES.get(ending.type, _UNKNOWN),
            "verdict": design.proof(ending).verdict.value,
            "paths": paths.by_ending[name].paths if name in paths.by_ending else 0,
        }
        for name, ending in story.scenario.endings.items()
    ]

    def null_case(ending_type: str, reason: str) -> Data:
        return {
            "endings": [name for name, ending in flow.endings.items() if ending.type == ending_type],
            "options": [choice_data(each) for each in flow.choices if exit_reason(each.option.effects) == reason],
        }

    stops = [node.id for node in flow.nodes.values() if not node.options]
    stops += [trap.node.id for trap in story.proofs.soft_locks.found]
    return {
        "endings": endings,
        "paths_exact": paths.exact,
        "distribution": {
            name: sum(each["class"] == name for each in endings) for name in (*_CLASSES.values(), _UNKNOWN)
        },
        "null_cases": {
            "NONE_DEATH": null_case("death", "death"),
            "NONE_REMOVED": null_case("transcendence", "departure"),
            "NONE_BLOCKED": {"nodes": list(dict.fromkeys(stops)), "undecided": bool(story.proofs.soft_locks.doubt)},
        },
    }


def _tell(outcomes: Data) -> Iterator[str]:
    endings = outcomes["endings"]
    reachable = sum(each["verdict"] == "reachable" for each in endings)
    rows = [
        (each["id"], each["type"] or "no type", each["verdict"], _paths(each["paths"], outcomes["paths_exact"]))
        for each in endings
    ]
    yield from group(f"Endings ({reachable:,} of {len(endings):,} reachable)", table(rows))
    meanings = {name: str(ending_type) for ending_type, name in _CLASSES.items()}
    yield from group(
        "Outcome distribution",
        table(
            (f"{name} ({meanings.get(name, 'no known type')})", counted(count, "ending"))
            for name, count in outcomes["distribution"].items()
            if count or name != _UNKNOWN
        ),
    )
    cases = outcomes["null_cases"]
    blocked = cases["NONE_BLOCKED"]
    yield from group(
        "Null cases",
        table(
            [
                ("NONE_DEATH (dies)", _ways(cases["NONE_DEATH"])),
                ("NONE_REMOVED (departs)", _ways(cases["NONE_REMOVED"])),
                (
                    "NONE_BLOCKED (stuck)",
                    "undecided" if blocked["undecided"] and not blocked["nodes"] else names(blocked["nodes"]),
                ),
            ]
        ),
    )


def _paths(count: int, exact: bool) -> str:
    return f"{path_figure(count, exact)} path{'s' * (count != 1)}" if count else ""


def _ways(case: Data) -> str:
    return names(case["endings"] or map(where, case["options"]))


SECTION = section("outcomes", "Endings and null cases", 110, _measure, _tell)
