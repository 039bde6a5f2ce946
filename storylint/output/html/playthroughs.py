"""What the map's script is told: each place's words and choices, and the playthroughs that it can light."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from storylint.branching.results import Proof
from storylint.branching.trails import Leg, Trails
from storylint.formats.overview import Exit, Overview, Spot
from storylint.model.fault import Step
from storylint.model.finding import Finding
from storylint.output.html.map_drawing import remarks_on
from storylint.output.html.markup import clipped
from storylint.output.phrases import WHY_UNDECIDED, headline
from storylint.output.safe import printable
from storylint.program.blocks import Choice, Place
from storylint.prover.results import Verdict
from storylint.source.text import Span

_MOST_STEPS = 60_000
"""In all playthroughs together, which in a long story would otherwise grow with its square."""
_LONGEST_TEXT = 200
_MOST_TARGETS = 12
_MOST_CAUSES = 3
_RULED = re.compile(r"([^\w\s])\1{4,}")
"""A line drawn with characters."""


class Playthroughs:
    def __init__(self, overview: Overview, findings: Sequence[Finding]) -> None:
        self._overview, self._findings = overview, findings
        self._verdicts = overview.verdicts
        self._numbers = {name: number for number, name in enumerate(overview.spots)}
        self._trails = Trails(self._verdicts.program)
        self._step_numbers: dict[tuple[Step, Leg | None, int | None], int] = {}
        self._steps: list[dict[str, Any]] = []
        self._spent = 0
        self._has_many_files = len({spot.extent.path for spot in overview.spots.values() if spot.extent}) > 1

    def data(self) -> dict[str, Any]:
        """Errors and warnings have the first claim on the playthroughs that fit, then endings, then other places."""
        spots = self._overview.spots
        homes = [(each, name) for each in self._findings if (name := self._overview.holding(each.span)) is not None]
        found = {each.fingerprint: self._finding(each, name) for each, name in homes}
        faulty = (name for each, name in homes if each.severity != "note")
        wanted = dict.fromkeys((*faulty, *(name for name, spot in spots.items() if spot.is_ending), *spots))
        described = {name: self._spot(spots[name]) for name in wanted}
        return {"spots": [described[name] for name in spots], "findings": found, "steps": self._steps}

    def _finding(self, finding: Finding, home: str) -> dict[str, Any]:
        related = (self._overview.holding(each.span) for each in finding.related)
        return {
            "spot": self._numbers[home],
            "message": printable(headline(finding)),
            "help": finding.help and printable(finding.help),
            "route": None if finding.witness is None else self._route(finding.witness, home),
            "related": sorted({self._numbers[name] for name in related if name is not None}),
        }

    def _spot(self, spot: Spot) -> dict[str, Any]:
        remarks = _short(remarks_on(spot, self._overview))
        data: dict[str, Any] = {"name": _short(spot.name), "title": _short(spot.title or spot.name), "remarks": remarks}
        if (place := spot.place) is None:
            return {**data, "why": "A link leads here, but nothing has this name."}
        proof = self._verdicts.of(place)
        data |= {"where": self._where(place.at), "text": _short(_RULED.sub(" ", spot.text[: 9 * _LONGEST_TEXT]))}
        if proof.verdict is Verdict.IMPOSSIBLE:
            data |= {"why": printable(self._why_not(place, proof)), "causes": self._causes(place)}
        elif proof.verdict is Verdict.UNDECIDED:
            data["why"] = f"Whether a player can get here is undecided: {WHY_UNDECIDED[proof.doubt or 'budget']}."
        elif self._spent < _MOST_STEPS and (witness := proof.witness) is not None:
            data["route"] = self._route(witness, spot.name)
        else:
            data["why"] = "A player can get here. The page has no room for how; `--format json` tells."
        return data | {"options": [self._exit(each, proof) for each in spot.exits]}

    def _where(self, at: Span | None) -> str | None:
        return at and printable(f"{at.path.name}, line {at.line}" if self._has_many_files else f"line {at.line}")

    def _why_not(self, place: Place, proof: Proof) -> str:
        if proof.reason:
            return f"No player gets here: it {proof.reason}{proof.caveats}."
        for goal in (self._obstacles[cause] for cause in proof.because if cause in self._obstacles):
            name = self._verdicts.words.choice(goal) if isinstance(goal, Choice) else f"`{goal.name}`"
            if reason := self._verdicts.of(goal).reason:
                return f"No player gets here: it lies behind {name}, which {reason}{proof.caveats}."
        if place.name in self._led_to:
            return f"No player gets here: every way to it is shut, or begins where no player comes{proof.caveats}."
        return "No player gets here: nothing leads to it."

    def _causes(self, place: Place) -> list[dict[str, str]]:
        """The findings that speak of it. One that only follows from another is listed among that one's places."""
        causes = self._findings_at.get(place.at, [])[:_MOST_CAUSES]
        return [{"finding": each.fingerprint, "message": printable(headline(each))} for each in causes]

    def _exit(self, exit: Exit, within: Proof) -> dict[str, Any]:
        proof, remarks = exit.proof, []
        if proof.verdict is Verdict.IMPOSSIBLE and proof.reason:
            remarks.append(f"impossible: {proof.reason}")
        else:
            remarks += [proof.verdict.value] if proof.verdict not in (Verdict.REACHABLE, within.verdict) else []
            remarks += [f"needs {exit.condition}"] if exit.condition else []
        is_vague = len(exit.targets) > _MOST_TARGETS
        remarks += [f"may lead to any of {len(exit.targets):,} places"] if is_vague else []
        targets = [] if is_vague else [self._numbers[name] for name in exit.targets]
        return {"text": _short(exit.text), "remark": printable("; ".join(remarks)), "to": targets}

    def _route(self, witness: Sequence[Step], goal: str) -> dict[str, list[int]]:
        """The places before the first choice, and the number of each step."""
        self._spent += len(witness)
        legs = self._trails.of(witness, goal)
        first = next(legs, None)
        opening = self._numbered(first.places if first else ())
        steps, last = [], opening[-1] if opening else self._numbers[goal]
        for step in witness:
            # A choice may be written outside any place, as in a menu that every page shows.
            key = step, next(legs, None), self._numbers.get(step.node, last)
            if key not in self._step_numbers:
                self._step_numbers[key] = len(self._steps)
                self._steps.append(self._step(*key))
            steps.append(self._step_numbers[key])
            last = self._steps[steps[-1]]["through"][-1]
        return {"opening": opening, "steps": steps}

    def _step(self, step: Step, leg: Leg | None, origin: int) -> dict[str, Any]:
        places, gates = self._overview.course(step, leg) if leg else ((), ())
        asides = [each for each in (step.outcome, step.chance and "by chance") if each]
        return {
            "text": _short(step.text or step.option) + "".join(f" ({each})" for each in asides),
            "remark": step.remark,
            "through": [origin, *self._numbered(places)],
            "gates": [
                (self._numbers[name], printable(f"Turned back at `{name}`, which needs {condition}."))
                for name, condition in gates
            ],
        }

    def _numbered(self, names: Sequence[str]) -> list[int]:
        return [self._numbers[name] for name in names if name in self._numbers]

    @cached_property
    def _led_to(self) -> set[str]:
        spots = self._overview.spots.values()
        by_choices = {target for spot in spots for each in spot.exits for target in each.targets}
        return by_choices | {link.target for spot in spots for link in spot.links}

    @cached_property
    def _obstacles(self) -> dict[str, Place | Choice]:
        """The first thing behind each obstacle, by the cause that it stands for."""
        goals: list[Place | Choice] = [*self._verdicts.places, *self._verdicts.choices]
        return {cause: goal for goal in goals if (cause := self._verdicts.of(goal).cause)}

    @cached_property
    def _findings_at(self) -> dict[Span | None, list[Finding]]:
        found: dict[Span | None, list[Finding]] = {}
        for finding in self._findings:
            for at in dict.fromkeys((finding.span, *(each.span for each in finding.related))):
                found.setdefault(at, []).append(finding)
        return found


def _short(text: str) -> str:
    return printable(clipped(text, _LONGEST_TEXT))
