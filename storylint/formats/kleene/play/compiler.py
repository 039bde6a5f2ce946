"""Turns a scenario into a program."""

from storylint.formats.kleene.play.effects import Effects, Twist
from storylint.formats.kleene.play.guards import Guards, Leeway, no_leeway
from storylint.formats.kleene.play.layout import Layout
from storylint.formats.kleene.play.program import ALWAYS, NEVER, Choice, Place, Program, State, all_of
from storylint.formats.kleene.play.turns import apply
from storylint.formats.kleene.structure.graph import edges_from, ways_in
from storylint.model.logic import ALIVE, CLOCK, Compare, Condition, Move
from storylint.model.scenario import Node, Option, Outcome, Scenario


def compile_scenario(scenario: Scenario, leeway: Leeway = no_leeway, twist: Twist | None = None) -> Program:
    """All programs of one scenario number their goals alike. With the same twist, they have the same states too."""
    layout = Layout(scenario)
    effects = Effects(scenario, layout, twist)
    guards = Guards(layout, leeway)
    links = [*ways_in(scenario), *(edge.link for node in scenario.nodes.values() for edge in edges_from(node))]
    names = dict.fromkeys([*scenario.nodes, *scenario.endings, *(link.target for link in links)])
    numbers = {name: number for number, name in enumerate(names, 1)}
    places = [Place(""), *map(Place, names)]
    options: dict[tuple[str, int], int] = {}
    for node in scenario.nodes.values():
        choices = []
        for position, option in enumerate(node.options):
            goal = options[node.id, position] = len(places) + len(options)
            guard = all_of([guards.of(node.id, each) for each in conditions_for(scenario, option)])
            ops = effects.of(option.effects)
            choices += [
                Choice(numbers[node.id], goal, option, outcome, guard, ops, None if to is None else numbers[to])
                for outcome, to in _outcomes(option)
            ]
        if node.id not in scenario.endings:
            places[numbers[node.id]] = _place(node, tuple(choices), numbers, guards, effects)
    start = scenario.starting_values()
    now = start.get(CLOCK)
    since = now if isinstance(now, int | float) else 0
    prologue = tuple(op for event in scenario.events for op in effects.queued(event, since))
    life = Compare(ALIVE, "==", True, scenario.span)
    alive, dead = (guards.of("", life, wanted) for wanted in (True, False)) if ALIVE in layout.bits else (ALWAYS, NEVER)
    program = Program(
        places,
        numbers,
        options,
        [],
        prologue,
        alive,
        dead,
        effects.events,
        effects.bookings,
        layout.slots,
        layout.scales,
        guards.of,
    )
    blank = State(0, 0, (0,) * len(layout.scales), ())
    plain = apply(program, blank, effects.assignments({ALIVE: True, **start}))
    program.origins += [plain._replace(place=numbers[link.target]) for link in ways_in(scenario)]
    return program


def conditions_for(scenario: Scenario, option: Option) -> list[Condition]:
    """The option's own condition, and the gate of each location that it moves to."""
    moves = (scenario.locations.get(effect.location) for effect in option.effects if isinstance(effect, Move))
    return [each for each in (option.guard, *(location.gate for location in moves if location)) if each]


def _outcomes(option: Option) -> list[tuple[Outcome | None, str | None]]:
    found: list[tuple[Outcome | None, str | None]] = [(link.outcome, link.target) for link in option.links]
    if option.improvisation is None:
        return found or [(None, None)]
    outcomes: tuple[Outcome, ...] = ("limbo", "discovery", "constraint")
    staying = [outcome for outcome in outcomes if all(link.outcome != outcome for link in option.links)]
    return [*found, (staying[0], None)] if staying else found


def _place(node: Node, choices: tuple[Choice, ...], numbers: dict[str, int], guards: Guards, effects: Effects) -> Place:
    return Place(
        node.id,
        is_node=True,
        elapse=effects.passing(node.elapsed),
        opens=guards.of(node.id, node.gate) if node.gate else ALWAYS,
        shuts=guards.of(node.id, node.gate, wanted=False) if node.gate else NEVER,
        redirect=numbers[node.redirect.target] if node.redirect else None,
        on_enter=effects.of(node.on_enter),
        choices=choices,
    )
