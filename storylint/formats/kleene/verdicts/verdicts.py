"""The verdicts on a scenario."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

from storylint.branching.blame import Root
from storylint.branching.outline import Outline
from storylint.branching.reasons import Reason, all_of_them
from storylint.branching.results import Proof, Shutout, SoftLock, Uncertainty
from storylint.branching.traps import TrapDiagnosis
from storylint.branching.uses import Uses
from storylint.branching.verdicts import EASE, Verdicts
from storylint.branching.words import Words
from storylint.formats.kleene.arrival import conditions_for, leads_nowhere
from storylint.formats.kleene.lowering.nodes import lower
from storylint.formats.kleene.lowering.relaxations import BaseRelaxation
from storylint.formats.kleene.lowering.symbols import Symbols
from storylint.formats.kleene.lowering.variants import Variant
from storylint.formats.kleene.structure.graph import played_nodes, ways_in
from storylint.formats.kleene.structure.links import with_slips_mended
from storylint.formats.kleene.structure.measure import Structure
from storylint.formats.kleene.structure.usage import Site, helps, needs_improvisation
from storylint.formats.kleene.verdicts.counterfactuals import Counterfactuals
from storylint.formats.kleene.verdicts.words import is_affirmed, is_bound, tests_in
from storylint.model import causes, logic
from storylint.model.logic import Kind
from storylint.model.scenario import Node, Option
from storylint.model.severity import Severity
from storylint.program.blocks import Block, Choice, Goal, Place
from storylint.program.expressions import Doubt, Not
from storylint.prover.proofs import Proofs
from storylint.prover.results import Verdict
from storylint.source.problem import Related


class ScenarioVerdicts(Verdicts):
    def __init__(
        self, proofs: Proofs, outline: Outline, words: Words, counterfactuals: Counterfactuals, structure: Structure
    ) -> None:
        self.symbols = symbols = counterfactuals.symbols
        self._scenario = scenario = symbols.scenario
        super().__init__(proofs, outline, Uses(proofs.program), words, scenario.span)
        self._gates = counterfactuals.actual.gates
        self._counterfactuals = counterfactuals
        self._structure = structure
        self._options: dict[Goal, Option] = {
            choice: option
            for node in played_nodes(scenario)
            for choice, option in zip(symbols.choices[node.id], node.options, strict=True)
        }
        self._choices = {id(option): choice for choice, option in self._options.items()}

    def goal_at(self, node: Node, option: Option | None) -> Goal | None:
        """None for an option of a node whose id an ending has taken."""
        return self._choices.get(id(option)) if option else self.symbols.places[node.id]

    def option_of(self, choice: Choice) -> Option:
        return self._options[choice]

    def is_always_set(self, flag: logic.Variable, site: Site) -> bool:
        """Whether a condition there always finds the flag set, whatever free text does."""
        if site.node is None or not self._structure.usage.is_followed(flag):
            return False
        variable = self.symbols.states[flag]
        if site.option is None:
            gates = [block for block, node in self._gates.items() if node is site.node]
            return all(not self.prover.may_hold(each, Not(variable)) for each in gates) and any(
                self.prover.may_hold(each, variable) for each in gates
            )
        choice = self._choices[id(site.option)]
        if self.prover.may_hold(choice, Not(variable)) or not self.prover.may_hold(choice, variable):
            return False
        return not (free := self._counterfactuals.free_text) or not free.may_hold(choice, Not(variable))

    def shutout(self, goal: Place | Choice) -> Shutout | None:
        """Why no player comes there: by the links and flags if they tell, which is firmer, and else by the prover."""
        assert goal.at
        if isinstance(goal, Place) and self._structure.attribution.of_place(goal.name):
            return None if self._structure.unwritten else self._cut_off(goal)
        proof = self.of(goal)
        if proof.verdict is not Verdict.IMPOSSIBLE or (isinstance(goal, Choice) and not proof.reason):
            return None
        because, help = [*proof.because, *self._slips_behind(goal)], None
        if isinstance(goal, Choice):
            help = EASE
        else:
            node, start = self._scenario.place(goal.name), self._scenario.start
            if start and start.target == goal.name:
                because.append(causes.GATED_START)
            elif isinstance(node, Node) and not node.gate:
                because.append(causes.fatal(goal.name))
            if isinstance(node, Node) and node.gate and proof.reason:
                help = "ease its `precondition`, or give players a way to meet it"
        is_meant = proof.free_text and not self._left_to_free_text.isdisjoint((proof.cause, *proof.because))
        severity = Severity.NOTE if is_meant else None
        return Shutout(replace(proof, because=tuple(because)), goal.at, help, severity=severity)

    def _cut_off(self, place: Place) -> Shutout:
        assert place.at
        attribution, cause = self._structure.attribution, causes.unreached(place.name)
        proof = Proof(
            Verdict.IMPOSSIBLE, because=tuple(each for each in attribution.of_place(place.name) if each != cause)
        )
        if (linked_from := attribution.orphans.get(place.name)) is None:
            return Shutout(proof, place.at)
        return Shutout(
            proof, place.at, None, self._structure.stakes(cause), None, "in a circle" if linked_from else "alone"
        )

    def _judge(self, goal: Goal) -> Proof:
        if self._is_impossible(goal) and self._is_unfinished:
            return Proof(Verdict.UNDECIDED, doubt="draft")
        return super()._judge(goal)

    def _impossible(self, goal: Place | Choice) -> Proof:
        proof = super()._impossible(goal)
        if root := self._blame.roots.get(goal):
            may_open = root.reason is not None and root.reason.kind != "contradiction"
        else:
            may_open = any(self.of(each.head).free_text for each in self._blame.before.get(goal, ()))
        free = self._counterfactuals.free_text if may_open else None
        return replace(proof, free_text=free is not None and free.may_reach(goal) is not False)

    def _root_proof(self, root: Root) -> Proof:
        return self._root_proofs[root]

    @cached_property
    def _root_proofs(self) -> dict[Root, Proof]:
        proofs = {}
        late: dict[str, str] = {}
        for root in self._blame.roots.values():
            if root.reason is None or root.obstacles[0].kind == "island":
                proofs[root] = Proof(Verdict.IMPOSSIBLE)
                continue
            reason, has_deadline = self._reason(root, root.reason)
            because = list(self._suppliers(root))
            # One deadline that keeps one thing from every player is one fault, however many options need the thing.
            if has_deadline and late.setdefault(reason, root.cause) != root.cause:
                because.append(late[reason])
            readings = self._counterfactuals.other_readings() if root.reason.kind != "contradiction" else ()
            assumptions = tuple(assumed for assumed, other in readings if other.may_reach(root.head))
            option = self._options.get(root.head)
            gates = (
                [each for each in conditions_for(self._scenario, option) if each is not option.guard] if option else []
            )
            related = tuple(Related(each.span, "the option moves to a location with this gate") for each in gates)
            proofs[root] = Proof(Verdict.IMPOSSIBLE, reason, tuple(because), root.cause, False, assumptions, related)
        return proofs

    def _reason(self, root: Root, reason: Reason) -> tuple[str, bool]:
        """In words, and whether it is that an event comes too soon."""
        if isinstance(root.head, Place):
            site = root.obstacles[0].sites[0]
            gate = self._gates.get(site) if isinstance(site, Block) else None
            if any(link.target == root.head.name for link in ways_in(self._scenario)):
                return "is shut when play begins", False
            if gate is None:
                return "is reached only after the character has died or departed", False
            if gate.id != root.head.name:
                return f"is for players whom `{gate.id}` turns away, and it turns away none", False
        tests = list(tests_in(reason.needs))
        is_plain = len(tests) == 1 and (
            is_bound(tests[0][0]) or (tests[0][0].variable.kind is Kind.EVENT and not is_affirmed(*tests[0]))
        )
        events = () if is_plain or reason.kind != "state" else self._counterfactuals.without_each_event()
        if event := next((event for event, other in events if other.may_reach(root.head)), None):
            reason = reason._replace(
                obstacle=f"with {all_of_them(reason.needs)}, the earliest arrival is after `{event}`"
            )
        return reason.in_words(self.words), bool(event)

    def _suppliers(self, root: Root) -> Iterator[str]:
        """The causes that may be why nothing meets the need that it lacks."""
        if not root.reason or root.reason.kind == "contradiction" or len(root.needs) > 1:
            return
        for test, wanted in tests_in(root.needs):
            writes = self._structure.usage.writes_of(test.variable)
            sites = [write.site for write in writes if helps(write.effect, test, wanted)]
            if not sites if is_bound(test) else is_affirmed(test, wanted):
                yield from (causes.never_true(test.variable), causes.misplaced(test.variable.name))
            sources = [(site.node, self.goal_at(site.node, site.option)) for site in sites if site.node]
            if len(sources) == len(sites) and all(goal and self._is_impossible(goal) for _, goal in sources):
                for node, goal in sources:
                    assert isinstance(goal, Place | Choice)
                    roots = [own] if (own := self._blame.roots.get(goal)) else self._blame.before.get(goal, [])
                    roots = [each for each in roots if each.obstacles[0].kind != "island"]
                    yield from (each.cause for each in roots if each is not root)
                    if not roots:
                        yield causes.unreached(node.id)

    def _slips_behind(self, goal: Place | Choice) -> list[str]:
        """The misspelt links, if mending them would open the way."""
        slips = [each for each in self._structure.missing_targets.values() if self._scenario.nodes.keys() & each.twins]
        if not slips:
            return []
        symbols, proofs = self._mended
        if isinstance(goal, Choice):
            goal = symbols.choices[goal.node][self.symbols.choices[goal.node].index(goal)]
        else:
            goal = symbols.places[goal.name]
        return [] if proofs.may_reach(goal) is False else [causes.broken(each.edges[0].link) for each in slips]

    @cached_property
    def _mended(self) -> tuple[Symbols, Proofs]:
        symbols = Symbols(with_slips_mended(self._scenario, self._structure.missing_targets))
        return symbols, self._counterfactuals.prove(lower(symbols, Variant(BaseRelaxation(symbols))))

    @cached_property
    def _left_to_free_text(self) -> set[str | None]:
        """The causes that stand for options which ask for a flag that free text is meant to set."""
        options = (choice for choice, option in self._options.items() if needs_improvisation(option))
        return {self.of(choice).cause for choice in options} - {None}

    @cached_property
    def _is_unfinished(self) -> bool:
        """Whether a player may come to a part of a draft that is still to be written."""
        return any(not self._is_impossible(self.symbols.missing[name]) for name in self._structure.unwritten)

    def _never_ends(self) -> bool:
        return False

    def _cause(self, why: Uncertainty, near: Callable[[], Iterator[Doubt]]) -> tuple[Doubt, ...]:
        """Each condition or consequence that is not understood is a cause of its own."""
        if why != "not understood":
            return ()
        return tuple(islice((doubt for doubt in (*near(), *super()._cause(why, near)) if doubt.kind == why), 1))

    def _doubt_about(self, diagnosis: TrapDiagnosis) -> Uncertainty | None:
        goals = (way.goal for way in diagnosis.ways if way.goal)
        may_be_supplied = self._is_unfinished and any(map(self._is_impossible, goals))
        return super()._doubt_about(diagnosis) or ("draft" if may_be_supplied else None)

    def _soft_lock(self, diagnosis: TrapDiagnosis) -> SoftLock:
        lock, way = super()._soft_lock(diagnosis), diagnosis.trap.playthrough
        free, readings = self._counterfactuals.free_text, self._counterfactuals.other_readings()
        finishing = Proof(
            Verdict.IMPOSSIBLE,
            because=tuple(dict.fromkeys(self._trap_causes(diagnosis, (lock.place, *lock.others)))),
            free_text=free is not None and free.can_finish_after(way) is not False,
            assumptions=tuple(assumed for assumed, other in readings if other.can_finish_after(way) is not False),
        )
        return replace(lock, finishing=finishing, shut=tuple(each for each in lock.shut if each in diagnosis.trap.shut))

    def _trap_causes(self, diagnosis: TrapDiagnosis, places: tuple[Place, ...]) -> Iterator[str]:
        """A fault elsewhere is the cause if it is what shuts every way out, or if it cut the link of an option."""
        for test, wanted in tests_in(diagnosis.unmet) if diagnosis.is_shut_for_all else ():
            if not is_bound(test) and is_affirmed(test, wanted):
                yield causes.never_true(test.variable)
        yield from (causes.malformed(place.name) for place in places)
        usable = diagnosis.trap.usable
        yield from (causes.unlinked(choice.node) for choice in usable if leads_nowhere(self._options[choice]))
