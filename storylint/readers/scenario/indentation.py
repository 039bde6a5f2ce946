"""Finds nodes that slipped out of `nodes:` by their indentation, and puts them back so that checking can go on."""

from storylint.model.wording import counted
from storylint.source.problem import Problem, Related
from storylint.source.schema import load_schema
from storylint.source.tree import Entry, Mapping, Value, scalars_in


def regather_nodes(top: Mapping) -> list[Problem]:
    if "nodes" not in top:
        return []
    schema = load_schema("scenario")
    nodes = top.mapping("nodes")
    outside = _strays(top, schema["properties"])
    inside = [
        stray
        for _, node in nodes.entries.values()
        if isinstance(node, Mapping)
        for stray in _strays(node, schema["$defs"]["node"]["properties"])
    ]
    if not outside and not inside:
        return []
    # A block at the top that nothing links to is a template for aliases, not a lost node.
    linked = {scalar.text for scalar in scalars_in(top)}
    problems = []
    for strays, where, help in (
        (outside, "at the top level of the file", "indent it to line up with the other nodes under `nodes:`"),
        (inside, "inside another node", "move it left to line up with the other nodes"),
    ):
        lost = [(parent, entry) for parent, entry in strays if entry.key.text not in nodes]
        if not any(entry.key.text in linked for _, entry in lost):
            continue
        for parent, entry in lost:
            parent.entries.pop(entry.key.text, None)
            nodes.entries[entry.key.text] = entry
        first, *others = (entry.key for _, entry in lost)
        more = f", and so are {counted(len(others), 'more node')}" if len(others) > 1 else ""
        message = f"wrong indentation: the node `{first.text}` is {where}, where play cannot find it{more}"
        related = tuple(Related(key.span, f"`{key.text}` has the same indentation") for key in others)
        problems.append(Problem("schema-violation", message, first.span, help, related))
        top.entries["nodes"] = Entry(top.entries["nodes"].key, nodes)
    return problems


def _strays(parent: Mapping, known: dict[str, object]) -> list[tuple[Mapping, Entry]]:
    return [(parent, entry) for name, entry in parent.entries.items() if name not in known and _is_node(entry.value)]


def _is_node(value: Value) -> bool:
    return isinstance(value, Mapping) and "options" in value.mapping("choice")
