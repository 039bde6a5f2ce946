"""Events that do nothing, are triggered too soon, or set each other off for longer than play allows."""

from collections.abc import Callable, Iterator

from storylint.formats.kleene.structure.usage import Usage, Write
from storylint.model.logic import Kind, Schedule, Trigger

LONGEST_CHAIN = 10
"""How deep events may set each other off."""


def idle_events(usage: Usage) -> Iterator[Schedule]:
    """The first booking of each event that has no effects, and that nothing tests."""
    for event in usage.variables(Kind.EVENT):
        bookings = [write.effect for write in usage.writes_of(event) if isinstance(write.effect, Schedule)]
        is_tested = event in usage.reads or event.name in usage.maybe_read
        if bookings and not is_tested and not any(booking.effects for booking in bookings):
            yield bookings[0]


def early_triggers(usage: Usage, after: Callable[[str], set[str]]) -> Iterator[tuple[Trigger, list[Schedule]]]:
    """Triggers that no booking can precede, with the bookings. `after` gives the places that a node leads to."""
    for event in usage.variables(Kind.EVENT):
        writes = usage.writes_of(event)
        bookings = [write.effect for write in writes if isinstance(write.effect, Schedule)]
        for position, (effect, site) in enumerate(writes):
            if isinstance(effect, Trigger) and site.node and not site.event and bookings and not usage.is_opaque(event):
                others = ((write, index < position) for index, write in enumerate(writes) if write.makes_true)
                if not any(_may_precede(write, site.node.id, is_above, after) for write, is_above in others):
                    yield effect, bookings


def _may_precede(booking: Write, node: str, is_above: bool, after: Callable[[str], set[str]]) -> bool:
    origin = booking.site.node
    return origin is None or (origin.id == node and is_above) or node in after(origin.id)


def long_chains(usage: Usage) -> Iterator[list[Schedule]]:
    """For each event that begins too long a chain, the chain as far as the first event that is cut off."""
    bookings: dict[str, list[Schedule]] = {}
    for variable in usage.variables(Kind.EVENT):
        bookings[variable.name] = [w.effect for w in usage.writes_of(variable) if isinstance(w.effect, Schedule)]
    every = [booking for each in bookings.values() for booking in each]
    onward = {id(booking): list(_set_off(booking, bookings)) for booking in every}
    chains = {id(booking): [booking] for booking in every}
    for _ in range(LONGEST_CHAIN):
        for booking in every:
            # An event that has fired is out of the queue, so a trigger cannot bring the chain back to it.
            tails = (chains[id(each)] for each in onward[id(booking)])
            tail = max((each for each in tails if not any(link is booking for link in each)), key=len, default=[])
            chains[id(booking)] = max(chains[id(booking)], [booking, *tail[:LONGEST_CHAIN]], key=len)
    overlong = [booking for booking in every if len(chains[id(booking)]) > LONGEST_CHAIN]
    inner = {id(chains[id(booking)][1]) for booking in overlong}
    heads = [booking for booking in overlong if id(booking) not in inner] or overlong[:1]
    return (chains[id(booking)] for booking in heads)


def _set_off(booking: Schedule, bookings: dict[str, list[Schedule]]) -> Iterator[Schedule]:
    for effect in booking.effects:
        if isinstance(effect, Schedule) and effect.delay == 0:
            yield effect
        elif isinstance(effect, Trigger):
            yield from bookings[effect.event]
