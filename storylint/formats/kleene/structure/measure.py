"""What can be told of a scenario without playing it: its graph, its variables, and what its links and flags shut."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING

from storylint.formats.kleene.arrival import leads_nowhere, may_stay
from storylint.formats.kleene.structure import events, patterns, variables
from storylint.formats.kleene.structure.attribution import Attribution
from storylint.formats.kleene.structure.fates import Demise, fates
from storylint.formats.kleene.structure.gaps import Gap, find_gaps
from storylint.formats.kleene.structure.graph import Edge, all_edges, build_graph, linked_from, played_nodes
from storylint.formats.kleene.structure.links import MissingTarget, missing_targets
from storylint.formats.kleene.structure.locations import LocationMention, undefined_locations
from storylint.formats.kleene.structure.twins import TwinIndex
from storylint.formats.kleene.structure.unread_names import UnreadNames
from storylint.formats.kleene.structure.usage import Usage
from storylint.model.logic import Kind, Schedule, Trigger, Variable
from storylint.model.scenario import Improvisation, Named, Node, Option, Scenario
from storylint.source.spelling import near_twin

if TYPE_CHECKING:
    import networkx as nx


class Structure:
    def __init__(self, scenario: Scenario, is_draft: bool, explained: Collection[str]) -> None:
        """`explained` holds the causes that the reader's problems stand for."""
        self._scenario = scenario
        self._is_draft = is_draft
        self._explained = explained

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
    def attribution(self) -> Attribution:
        return Attribution(self._scenario, self.usage, self.missing_targets, self._unread)

    @cached_property
    def missing_targets(self) -> dict[str, MissingTarget]:
        return missing_targets(self._scenario)

    @cached_property
    def unwritten(self) -> dict[str, MissingTarget]:
        """In a draft, the targets still to be written. Any of them might link anywhere and supply anything."""
        targets = self.missing_targets if self._is_draft else {}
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
        return variables.mixups(self.usage)

    def tested_twin(self, flag: str) -> str | None:
        return near_twin(flag, self._tested_flags.like(flag))

    def lone_arrival_items(self) -> list[Variable]:
        return [] if self.unwritten else variables.lone_arrival_items(self.usage)

    def stakes(self, cause: str) -> str:
        return self.attribution.stakes(cause)

    @cached_property
    def may_gain_routes(self) -> bool:
        """Whether links that are missing or misspelt may add routes that the graph lacks."""
        return bool(self.unwritten) or any(target.twins for target in self.missing_targets.values())

    def valueless(self, *kinds: Kind) -> list[Variable]:
        """What is tested and never given a value, unless the rest of a draft might give it one."""
        return [] if self.unwritten else self.usage.valueless(*kinds)

    def undefined_locations(self) -> dict[str, list[LocationMention]]:
        return undefined_locations(self._scenario, self.usage)

    def idle_events(self) -> list[Schedule]:
        return [] if self.unwritten else list(events.idle_events(self.usage))

    def fates(self) -> Iterator[Demise]:
        return fates(self._scenario, self.usage)

    def early_triggers(self) -> list[tuple[Trigger, list[Schedule]]]:
        return [] if self.may_gain_routes else list(events.early_triggers(self.usage, cache(self._places_after)))

    def long_event_chains(self) -> Iterator[list[Schedule]]:
        return events.long_chains(self.usage)

    def invalid_patterns(self) -> dict[Named, str]:
        written = (pattern for each in self._improvisations() for pattern in (*each.permits, *each.blocks))
        return {pattern: flaw for pattern in written if (flaw := patterns.flaw_in(pattern.text))}

    def clashing_patterns(self) -> list[patterns.Clash]:
        return list(dict.fromkeys(clash for each in self._improvisations() for clash in patterns.clashes(each)))

    def _improvisations(self) -> Iterator[Improvisation]:
        return (option.improvisation for node in self.nodes for option in node.options if option.improvisation)

    def _places_after(self, name: str) -> set[str]:
        """All that links lead to from a node. It is among them itself if a player may face its options again."""
        stays = any(may_stay(self._scenario, option) for option in self._scenario.nodes[name].options)
        return linked_from(self.graph, [name] if stays else self.graph[name])

    @cached_property
    def _tested_flags(self) -> TwinIndex:
        return TwinIndex(variable.name for variable in self.usage.reads if variable.kind is Kind.FLAG)

    @cached_property
    def _unread(self) -> UnreadNames:
        return UnreadNames(self._scenario, self._explained)

    @cached_property
    def _gaps(self) -> tuple[Gap, ...]:
        return tuple(find_gaps(self.usage, self.attribution, self._unread))
