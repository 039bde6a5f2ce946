"""Turns the traps that were found into what a writer needs: how to get there, what is lacking, where it went wrong."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from storylint.formats.kleene.play.compiler import conditions_for
from storylint.formats.kleene.play.program import Choice, State
from storylint.formats.kleene.play.turns import begin, open_choices, replay
from storylint.formats.kleene.prover.phrases import Need, circumstance, is_affirmed, is_bound
from storylint.formats.kleene.prover.prover import Prover
from storylint.formats.kleene.prover.readings import Readings
from storylint.formats.kleene.prover.results import Doubt, Proof, SoftLocks, Trap, Verdict
from storylint.formats.kleene.prover.traps import Pit, TrapFinder
from storylint.formats.kleene.prover.witnesses import Playthrough, playthrough
from storylint.formats.kleene.structure.mentions import leads_nowhere
from storylint.model import causes
from storylint.model.fault import Step
from storylint.model.logic import Compare, Condition, Kind, leaves
from storylint.model.wording import listed

POINT_OF_NO_RETURN = "point of no return"
_MOST_CIRCUMSTANCES = 4


def find_soft_locks(readings: Readings, is_unfinished: bool, step_of: Callable[[Choice], Step]) -> SoftLocks:
    """`is_unfinished` says that parts still to be written may open whatever no player can use yet."""
    finder = TrapFinder(readings.plain)
    program, scenario = readings.plain.program, readings.scenario
    doubts: dict[Doubt, list[int]] = {"budget": finder.unsettled} if finder.unsettled else {}
    traps = []
    caught: set[int] = set()
    readings.widest.renew()
    for pit in finder.pits:
        case = _Case(readings, finder.safe, pit)
        if doubt := case.doubt(is_unfinished):
            doubts.setdefault(doubt, []).extend(pit.places)
        else:
            traps.append(case.trap(step_of))
        caught.update(pit.places)
    for doubt, prover in readings.wider:
        wider = TrapFinder(prover)
        if places := [*wider.unsettled, *(place for pit in wider.pits for place in pit.places if place not in caught)]:
            doubts.setdefault(doubt, []).extend(places)
            caught.update(places)
    gravest: tuple[Doubt, ...] = ("budget", "not understood", "external", "draft")
    chief = next((doubt for doubt in gravest if doubt in doubts), None)
    unsettled = (scenario.nodes[program.places[place].name] for place in sorted(set(doubts[chief]) if chief else ()))
    traps.sort(key=lambda trap: trap.node.span.start)
    return SoftLocks("found" if traps else "undecided" if chief else "none", tuple(traps), chief, tuple(unsettled))


class _Case:
    def __init__(self, readings: Readings, safe: frozenset[int], pit: Pit) -> None:
        self._readings = readings
        self._program = readings.plain.program
        self._safe = safe
        self._pit = pit
        self._choices = [choice for place in pit.places for choice in self._program.places[place].choices]
        self._shut = self._shut_ways()

    def doubt(self, is_unfinished: bool) -> Doubt | None:
        readings, start = self._readings, self._readings.scenario.start
        origins = self._program.origins[:1] if start else []
        if self._pit.visit.lineage()[0].state not in [s for origin in origins for s in begin(self._program, origin)]:
            return "external"
        for doubt, prover in readings.wider:
            if prover.can_finish(self._pit.visit.state) is not False:
                return doubt
        return "draft" if is_unfinished and any(map(readings.is_impossible, self._shut)) else None

    def trap(self, step_of: Callable[[Choice], Step]) -> Trap:
        pit, places, nodes = self._pit, self._program.places, self._readings.scenario.nodes
        way = playthrough(self._program, pit.visit, self._is_as_trapped)
        steps = list(map(step_of, way.choices))
        if (fatal := self._point_of_no_return(way.states)) is not None:
            steps[fatal] = replace(steps[fatal], remark=POINT_OF_NO_RETURN)
        last = way.states[-1]
        others = self._readings.putting_off_each_event()
        finishing = Proof(
            Verdict.IMPOSSIBLE,
            because=tuple(dict.fromkeys(self._causes(last))),
            free_text=self._readings.free_text.can_finish(last) is not False,
            rescheduled=tuple(event for event, prover in others if _goes_free(prover, way)),
        )
        return Trap(
            nodes[places[last.place].name],
            tuple(steps),
            finishing,
            others=tuple(nodes[places[place].name] for place in pit.places if place != last.place),
            has_options=bool(pit.usable),
            state=self._circumstances(last),
            shut=tuple({id(each.option): each.option for each in self._choices if each.goal in self._shut}.values()),
        )

    def _shut_ways(self) -> dict[int, tuple[str, list[Condition]]]:
        """The shut options and gates, by goal: their node and conditions. Those that lead out come first."""
        scenario, places, inside = self._readings.scenario, self._program.places, set(self._pit.places)
        found = {}
        for choice in sorted(self._choices, key=lambda each: each.target is None or each.target in inside):
            is_way_out = choice.target is not None and choice.target not in inside
            if choice.goal not in self._pit.usable and (is_way_out or not self._pit.usable):
                found[choice.goal] = places[choice.place].name, conditions_for(scenario, choice.option)
            elif (
                choice.target and is_way_out and (node := scenario.nodes.get(places[choice.target].name)) and node.gate
            ):
                found[choice.target] = node.id, [node.gate]
        return found

    def _is_as_trapped(self, state: State) -> bool:
        """Whether the state can stand for the one that was found: it is trapped, and lacks the same things."""
        if bool(open_choices(self._program, state)) != bool(self._pit.usable):
            return False
        if not self._pit.usable and not self._readings.wider:
            return True
        is_alike = list(self._unmet(state)) == list(self._unmet(self._pit.visit.state))
        return is_alike and self._readings.widest.can_finish(state) is False

    def _point_of_no_return(self, states: list[State]) -> int | None:
        """The last choice before which the player could still finish: found by striding back, and then by halving."""
        free, trapped, stride = -1, len(states) - 1, 1
        while trapped - free > 1:
            probe = max(trapped - stride, 0) if free < 0 else (free + trapped) // 2
            answer = self._readings.widest.can_finish(states[probe], self._safe)
            if answer is None:
                return None
            free, trapped = (probe, trapped) if answer else (free, probe)
            stride *= 2
        return free if free >= 0 else None

    def _unmet(self, state: State) -> Iterator[tuple[Compare, bool]]:
        def holds(node: str, need: Need) -> bool:
            return self._program.guard_of(node, *need).holds(state.bits, state.values)

        hopeful = [goal for goal in self._shut if not self._readings.is_impossible(goal)]
        for node, conditions in map(self._shut.__getitem__, hopeful or self._shut):
            for need in (need for each in conditions for need in Need(each).split() if not holds(node, need)):
                for test, wanted in leaves(*need):
                    if isinstance(test, Compare) and not holds(node, Need(test, wanted)):
                        yield test, wanted

    def _circumstances(self, state: State) -> str:
        phrases: dict[str, None] = {}
        for test, wanted in self._unmet(state):
            slot = self._program.slots.get(test.variable) if test.variable.kind is not Kind.ENVIRONMENT else None
            value = None if slot is None else Fraction(state.values[slot], self._program.scales[slot])
            phrases[circumstance(test, wanted, value)] = None
        groups: dict[str, list[str]] = {}
        for phrase in list(phrases)[:_MOST_CIRCUMSTANCES]:
            preposition, _, rest = phrase.partition(" ")
            groups.setdefault(preposition, []).append(rest)
        return listed(f"{word} {listed(rest, 'or' if word == 'without' else 'and')}" for word, rest in groups.items())

    def _causes(self, state: State) -> Iterator[str]:
        """A fault elsewhere is the cause if it is what shuts every way out, or if it cut the link of an option."""
        if all(map(self._readings.is_impossible, self._shut)):
            for test, wanted in self._unmet(state):
                if not is_bound(test) and is_affirmed(test, wanted):
                    yield causes.never_true(test.variable)
        for choice in self._choices:
            name = self._program.places[choice.place].name
            yield causes.malformed(name)
            if choice.goal in self._pit.usable and leads_nowhere(choice.option):
                yield causes.unlinked(name)


def _goes_free(prover: Prover, way: Playthrough) -> bool:
    """Whether the same choices, in another reading, are not known to end in a trap."""
    program = prover.program
    choices = [
        next(
            each
            for each in program.places[made.place].choices
            if (each.goal, each.outcome) == (made.goal, made.outcome)
        )
        for made in way.choices
    ]
    replays = (replay(program, start, choices) for start in begin(program, program.origins[0]))
    return not any(states and prover.can_finish(states[-1]) is False for states in replays)
