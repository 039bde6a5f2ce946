"""Traces everything impossible back to the options and gates that shut it, and says why those are shut."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from storylint.formats.kleene.play.compiler import conditions_for
from storylint.formats.kleene.play.program import ALWAYS, Choice
from storylint.formats.kleene.prover.leeway import helps
from storylint.formats.kleene.prover.phrases import is_affirmed, is_bound
from storylint.formats.kleene.prover.prover import Prover
from storylint.formats.kleene.prover.readings import Readings
from storylint.formats.kleene.prover.reasons import Reason, Spot
from storylint.formats.kleene.prover.results import Proof, Verdict
from storylint.formats.kleene.structure.usage import Site, Usage
from storylint.model import causes
from storylint.model.logic import Compare, leaves
from storylint.source.problem import Related

_MOST_ROOTS = 3
"""Remembered for each place that lies behind several."""


class Blame:
    def __init__(self, readings: Readings, usage: Usage) -> None:
        self._readings = readings
        self._usage = usage
        self._prover = prover = readings.widest
        self._program = prover.program
        self._roots: dict[int, Proof] = {}
        self._reasons: dict[int, Reason] = {}
        self._behind: dict[int, list[int]] = {}
        prover.renew()
        prover.explore()
        self._find_shut_options()
        self._find_shut_places()
        self._trace_what_lies_behind()
        openable = [
            goal for goal in self._roots if goal not in self._reasons or not self._reasons[goal].is_contradiction
        ]
        self._free_text = self._opened_by_free_text(openable)
        late: dict[str, str | None] = {}
        for goal, root in self._roots.items():
            because = [*self._suppliers(goal), *root.because]
            # One deadline that keeps one thing from every player is one fault, however many options need the thing.
            if (reason := self._reasons.get(goal)) and reason.deadline:
                because += filter(None, [late.get(str(reason))])
                late.setdefault(str(reason), root.cause)
            self._roots[goal] = replace(root, because=tuple(because), rescheduled=self._rescheduled(goal))

    def proof(self, goal: int) -> Proof:
        free_text = goal in self._free_text
        if goal in self._roots:
            return replace(self._roots[goal], free_text=free_text)
        roots = [self._roots[root] for root in self._behind.get(goal, ())]
        because = (cause for root in roots for cause in (root.cause, *root.because) if cause)
        events = (event for root in roots for event in root.rescheduled)
        return Proof(
            Verdict.IMPOSSIBLE,
            because=tuple(dict.fromkeys(because)),
            free_text=free_text,
            rescheduled=tuple(dict.fromkeys(events)),
        )

    def _find_shut_options(self) -> None:
        program, readings = self._program, self._readings
        for (name, position), goal in program.options.items():
            place = program.numbers[name]
            if not readings.is_impossible(goal) or readings.is_impossible(place) or not program.places[place].is_node:
                continue
            option = readings.scenario.nodes[name].options[position]
            conditions = conditions_for(readings.scenario, option)
            reason = Spot(self._prover, place, is_gate=False).explain(conditions, partial(self._deadline, goal))
            gates = (each for each in conditions if each is not option.guard)
            related = tuple(Related(each.span, "the option moves to a location with this gate") for each in gates)
            self._reasons[goal] = reason
            self._roots[goal] = Proof(Verdict.IMPOSSIBLE, str(reason), cause=f"option:{goal}", related=related)

    def _find_shut_places(self) -> None:
        """The impossible places for which players are bound. Other rules may explain them too, hence `because`."""
        program, is_impossible = self._program, self._readings.is_impossible
        choices = (choice for place in program.places for choice in place.choices)
        firsts = [origin.place for origin in program.origins]
        targets = [each.target for each in choices if each.target and not is_impossible(each.goal)]
        for target in dict.fromkeys([*targets, *firsts]):
            sender = None
            for place in program.route(target):
                if is_impossible(place):
                    spot = Spot(self._prover, place, is_gate=True)
                    has_callers = (place == target and target in firsts) or spot.is_met(ALWAYS) is not False
                    if place not in self._roots:
                        cause = causes.unreached(program.places[place].name)
                        reason = self._why_not_entered(place, spot if has_callers else None, sender)
                        self._roots[place] = Proof(Verdict.IMPOSSIBLE, reason, (cause,), cause)
                    if not has_callers:
                        break
                sender = program.places[place].name

    def _why_not_entered(self, place: int, gate: Spot | None, sender: str | None) -> str:
        """`gate` is None if no player comes as far as that. `sender` is the node that redirects players here."""
        node = self._readings.scenario.nodes.get(self._program.places[place].name)
        if any(origin.place == place for origin in self._program.origins):
            return "is shut when play begins"
        if gate and node and node.gate and self._program.places[place].opens is not ALWAYS:
            self._reasons[place] = gate.explain([node.gate], partial(self._deadline, place))
            return str(self._reasons[place])
        if sender:
            return f"is for players whom `{sender}` turns away, and it turns away none"
        return "is reached only after the character has died or departed"

    def _trace_what_lies_behind(self) -> None:
        program, flow, is_impossible = self._program, self._prover.ground.flow, self._readings.is_impossible
        ways: dict[int, list[Choice]] = {}
        for place in program.places:
            for choice in place.choices:
                ways.setdefault(choice.goal, []).append(choice)
        queue = [(root, root) for root in self._roots]
        for goal, root in queue:
            if goal < len(program.places):
                onward = [choice.goal for choice in program.places[goal].choices]
                onward += program.route(goal)[1:2]
            else:
                onward = [place for choice in ways[goal] for place in flow.destinations(choice)]
            for each in onward:
                if is_impossible(each) and each not in self._roots:
                    roots = self._behind.setdefault(each, [])
                    if root not in roots and len(roots) < _MOST_ROOTS:
                        roots.append(root)
                        queue.append((each, root))

    def _opened_by_free_text(self, roots: list[int]) -> set[int]:
        if not roots:
            return set()
        prover = self._readings.free_text
        prover.settle(roots)
        opened = {root for root in roots if prover.verdict(root) is not False}
        behind = [goal for goal, own in self._behind.items() if opened.intersection(own)]
        prover.settle(behind)
        return opened.union(goal for goal in behind if prover.verdict(goal) is not False)

    def _deadline(self, goal: int) -> str | None:
        return next(_opening(goal, self._readings.without_each_event()), None)

    def _rescheduled(self, goal: int) -> tuple[str, ...]:
        return tuple(_opening(goal, self._readings.putting_off_each_event()))

    def _suppliers(self, goal: int) -> Iterator[str]:
        """The causes that may be why nothing meets the need that the goal lacks."""
        reason = self._reasons.get(goal)
        if reason is None or reason.is_contradiction or len(reason.needs) > 1:
            return
        for test, wanted in leaves(*reason.needs[0]):
            if not isinstance(test, Compare):
                continue
            sites = [write.site for write in self._usage.writes_of(test.variable) if helps(write.effect, test, wanted)]
            is_lacking = not sites if is_bound(test) else is_affirmed(test, wanted)
            if is_lacking:
                yield from (causes.never_true(test.variable), causes.misplaced(test.variable.name))
            sources = {source: site.node for site in sites if (source := self._goal_of(site)) is not None}
            if all(site.node for site in sites) and all(map(self._readings.is_impossible, sources)):
                for source, node in sources.items():
                    roots = [source] if source in self._roots else self._behind.get(source, [])
                    yield from filter(None, (self._roots[root].cause for root in roots if root != goal))
                    if node and not roots:
                        yield causes.unreached(node.id)

    def _goal_of(self, site: Site) -> int | None:
        if site.node is None or site.option is None:
            return self._program.numbers[site.node.id] if site.node else None
        position = next(position for position, option in enumerate(site.node.options) if option is site.option)
        return self._program.options[site.node.id, position]


def _opening(goal: int, provers: Iterable[tuple[str, Prover]]) -> Iterator[str]:
    for event, prover in provers:
        prover.settle([goal])
        if prover.verdict(goal):
            yield event
