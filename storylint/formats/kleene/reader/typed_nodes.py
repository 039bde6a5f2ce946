"""Reads the dialect whose nodes have a `type` (story, choice, ending) and whose effects are `logic` strings."""

import re
from collections.abc import Iterator

from storylint.formats.kleene.reader.outline import blocks_under, first_node, link_at
from storylint.formats.kleene.reader.violations import as_causes
from storylint.model.logic import Add, Assign, Effect, Kind, UnknownEffect, Variable
from storylint.model.scenario import Ending, Initial, Node, Option, Scenario
from storylint.source.problem import Problem
from storylint.source.shape import check_shape
from storylint.source.tree import Mapping, Scalar

_STATEMENT = re.compile(r"""(?:'[^']*'|"[^"]*"|[^;])+""")
_CHANGE = re.compile(
    r"""(?P<name>\w+)\s*(?P<sign>[-+]?)=\s*(?:(?P<number>[-+]?\d{1,30}(?:\.\d+)?)|(?P<text>'[^']*'|"[^"]*"))"""
)


def is_typed_nodes(top: Mapping) -> bool:
    nodes = [block for _, block in blocks_under(top, "nodes")]
    typed = sum("content" in node or "choices" in node for node in nodes)
    return "endings" not in top and typed > sum("narrative" in node or "choice" in node for node in nodes)


def read_typed_nodes(written: Mapping) -> tuple[Scenario, list[Problem]]:
    shaped = check_shape(written, "scenario-typed-nodes")
    top = shaped.top
    nodes, endings = {}, {}
    for key, block in blocks_under(top, "nodes"):
        title, content = block.text("title"), block.text("content") or ""
        if block.text("type") == "ending":
            endings[key.text] = Ending(key.text, key.span, block.span, None, title, content)
        else:
            options, effects = tuple(_options(block)), tuple(_effects(block))
            nodes[key.text] = Node(key.text, key.span, block.span, options, title, content, on_enter=effects)
    name = top.mapping("metadata").scalar("title")
    scenario = Scenario(
        name=name.text if name else top.span.path.stem,
        span=name.span if name else top.span.first_line(),
        start=link_at(top, "initial_node") or link_at(top, "start_node") or first_node(nodes),
        nodes=nodes,
        endings=endings,
        initial=tuple(_initial(top.mapping("state"))),
        has_conditions=False,
    )
    message = "this scenario is in an older dialect, with typed nodes and `logic` strings; it is read as such"
    dialect = Problem("dialect-spelling", message, top.entries["nodes"].key.span)
    return scenario, [dialect, *as_causes(shaped.problems, top)]


def _options(node: Mapping) -> Iterator[Option]:
    onward = link_at(node, "next")
    choices = node.mappings("choices")
    for position, choice in enumerate(choices, 1):
        link = link_at(choice, "next") or onward
        name, text = choice.text("id") or f"#{position}", choice.text("text") or ""
        yield Option(name, choice.span.first_line(), text, (link,) if link else (), effects=tuple(_effects(choice)))
    if onward and not choices:
        yield Option("#1", onward.span, "", (onward,), automatic=True)


def _effects(owner: Mapping) -> Iterator[Effect]:
    """The strings are matched, never executed."""
    logic = owner.scalar("logic")
    if logic is None:
        return
    at = logic.span.first_line()
    for statement in filter(None, map(str.strip, _STATEMENT.findall(logic.text))):
        change = _CHANGE.fullmatch(statement)
        if not change or (change["sign"] and change["text"]):
            yield UnknownEffect(at, frozenset(re.findall(r"\w+", statement)))
        elif change["text"]:
            yield Assign(Variable(Kind.TRAIT, change["name"]), change["text"][1:-1], at)
        else:
            variable = Variable(Kind.TRAIT, change["name"])
            number = float(change["number"]) if "." in change["number"] else int(change["number"])
            if change["sign"]:
                yield Add(variable, -number if change["sign"] == "-" else number, at)
            else:
                yield Assign(variable, number, at)


def _initial(state: Mapping) -> Iterator[Initial]:
    for group in state.entries:
        for key, block in blocks_under(state, group):
            if isinstance(value := block.get("initial"), Scalar):
                yield Initial(Variable(Kind.TRAIT, key.text), value.value, key.span)
