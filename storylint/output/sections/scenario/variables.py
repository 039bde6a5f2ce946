"""How the sections describe a variable: where it is changed, where it is tested, and whether the two meet."""

from collections.abc import Iterable, Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.structure.usage import Change, Read, Site, is_improvised
from storylint.model.logic import HERE, Add, Assign, Cancel, Datum, Here, Kind, Move, Schedule, Variable
from storylint.output.section import Data
from storylint.output.sections.lists import names
from storylint.output.sections.scenario.common import where

_OPPOSITES = {"==": "!=", "!=": "==", ">=": "<", "<=": ">"}
_MOST_SITES = 4


def variables_data(story: ScenarioAnalysis, *kinds: Kind) -> list[Data]:
    usage = story.structure.usage
    variables = usage.variables(*kinds)
    namesakes: dict[tuple[Kind, str], list[Variable]] = {}
    for variable in variables:
        namesakes.setdefault((variable.kind, variable.name), []).append(variable)
    return [
        {
            **identity(variable),
            "start": usage.starting.get(variable, variable.default),
            "status": _status(story, variable, namesakes[variable.kind, variable.name]),
            "changes": [change_data(effect, site) for effect, site in usage.writes_of(variable)],
            "tests": [read_data(read) for read in usage.reads_of(variable)],
        }
        for variable in variables
    ]


def identity(variable: Variable) -> Data:
    place = {} if variable.place is None else {"place": _plain(variable.place)}
    return {"kind": variable.kind.name.lower(), "name": variable.name, **place}


def label(variable: Data) -> str:
    return f"{variable['place']}.{variable['name']}" if "place" in variable else variable["name"] or variable["kind"]


def site_data(site: Site) -> Data:
    extra = {"event": site.event, "location": site.location and site.location.id}
    return {
        "node": site.node and site.node.id,
        "option": site.option and site.option.id,
        **{key: value for key, value in extra.items() if value is not None},
    }


def change_data(effect: Change, site: Site) -> Data:
    value: Datum
    match effect:
        case Add():
            action, value = "add", effect.amount
        case Assign():
            action, value = "set", _plain(effect.value)
        case Move():
            action, value = "set", effect.location
        case Schedule():
            action, value = "schedule", effect.delay
        case _:
            action, value = "cancel" if isinstance(effect, Cancel) else "trigger", None
    return {**site_data(site), "line": effect.span.line, "action": action, "value": value}


def read_data(read: Read) -> Data:
    test = read.test
    operator, value = test.operator if read.wanted else _OPPOSITES[test.operator], _plain(test.value)
    if isinstance(test.variable.default, bool):
        operator, value = "==", read.needs_true
    return {**site_data(read.site), "line": test.span.line, "operator": operator, "value": value}


def sites(uses: Iterable[Data]) -> str:
    return names(map(where, uses), _MOST_SITES)


def switch_lines(variables: list[Data], on: str, off: str, never_on: str) -> Iterator[str]:
    """For what is true or false. The three words say that it turns true, turns false, and never turns true."""
    remarks = {"never_set": never_on, "never_checked": "never tested", "unused": "unused", "external": "from outside"}
    for each in variables:
        uses = {
            on: [change for change in each["changes"] if change["value"] is True],
            off: [change for change in each["changes"] if change["value"] is False],
            "tested": each["tests"],
        }
        parts = [f"{on} from the start"] * (each["start"] is True)
        parts += [f"{verb} at {sites(found)}" for verb, found in uses.items() if found]
        remark = f" [{remarks[each['status']]}]" if each["status"] in remarks else ""
        yield f"{label(each)}{remark}" + (f": {'; '.join(parts)}" if parts else "")


def duration(seconds: float) -> str:
    unit, size = next(
        ((unit, size) for unit, size in (("d", 86_400), ("h", 3_600), ("min", 60)) if seconds and not seconds % size),
        ("s", 1),
    )
    return f"{seconds // size if size > 1 else seconds:,} {unit}"


def _plain(value: Datum | Here) -> Datum:
    return "current" if value is HERE else value


def _status(story: ScenarioAnalysis, variable: Variable, namesakes: list[Variable]) -> str:
    usage = story.structure.usage
    # What is written for wherever the player is may be read for a named place, and the other way round.
    here = variable._replace(place=HERE)
    aliases = namesakes if variable.place is HERE else [variable, here]
    writes = [write for each in aliases for write in usage.writes_of(each)]
    is_read = variable.name in usage.maybe_read or any(map(usage.reads_of, aliases))
    if not is_read:
        return "never_checked" if writes else "unused"
    if isinstance(variable.default, bool):
        is_supplied = any(write.makes_true for write in writes) or any(map(usage.starting.get, aliases))
        is_needed = any(read.needs_true for read in usage.reads_of(variable))
    else:
        is_supplied, is_needed = bool(writes) or any(each in usage.starting for each in aliases), True
    if is_supplied or not is_needed or variable.name in usage.maybe_written:
        return "ok"
    return "external" if is_improvised(variable) or variable in story.scenario.provided else "never_set"
