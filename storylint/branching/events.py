"""Events that do nothing, and events that set each other off for longer than play allows."""

from collections.abc import Iterator

from storylint.branching.usage import Usage
from storylint.model.logic import Kind, Schedule, Trigger

LONGEST_CHAIN = 10


def idle_events(usage: Usage) -> Iterator[Schedule]:
    """The first booking of each event that has no effects, and that nothing tests."""
    for event in usage.variables(Kind.EVENT):
        bookings = [write.effect for write in usage.writes_of(event) if isinstance(write.effect, Schedule)]
        is_tested = event in usage.reads or event.name in usage.maybe_read
        if bookings and not is_tested and not any(booking.effects for booking in bookings):
            yield bookings[0]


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
