"""The decision grid: what the player means, against how the world answers. docs/scenario-report.md has the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal, NamedTuple

from storylint.formats.kleene.design.intent import Intent, intent_of_words
from storylint.formats.kleene.design.playable import NodeOption, PlayableGraph, distances
from storylint.formats.kleene.structure.usage import needs_improvisation
from storylint.model.logic import ALIVE, Assign, Effect
from storylint.model.scenario import Option

ROWS: dict[Intent, tuple[str, str, str]] = {
    "chooses": ("triumph", "commitment", "rebuff"),
    "unknown": ("discovery", "limbo", "constraint"),
    "avoids": ("escape", "deferral", "fate"),
}
RESPONSES = ("permits", "indeterminate", "blocks")
CORNERS = ("triumph", "rebuff", "escape", "fate")
_CELLS = tuple(cell for row in ROWS.values() for cell in row)
_MIDDLE_CELLS_FOR_SILVER = 2
_ADVICE = {
    "triumph": "let a decisive action secure a victory",
    "commitment": "add an action whose result comes later",
    "rebuff": "put a precondition on an action, or let one fail",
    "discovery": "give an option that improvises a `discovery` outcome",
    "constraint": "give an option that improvises a `constraint` outcome",
    "escape": "let a retreat end the story with the character alive",
    "deferral": "add a retreat that only puts the matter off",
    "fate": "let a retreat end in death",
    "death path": "let the player reach an ending of the type `death`",
    "victory path": "let the player reach an ending of the type `victory` or `transcendence`",
}

Status = Literal["scripted", "improvised", "missing"]
Tier = Literal["none", "bronze", "silver", "gold"]


class Result(Flag):
    SUCCESS = auto()
    UNCHANGED = auto()
    DEATH = auto()
    UNTYPED = auto()


_RESULTS: dict[str | None, Result] = {
    "victory": Result.SUCCESS,
    "transcendence": Result.SUCCESS,
    "unchanged": Result.UNCHANGED,
    "death": Result.DEATH,
}


class Evidence(NamedTuple):
    choice: NodeOption
    reason: str
    estimated: bool = False
    """The option has no `cell`, so its intent is a guess."""
    scripted: bool = True
    """False for what only free text brings about."""


@dataclass(frozen=True)
class Grid:
    evidence: dict[str, list[Evidence]]
    """For each of the nine cells, what is declared before what is estimated."""
    results: Result
    """How the story can end."""

    def status(self, cell: str) -> Status:
        if any(each.scripted for each in self.evidence[cell]):
            return "scripted"
        return "improvised" if self.evidence[cell] or cell == "limbo" else "missing"

    def is_estimated(self, cell: str) -> bool:
        return bool(self.evidence[cell]) and all(each.estimated for each in self.evidence[cell])

    @property
    def missing(self) -> list[str]:
        return [cell for cell in _CELLS if self.status(cell) == "missing"]

    @property
    def missing_corners(self) -> list[str]:
        return [cell for cell in CORNERS if self.status(cell) == "missing"]

    @staticmethod
    def advice(lack: str) -> str:
        """How to supply a missing cell or path."""
        return _ADVICE[lack]

    @property
    def middle_cells(self) -> list[str]:
        return [cell for cell in _CELLS if cell not in CORNERS and self.status(cell) == "scripted"]

    @property
    def lacks_for_bronze(self) -> list[str]:
        paths = {"death path": Result.DEATH, "victory path": Result.SUCCESS}
        return self.missing_corners + [name for name, result in paths.items() if result not in self.results]

    @property
    def tier(self) -> Tier | None:
        """None when endings of no known type could be what Bronze lacks."""
        if self.lacks_for_bronze:
            return None if Result.UNTYPED in self.results else "none"
        if not self.missing:
            return "gold"
        return "silver" if len(self.middle_cells) >= _MIDDLE_CELLS_FOR_SILVER else "bronze"


def measure_grid(flow: PlayableGraph) -> Grid:
    ahead = _results_ahead(flow)
    evidence: dict[str, list[Evidence]] = {cell: [] for cell in _CELLS}
    for node in flow.nodes.values():
        for option in node.options:
            if not option.automatic:
                for cell, each in _cells(flow, ahead, NodeOption(node, option)):
                    evidence[cell].append(each)
    results = Result(0)
    for start in flow.starts:
        results |= ahead[start]
    return Grid({cell: sorted(found, key=lambda each: each.estimated) for cell, found in evidence.items()}, results)


def exit_reason(effects: tuple[Effect, ...]) -> Literal["death", "departure"] | None:
    return next((each.reason for each in effects if isinstance(each, Assign) and each.variable == ALIVE), None)


def _is_fatal(flow: PlayableGraph, option: Option) -> bool:
    """It kills, and no ending of its own says how that counts."""
    return exit_reason(option.effects) == "death" and not any(
        link.target in flow.endings and flow.endings[link.target].type in _RESULTS for link in option.links
    )


def _results_ahead(flow: PlayableGraph) -> dict[str, Result]:
    """The ways in which the story can still end from each place."""
    sources: dict[Result, list[str]] = {result: [] for result in Result}
    for name, ending in flow.endings.items():
        sources[_RESULTS.get(ending.type, Result.UNTYPED)].append(name)
    backward: dict[str, list[str]] = {}
    for node, option in flow.choices:
        if _is_fatal(flow, option):
            sources[Result.DEATH].append(node.id)
        else:
            for landing in _landings(flow, option):
                backward.setdefault(landing, []).append(node.id)
    ahead = dict.fromkeys(flow.onward, Result(0))
    for result, places in sources.items():
        for place in distances(backward, places):
            ahead[place] |= result
    return ahead


def _landings(flow: PlayableGraph, option: Option) -> list[str]:
    return [landing for link in option.links for landing in flow.landings(link.target)]


def _cells(flow: PlayableGraph, ahead: dict[str, Result], choice: NodeOption) -> Iterator[tuple[str, Evidence]]:
    option = choice.option
    is_usable = not flow.is_shut(option)
    tag = option.cell
    if tag in _CELLS:
        if is_usable:
            yield str(tag), Evidence(choice, "is tagged so")
        return
    if option.improvisation:
        if is_usable:
            yield from _improvised_cells(flow, choice)
        return
    landings = _landings(flow, option) if is_usable else []
    settled = _settled(flow, ahead, choice, landings) if is_usable else None
    estimated = tag not in ROWS
    guess = intent_of_words(option.text) or ("avoids" if settled is Result.UNCHANGED else "chooses")
    intent = guess if estimated else str(tag)
    if flow.is_conditional(option) or any(flow.is_gated(link.target) for link in option.links):
        if intent == "chooses" or (intent == "unknown" and not estimated):
            cell = "rebuff" if intent == "chooses" else "constraint"
            yield cell, Evidence(choice, "is barred while a condition fails", estimated)
        if is_usable and needs_improvisation(option):
            yield "discovery", Evidence(choice, "opens after improvising", scripted=False)
    if (settled or landings) and (answer := _answer(intent, settled, landings == [choice.node.id])):
        yield answer[0], Evidence(choice, answer[1], estimated)


def _settled(flow: PlayableGraph, ahead: dict[str, Result], choice: NodeOption, landings: list[str]) -> Result | None:
    """The one result that is left after the choice, if it is this choice that leaves no other."""
    if _is_fatal(flow, choice.option):
        return Result.DEATH
    after = Result(0)
    for landing in landings:
        after |= ahead[landing]
    decides = after != ahead[choice.node.id] or all(landing in flow.endings for landing in landings)
    return after if len(after) == 1 and decides else None


def _answer(intent: str, settled: Result | None, stays: bool) -> tuple[str, str] | None:
    if settled is Result.DEATH:
        return {"chooses": "rebuff", "unknown": "constraint", "avoids": "fate"}[intent], "can only end in death"
    if intent == "unknown":
        return ("limbo", "stays at the node") if stays else ("discovery", "leads on")
    if settled is None:
        return "commitment" if intent == "chooses" else "deferral", "leaves the result open"
    if intent == "avoids":
        return "escape", "ends the story alive"
    if settled is Result.UNTYPED:
        return None
    return ("triumph", "secures a successful ending") if settled is Result.SUCCESS else ("rebuff", "changes nothing")


def _improvised_cells(flow: PlayableGraph, choice: NodeOption) -> Iterator[tuple[str, Evidence]]:
    outcomes = {link.outcome: link.target for link in choice.option.links if flow.landings(link.target)}
    for outcome, target in outcomes.items():
        yield str(outcome), Evidence(choice, f"leads to `{target}`")
    if "limbo" not in outcomes:
        is_written = bool(choice.option.improvisation and choice.option.improvisation.has_fallback)
        yield "limbo", Evidence(choice, "stays at the node", scripted=is_written)
