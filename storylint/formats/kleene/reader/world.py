"""Reads how a Kleene scenario begins: starting values, locations, queued events and travel."""

from collections.abc import Iterator

from storylint.formats.kleene.reader.logic import read_condition, read_effects, truth_of
from storylint.model.logic import ALIVE, CLOCK, LOCATION, Kind, Schedule, Variable
from storylint.model.scenario import Connection, Initial, Location, Travel
from storylint.source.tree import Mapping, Scalar


def read_initial(character: Mapping, world: Mapping) -> Iterator[Initial]:
    yield from _values(character.mapping("flags"), Kind.FLAG)
    yield from (initial._replace(of_world=True) for initial in _values(world.mapping("flags"), Kind.FLAG))
    yield from _values(character.mapping("traits"), Kind.TRAIT)
    yield from _values(character.mapping("relationships"), Kind.RELATIONSHIP)
    yield from _values(world.mapping("npc_locations"), Kind.NPC)
    for item in character.scalars("inventory"):
        yield Initial(Variable(Kind.ITEM, item.text), True, item.span)
    for event in world.scalars("triggered_events"):
        yield Initial(Variable(Kind.EVENT, event.text), True, event.span)
    if exists := character.scalar("exists"):
        yield Initial(ALIVE, exists.value is not False, exists.span)
    if location := world.scalar("current_location"):
        yield Initial(LOCATION, location.text, location.span)
    if (time := world.scalar("time")) and time.number is not None:
        yield Initial(CLOCK, time.number, time.span)
    states = [
        (place, world.mapping("location_state").mapping(place)) for place in world.mapping("location_state").entries
    ]
    states += [(block.text("id") or "", block.mapping("initial_state")) for block in world.mappings("locations")]
    for place, state in states:
        yield from _values(state.mapping("flags"), Kind.LOCATION_FLAG, place)
        yield from _values(state.mapping("properties"), Kind.LOCATION_PROPERTY, place)
        yield from _values(state.mapping("environment"), Kind.ENVIRONMENT, place)


def read_locations(world: Mapping) -> dict[str, Location]:
    return {
        name.text: Location(name.text, name.span, tuple(_connections(block)), read_condition(block.get("precondition")))
        for block in world.mappings("locations")
        if (name := block.scalar("id"))
    }


def read_events(world: Mapping) -> tuple[Schedule, ...]:
    return tuple(
        Schedule(name.text, block.number("trigger_at") or 0, read_effects(block, "consequences"), name.span)
        for block in world.mappings("scheduled_events")
        if (name := block.scalar("event_id"))
    )


def read_travel(top: Mapping) -> Travel | None:
    if "travel_config" not in top:
        return None
    block = top.mapping("travel_config")
    costs = block.mapping("improvisation_time")
    return Travel(
        top.entries["travel_config"].key.span,
        block.number("default_travel_minutes"),
        block.truth("auto_apply_on_move", True),
        {name: minutes for name in costs.entries if (minutes := costs.number(name)) is not None},
    )


def _values(block: Mapping, kind: Kind, place: str | None = None) -> Iterator[Initial]:
    for name, (key, value) in block.entries.items():
        if not isinstance(value, Scalar):
            continue
        variable = Variable(kind, name, place)
        if isinstance(variable.default, bool):
            yield Initial(variable, bool(truth_of(value)), key.span)
        else:
            yield Initial(variable, value.value if variable.default is None else value.number or 0, key.span)


def _connections(location: Mapping) -> Iterator[Connection]:
    for written in location.items("connections"):
        if isinstance(written, Scalar):
            yield Connection(written.text, written.span)
        elif isinstance(written, Mapping) and (target := written.scalar("target")):
            yield Connection(target.text, target.span, written.number("travel_minutes"), detailed=True)
