"""Keys that would change play, written where play does not look.

The format lets an author add keys of their own, so only these are reported: a key that belongs in another block, and a
key of any name that holds conditions or consequences.
"""

from collections.abc import Iterator

from storylint.formats.kleene.reader.deviations import Deviations
from storylint.formats.kleene.reader.outline import blocks_under
from storylint.model import causes
from storylint.source.schema import Schema, load_schema
from storylint.source.tree import Mapping, Sequence, Value, is_empty, scalars_in

_Homes = dict[str, tuple[str, ...]]
"""Where keys belong. Each block has its own list, since `environment` on a node, say, is only an author's remark."""

_SETUP: _Homes = {
    "to the top level": ("start_node", "endings", "initial_character", "initial_world", "travel_config"),
    "under `initial_character`": ("traits", "inventory", "relationships", "flags"),
    "under `initial_world`": ("current_location", "locations", "location_state", "npc_locations", "scheduled_events"),
}
_LOCATION: _Homes = {"under `initial_state`": ("flags", "environment", "properties")}
_PLAY: _Homes = {
    "to a node": ("on_enter", "blocked_next_node", "elapsed_since_previous"),
    "to an option": ("consequence", "consequences", "next_node", "outcome_nodes", "improvise_context"),
    "to a node, or to each option that it should shut": ("precondition",),
}
_OPTION: _Homes = {
    **_PLAY,
    "under `improvise_context`": ("permits", "blocks"),
    "under `outcome_nodes`": ("discovery", "constraint"),
}


def report_stray_keys(top: Mapping, deviations: Deviations) -> None:
    for where, block, schema, homes in _open_blocks(top):
        known = schema["properties"]
        for name, (key, value) in block.entries.items():
            if name in known or is_empty(value) or not (help := _remedy(name, value, known, homes)):
                continue
            if _holds(value) == "condition":
                message = f"`{name}` {where} is never tested, so it shuts nothing"
            else:
                message = f"`{name}` {where} is never read, so it changes nothing"
            deviations.add(message, key.span, help, rule="ignored-key", explains=lost_with(value))


def lost_with(value: Value) -> tuple[str, ...]:
    """The causes that a value stands for when play cannot read it. A condition that is lost supplies nothing."""
    if _holds(value) == "condition":
        return ()
    keys = value.entries if isinstance(value, Mapping) else ()
    return tuple(map(causes.misplaced, dict.fromkeys((*keys, *(scalar.text for scalar in scalars_in(value))))))


def _remedy(name: str, value: Value, known: Schema, homes: _Homes) -> str | None:
    # Before the nodes, a block of any name may be there for aliases to repeat.
    held = None if homes is _SETUP else _holds(value)
    meant = ("precondition",) if held == "condition" else ("consequence", "on_enter") if held else (name,)
    if right := next((key for key in meant if key in known), None):
        return f"put what it holds under `{right}`"
    return next((f"move it {home}" for home, keys in homes.items() if meant[0] in keys), None)


def _holds(value: Value) -> str | None:
    """Whether the value is made of conditions, or of consequences."""
    first = value.items[0] if isinstance(value, Sequence) and value.items else value
    kind = first.text("type") if isinstance(first, Mapping) else None
    parts = load_schema("scenario")["$defs"]
    return next((part for part in ("condition", "consequence") if kind in parts[part]["x-variants"]), None)


def _open_blocks(top: Mapping) -> Iterator[tuple[str, Mapping, Schema, _Homes]]:
    schema = load_schema("scenario")
    parts = schema["$defs"]
    yield "at the top of the file", top, schema, _SETUP
    for key in ("initial_character", "initial_world"):
        yield f"under `{key}`", top.mapping(key), schema["properties"][key], _SETUP
    for location in top.mapping("initial_world").mappings("locations"):
        yield "on a location", location, parts["location"], _LOCATION
    for _, node in blocks_under(top, "nodes"):
        options = node.mapping("choice").mappings("options")
        if options:  # A node with none is a dead end and nothing else.
            yield "on a node", node, parts["node"], _PLAY
            yield "on `choice`", node.mapping("choice"), parts["node"]["properties"]["choice"], _PLAY
        yield from (("on an option", option, parts["option"], _OPTION) for option in options)
    for _, ending in blocks_under(top, "endings"):
        yield "on an ending", ending, parts["ending"], _PLAY
