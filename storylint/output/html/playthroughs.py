"""What the map's script is told: each place's words and options, and the playthroughs that it can light."""

import re
from collections.abc import Sequence
from typing import Any

from storylint.formats.kleene.arrival import route_to
from storylint.model.fault import Step
from storylint.model.finding import Finding
from storylint.model.scenario import Ending, Node, Option
from storylint.output.html.atlas import Atlas, Spot
from storylint.output.html.markup import clipped
from storylint.output.phrases import headline
from storylint.output.safe import printable

_MOST_STEPS = 60_000
"""In all playthroughs together, which in a long story would otherwise grow with its square."""
_LONGEST_TEXT = 200
_RULED = re.compile(r"([^\w\s])\1{4,}")
"""A line drawn with characters."""


class Playthroughs:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._story = atlas.story
        self._numbers: dict[tuple[Step, str | None], int] = {}
        self._steps: list[dict[str, Any]] = []
        self._spent = 0

    def data(self, findings: Sequence[Finding]) -> dict[str, Any]:
        """Errors and warnings have the first claim on the playthroughs that fit, then endings, then other places."""
        spots = self._atlas.spots
        found = {each.fingerprint: self._finding(each, at) for each in findings if (at := self._at(each)) is not None}
        wanted = dict.fromkeys(
            (
                *(at for each in findings if each.severity != "note" and (at := self._at(each)) is not None),
                *(number for number, spot in enumerate(spots) if isinstance(spot.place, Ending)),
                *range(len(spots)),
            )
        )
        described = {number: self._spot(spots[number]) for number in wanted}
        return {"spots": [described[number] for number in range(len(spots))], "findings": found, "steps": self._steps}

    def _at(self, finding: Finding) -> int | None:
        return self._atlas.holding(finding.span)

    def _finding(self, finding: Finding, at: int) -> dict[str, Any]:
        witness = finding.witness
        return {
            "spot": at,
            "message": printable(headline(finding)),
            "help": finding.help and printable(finding.help),
            "route": None if witness is None else self._route(witness, self._atlas.spots[at].name),
            "related": sorted(
                {spot for each in finding.related if (spot := self._atlas.holding(each.span)) is not None}
            ),
        }

    def _spot(self, spot: Spot) -> dict[str, Any]:
        data: dict[str, Any] = {"title": _short(spot.title), "remarks": _short(spot.remarks), "route": None}
        if (place := spot.place) is None:
            return {**data, "why": "No node or ending has this name."}
        proof = self._story.design.proof(place)
        name = "" if spot.title == spot.name else f"{_short(spot.name)}, "
        data |= {"where": f"{name}line {place.span.line}", "text": _short(_RULED.sub(" ", place.narrative))}
        if proof.verdict == "impossible":
            why = proof.reason or "no open way leads there"
            data["why"] = printable(f"No player gets here: {why}{proof.caveats}.")
        elif proof.verdict == "undecided":
            data["why"] = "Whether a player can get here is undecided."
        elif self._spent < _MOST_STEPS and (witness := proof.witness) is not None:
            data["route"] = self._route(witness, spot.name)
        else:
            data["why"] = "A player can get here. The page has no room for how; `--format json` tells."
        if isinstance(place, Node):
            data["options"] = [self._option(option) for option in place.options]
        return data

    def _option(self, option: Option) -> dict[str, Any]:
        proof = self._story.design.proof(option)
        if proof.verdict != "reachable":
            remark = ": ".join(filter(None, (proof.verdict.value, proof.reason)))
        else:
            remark = "on a condition" if self._story.design.linked.is_conditional(option) else ""
        targets = dict.fromkeys(self._atlas.numbers[link.target] for link in option.links)
        return {"text": _words(option), "remark": printable(remark), "to": list(targets)}

    def _route(self, witness: Sequence[Step], goal: str) -> list[int]:
        self._spent += len(witness)
        arrivals = [*(step.node for step in witness[1:]), goal]
        return [self._step(step, arrival) for step, arrival in zip(witness, arrivals, strict=False)]

    def _step(self, step: Step, arrival: str) -> int:
        if (step, arrival) not in self._numbers:
            self._numbers[step, arrival] = len(self._steps)
            options = [each for each in self._story.scenario.nodes[step.node].options if each.id == step.option]
            option = next((each for each in options if each.span == step.at), options[0])
            self._steps.append(
                {
                    "text": _words(option) + (f" ({step.outcome})" if step.outcome else ""),
                    "remark": step.remark,
                    "through": [self._atlas.numbers[name] for name in self._passed(step, option, arrival)],
                }
            )
        return self._numbers[step, arrival]

    def _passed(self, step: Step, option: Option, arrival: str) -> list[str]:
        """Where the choice is made, where it leads, and where shut gates send the player on to."""
        link = next((link for link in option.links if link.outcome in (None, step.outcome)), None)
        route = route_to(self._story.scenario, link.target).places if link else ()
        return [step.node, *route[: route.index(arrival) + 1 if arrival in route else 1]]


def _words(option: Option) -> str:
    return "(goes on)" if option.automatic else _short(option.text or option.id)


def _short(text: str) -> str:
    return printable(clipped(text, _LONGEST_TEXT))
