"""What holds of a scenario in all play: its graph, what sets and tests each variable, and why parts are shut."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from storylint.formats.kleene.prover.results import Proof, Verdict
from storylint.formats.kleene.structure import events, patterns
from storylint.formats.kleene.structure.attribution import Attribution
from storylint.formats.kleene.structure.certainty import Certainty, may_stay
from storylint.formats.kleene.structure.fates import Fate, fates
from storylint.formats.kleene.structure.gaps import Gap, find_gaps
from storylint.formats.kleene.structure.graph import Edge, all_edges, build_graph, places_after, played_nodes
from storylint.formats.kleene.structure.links import MissingTarget, missing_targets, with_slips_mended
from storylint.formats.kleene.structure.mentions import Mentions, leads_nowhere
from storylint.formats.kleene.structure.names import Names
from storylint.formats.kleene.structure.places import Mention, undefined_locations
from storylint.formats.kleene.structure.rescheduling import Rescheduling, Reschedulings
from storylint.formats.kleene.structure.usage import Site, Usage, needs_improvisation
from storylint.model import causes
from storylint.model.logic import Kind, Schedule, Trigger, Variable
from storylint.model.scenario import Ending, Improvisation, Named, Node, Option
from storylint.model.story import ScenarioFile
from storylint.model.wording import counted, listed, quoted
from storylint.source.spelling import near_twin

if TYPE_CHECKING:
    import networkx as nx

    from storylint.analysis.scenario import ScenarioAnalysis
    from storylint.formats.kleene.structure.gates import Probes, RepeatableGain


class Structure:
    def __init__(self, story: ScenarioAnalysis) -> None:
        self._story = story
        self._scenario = story.scenario

    @cached_property
    def graph(self) -> nx.MultiDiGraph[str]:
        """Each vertex has its `place`, a node or an ending, and each arc its `edge`. Broken links are left out."""
        return build_graph(self._scenario)

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Every node but those whose id an ending has taken."""
        return tuple(played_nodes(self._scenario))

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """Every link, broken ones too."""
        return tuple(all_edges(self._scenario))

    @cached_property
    def usage(self) -> Usage:
        return Usage(self._scenario)

    @cached_property
    def certainty(self) -> Certainty:
        return Certainty(self._scenario, self.usage)

    @cached_property
    def attribution(self) -> Attribution:
        return Attribution(self._scenario, self.usage, self.missing_targets, self._mentions)

    @cached_property
    def missing_targets(self) -> dict[str, MissingTarget]:
        return missing_targets(self._scenario)

    @cached_property
    def unwritten(self) -> dict[str, MissingTarget]:
        """In a draft, the targets still to be written. Any of them might link anywhere and supply anything."""
        targets = self.missing_targets if self._story.settings.draft else {}
        return {name: target for name, target in targets.items() if target.is_unwritten}

    def options_without_target(self) -> list[tuple[Node, Option]]:
        return [(node, option) for node in self.nodes for option in node.options if leads_nowhere(option)]

    def gaps(self, kind: Kind) -> list[Gap]:
        """What is counted on and never made true, less what the rest of a draft might supply."""
        return [gap for gap in self._gaps if gap.variable.kind is kind and (gap.is_slip or not self.unwritten)]

    def awaited(self) -> list[Gap]:
        """What only the unwritten part of a draft can supply."""
        gaps = self._gaps if self.unwritten else ()
        return [gap for gap in gaps if not gap.is_slip and (gap.self_locked or not gap.sources)]

    def mixups(self) -> list[tuple[Variable, Variable]]:
        """Each flag and trait of one name of which one is tested, and only the other is ever given a value."""
        usage, found = self.usage, []
        for trait in usage.variables(Kind.TRAIT):
            flag = Variable(Kind.FLAG, trait.name)
            flag_is_used = flag in usage.reads or flag in usage.writes or flag in usage.starting
            if flag_is_used and (trait not in usage.starting or (flag in usage.reads and usage.has_no_source(flag))):
                found.append((flag, trait))
        return found

    def shut_out(self, place: Node | Ending) -> Proof | None:
        """Why no player comes to the place, by the links and flags if they tell, else by the prover."""
        if because := self.attribution.of_place(place.id):
            cause = causes.unreached(place.id)
            others = tuple(each for each in because if each != cause)
            return None if self.unwritten else Proof(Verdict.IMPOSSIBLE, because=others)
        proof = self._story.proofs.place(place.id)
        if proof.verdict is not Verdict.IMPOSSIBLE:
            return None
        proof = replace(proof, because=(*proof.because, *self.slips_behind(place)))
        start = self._scenario.start
        if start and start.target == place.id:
            return replace(proof, because=(*proof.because, causes.GATED_START))
        if isinstance(place, Node) and not place.gate:
            return replace(proof, because=(*proof.because, causes.fatal(place.id)))
        return proof

    def slips_behind(self, place: Node | Ending, option: Option | None = None) -> tuple[str, ...]:
        """For something impossible: the misspelt links, if mending them would change that."""
        slips = [each for each in self.missing_targets.values() if self._scenario.nodes.keys() & each.twins]
        if not slips:
            return ()
        if option and isinstance(place, Node):
            node = self._mended.scenario.nodes[place.id]
            proof = self._mended.proofs.option(node, node.options[place.options.index(option)])
        else:
            proof = self._mended.proofs.place(place.id)
        if proof.verdict is Verdict.IMPOSSIBLE:
            return ()
        return tuple(causes.broken(each.edges[0].link) for each in slips)

    def tested_twin(self, flag: str) -> str | None:
        return near_twin(flag, self._tested_flags.like(flag))

    def lone_arrival_items(self) -> list[Variable]:
        """The items that one node's `on_enter` gives, and that are named nowhere else."""
        usage = self.usage
        items = () if self.unwritten else usage.variables(Kind.ITEM)
        return [
            item
            for item in items
            if len(usage.spans_of(item)) == 1 and item.name not in usage.maybe_read and not usage.is_opaque(item)
            if any(write.makes_true and not (write.site.option or write.site.event) for write in usage.writes_of(item))
        ]

    def proof_at(self, site: Site) -> Proof | None:
        if site.node is None:
            return None
        proofs = self._story.proofs
        return proofs.option(site.node, site.option) if site.option else proofs.place(site.node.id)

    def stakes(self, cause: str) -> str:
        """A clause to end a message with, such as ", which cuts off 2 nodes and the ending `home`". May be empty."""
        shut = [name for name in self.attribution.shut_by(cause) if causes.unreached(name) != cause]
        endings = [name for name in shut if name in self._scenario.endings]
        parts = [counted(len(shut) - len(endings), "node")] if len(shut) > len(endings) else []
        if len(endings) == len(self._scenario.endings) > 2:
            parts.append("every ending")
        elif len(endings) > 2:
            parts.append(f"{len(endings)} of the {len(self._scenario.endings)} endings")
        elif endings:
            parts.append(f"the ending{'s' * (len(endings) > 1)} {quoted(endings)}")
        return f", which cuts off {listed(parts)}" if parts else ""

    @staticmethod
    def caveats(proof: Proof) -> str:
        """What a verdict of impossible rests on, as a clause to end a message with. May be empty."""
        notes = ["free text could still open the way"] if proof.free_text else []
        if proof.rescheduled:
            notes.append(f"this assumes that scheduling {quoted(proof.rescheduled)} again does not put it off")
        return f" ({'; '.join(notes)})" if notes else ""

    def is_left_to_free_text(self, proof: Proof) -> bool:
        """Whether scripted play is shut out on purpose: it is, or lies behind, an option that only free text opens."""
        return proof.free_text and not self._opened_by_free_text.isdisjoint((proof.cause, *proof.because))

    @cached_property
    def _opened_by_free_text(self) -> set[str]:
        options = self._story.proofs.options()
        return {proof.cause for _, option, proof in options if proof.cause and needs_improvisation(option)}

    @cached_property
    def may_gain_routes(self) -> bool:
        """Whether links that are missing or misspelt may add routes that the graph lacks."""
        return bool(self.unwritten) or any(target.twins for target in self.missing_targets.values())

    def valueless(self, *kinds: Kind) -> list[Variable]:
        """What is tested and never given a value, unless the rest of a draft might give it one."""
        return [] if self.unwritten else self.usage.valueless(*kinds)

    def undefined_locations(self) -> dict[str, list[Mention]]:
        return undefined_locations(self._scenario, self.usage)

    def idle_events(self) -> list[Schedule]:
        return [] if self.unwritten else list(events.idle_events(self.usage))

    def fates(self) -> Iterator[Fate]:
        return fates(self._scenario, self.usage)

    def redirect_cycles(self) -> list[list[Node]]:
        return [ring for probe, ring in self._probes.cycles.items() if self._probe_verdicts[probe]]

    def repeatable_gains(self) -> list[list[RepeatableGain]]:
        """Grouped by the node whose gate turns the player back."""
        groups: dict[str, list[RepeatableGain]] = {}
        for probe, found in self._probes.gains.items():
            if self._probe_verdicts[probe]:
                groups.setdefault(found.gated.id, []).append(found)
        return list(groups.values())

    def unsettled_cycles(self) -> list[list[Node]]:
        return [ring for probe, ring in self._probes.cycles.items() if self._probe_verdicts[probe] is None]

    def unsettled_gains(self) -> list[RepeatableGain]:
        return [gain for probe, gain in self._probes.gains.items() if self._probe_verdicts[probe] is None]

    def reschedulings(self) -> tuple[list[Rescheduling], list[str]]:
        """Those found, and the events that there was no budget left to follow."""
        if not any(variable.kind is Kind.EVENT for variable in self.usage.writes):
            return [], []
        search = Reschedulings(self._scenario, self.usage, self.certainty, self._is_played)
        return search.found, search.unfollowed

    def early_triggers(self) -> list[tuple[Trigger, list[Schedule]]]:
        after = cache(partial(places_after, self._scenario, may_stay=partial(may_stay, scenario=self._scenario)))
        return [] if self.may_gain_routes else list(events.early_triggers(self.usage, after))

    def long_event_chains(self) -> Iterator[list[Schedule]]:
        return events.long_chains(self.usage)

    def invalid_patterns(self) -> dict[Named, str]:
        written = (pattern for each in self._improvisations() for pattern in (*each.permits, *each.blocks))
        return {pattern: flaw for pattern in written if (flaw := patterns.flaw_in(pattern.text))}

    def clashing_patterns(self) -> list[patterns.Clash]:
        return list(dict.fromkeys(clash for each in self._improvisations() for clash in patterns.clashes(each)))

    def _improvisations(self) -> Iterator[Improvisation]:
        return (option.improvisation for node in self.nodes for option in node.options if option.improvisation)

    def _is_played(self, site: Site) -> bool:
        proof = self.proof_at(site)
        return proof is None or proof.verdict is not Verdict.IMPOSSIBLE

    @cached_property
    def _probes(self) -> Probes:
        from storylint.formats.kleene.structure.gates import Probes

        return Probes(self._scenario)

    @cached_property
    def _probe_verdicts(self) -> dict[str, bool | None]:
        return self._probes.verdicts(self._story.checkpoint)

    @cached_property
    def _mended(self) -> ScenarioAnalysis:
        story = self._story
        file = ScenarioFile(story.path, (), (), with_slips_mended(self._scenario, self.missing_targets))
        return type(story)(file, story.settings, story.memo, story.checkpoint)

    @cached_property
    def _tested_flags(self) -> Names:
        return Names(variable.name for variable in self.usage.reads if variable.kind is Kind.FLAG)

    @cached_property
    def _mentions(self) -> Mentions:
        rules = ("schema-violation", "duplicate-key", "ignored-key")
        problems = (problem for rule in rules for problem in self._story.problems(rule))
        return Mentions(self._scenario, {cause for problem in problems for cause in problem.explains})

    @cached_property
    def _gaps(self) -> tuple[Gap, ...]:
        return tuple(find_gaps(self.usage, self.attribution, self._mentions))
