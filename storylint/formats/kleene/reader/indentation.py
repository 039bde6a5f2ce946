"""Finds blocks that slipped out of place by their indentation, and puts them back so that checking can go on."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import pairwise

from storylint.model.wording import counted
from storylint.source.problem import Problem, Related
from storylint.source.schema import load_schema
from storylint.source.tree import Entry, Mapping, Scalar, Value, scalars_in

_Stray = tuple[Mapping, Entry]
"""An entry, with the block that it is written in."""


def mend_indentation(top: Mapping) -> list[Problem]:
    if "nodes" not in top:
        return []
    linked = cache(lambda: {scalar.text for scalar in scalars_in(top)})
    return [
        *_lift_sections(top, linked),
        *_regather(top, "node", _is_node, linked),
        *_rejoin_parts(top, "node", linked),
        *_regather(top, "ending", _is_ending, linked),
        *_rejoin_parts(top, "ending", linked),
    ]


def _lift_sections(top: Mapping, linked: Callable[[], set[str]]) -> Iterator[Problem]:
    nodes = top.mapping("nodes")
    if "endings" in nodes and "endings" not in top and "endings" not in linked():
        entry = top.entries["endings"] = nodes.entries.pop("endings")
        yield _problem("`endings` is under `nodes:`", "move it left to line up with `nodes:`", entry.key)


def _regather(
    top: Mapping, noun: str, fits: Callable[[Value], bool], linked: Callable[[], set[str]]
) -> Iterator[Problem]:
    """Nodes, or endings, that stand too far left or right."""
    schema, section = load_schema("scenario"), f"{noun}s"
    own_keys, home = schema["$defs"][noun]["properties"], top.mapping(section)
    if section not in top:
        return
    outside = _strays(top, schema["properties"], fits)
    # One that is moved left takes in those that follow it.
    outside += [stray for _, entry in outside for stray in _strays(entry.value, own_keys, fits)]
    inside = [stray for entry in home.entries.values() for stray in _strays(entry.value, own_keys, fits)]
    for strays, where, help in (
        (outside, "at the top level of the file", f"indent it to line up with the other {section} under `{section}:`"),
        (inside, f"inside another {noun}", f"move it left to line up with the other {section}"),
    ):
        lost = [(parent, entry) for parent, entry in strays if entry.key.text not in home]
        # A block that nothing links to is a template for aliases.
        if not any(entry.key.text in linked() for _, entry in lost):
            continue
        for parent, entry in lost:
            parent.entries.pop(entry.key.text, None)
            home.entries[entry.key.text] = entry
        top.entries[section] = Entry(top.entries[section].key, home)
        first, *others = (entry.key for parent, entry in lost if strays is inside or parent is top)
        more = f", and so are {counted(len(others), f'more {noun}')}" if len(others) > 1 else ""
        related = tuple(Related(key.span, f"`{key.text}` has the same indentation") for key in others)
        yield _problem(f"the {noun} `{first.text}` is {where}", help, first, more, related)


def _rejoin_parts(top: Mapping, noun: str, linked: Callable[[], set[str]]) -> Iterator[Problem]:
    """A `choice`, a `narrative` or the like, moved left to where it reads as a node or an ending of its own."""
    own_keys, section = load_schema("scenario")["$defs"][noun]["properties"], top.mapping(f"{noun}s")
    for (name, block), (key, part) in pairwise(list(section.entries.values())):
        is_part = key.text in own_keys and key.text not in linked() and not _stands_alone(part)
        if is_part and isinstance(block, Mapping) and key.text not in block and name.text in section:
            block.entries[key.text] = section.entries.pop(key.text)
            if isinstance(part, Mapping):  # It took in the keys that follow it.
                block.entries.update({each: part.entries.pop(each) for each in list(part.entries) if each in own_keys})
            yield _problem(f"`{key.text}` is outside the {noun} `{name.text}`", f"indent it under that {noun}", key)


def _problem(fault: str, help: str, key: Scalar, more: str = "", related: tuple[Related, ...] = ()) -> Problem:
    message = f"wrong indentation: {fault}, where play cannot find it{more}"
    return Problem("schema-violation", message, key.span, help, related)


def _strays(parent: Value, known: Collection[str], fits: Callable[[Value], bool]) -> list[_Stray]:
    if not isinstance(parent, Mapping):
        return []
    return [(parent, entry) for name, entry in parent.entries.items() if name not in known and fits(entry.value)]


def _is_node(value: Value) -> bool:
    return isinstance(value, Mapping) and "options" in value.mapping("choice")


def _stands_alone(value: Value) -> bool:
    """It has a text of its own, and is no condition that took in the text below it."""
    return isinstance(value, Mapping) and "narrative" in value and not {"type", "choice"} <= value.entries.keys()


def _is_ending(value: Value) -> bool:
    return isinstance(value, Mapping) and "narrative" in value and "type" in value
