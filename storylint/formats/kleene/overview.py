"""The overview of a scenario. It shows the links as written, with gates and improvisations, which a program folds."""

from collections.abc import Iterator
from dataclasses import replace

from storylint.branching.trails import Leg
from storylint.formats.kleene.arrival import conditions_for, route_to
from storylint.formats.kleene.design.measure import Design
from storylint.formats.kleene.structure.graph import ways_in
from storylint.formats.kleene.verdicts.verdicts import ScenarioVerdicts
from storylint.formats.kleene.verdicts.words import need_in_words
from storylint.formats.overview import Exit, Gate, Link, Overview, Spot, choice_link
from storylint.model.fault import Step
from storylint.model.scenario import Ending, Node, Option, Scenario
from storylint.model.wording import listed


class ScenarioOverview(Overview):
    indirect = "free text, or a shut gate"

    def __init__(self, scenario: Scenario, verdicts: ScenarioVerdicts, design: Design) -> None:
        super().__init__(scenario.name, verdicts)
        self._scenario, self._design = scenario, design

    def course(self, step: Step, leg: Leg) -> tuple[tuple[str, ...], tuple[Gate, ...]]:
        options = [each for each in self._scenario.nodes[step.node].options if each.id == step.option]
        option = next((each for each in options if each.span == step.at), options[0])
        link = next((link for link in option.links if link.outcome in (None, step.outcome)), None)
        tried = route_to(self._scenario, link.target).places if link and (leg.places or leg.waits) else ()
        passed = tried[: tried.index(leg.places[0])] if leg.places and leg.places[0] in tried else tried
        nodes = (node for name in passed if isinstance(node := self._scenario.place(name), Node))
        return (*passed, *leg.places), tuple(Gate(each.id, need_in_words(each.gate)) for each in nodes if each.gate)

    def _written(self) -> list[Spot]:
        scenario = self._scenario
        starts = dict.fromkeys(link.target for link in ways_in(scenario))
        places = {place.name: place for place in self.verdicts.places}
        spots = []
        by_name: dict[str, Node | Ending] = {**scenario.nodes, **scenario.endings}
        for name, written in by_name.items():
            spot = Spot(name, places[name], written.extent, written.title, written.narrative, name in starts)
            if isinstance(written, Ending):
                spots.append(replace(spot, is_ending=True, ending_type=written.type))
            else:
                exits, links = tuple(map(self._exit, written.options)), tuple(self._links(written))
                spots.append(replace(spot, is_dead_end=not exits, links=links, exits=exits))
        return [*spots, *(Spot(name, is_start=True) for name in starts if not scenario.place(name))]

    def _exit(self, option: Option) -> Exit:
        return Exit(
            "(goes on)" if option.automatic else option.text or option.id,
            self._design.proof(option),
            listed(map(need_in_words, conditions_for(self._scenario, option))),
            tuple(dict.fromkeys(link.target for link in option.links)),
        )

    def _links(self, node: Node) -> Iterator[Link]:
        design = self._design
        if node.redirect:
            is_used = node.gate is not None and node.id in design.linked.onward
            yield Link(node.redirect.target, "when shut", "indirect" if is_used else "dead")
        for option in node.options:
            name = "" if option.automatic else option.text if option.id.startswith("#") and option.text else option.id
            verdicts = design.proof(option), design.proof(node)
            for each in option.links:
                label = f"{name} ({each.outcome})" if each.outcome else name
                link = choice_link(each.target, label, *verdicts, design.linked.is_conditional(option))
                yield link._replace(stroke="indirect") if each.outcome and link.stroke != "dead" else link
