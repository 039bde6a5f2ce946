"""Reads the Kleene scenario format."""

from dataclasses import replace
from typing import get_args

from storylint.formats.kleene.reader import world
from storylint.formats.kleene.reader.deviations import Deviations
from storylint.formats.kleene.reader.dialects import modernise
from storylint.formats.kleene.reader.duplicates import repeated_locations
from storylint.formats.kleene.reader.indentation import mend_indentation
from storylint.formats.kleene.reader.logic import read_condition, read_effects, seconds
from storylint.formats.kleene.reader.outline import blocks_under, first_node, link_at
from storylint.formats.kleene.reader.stray_keys import report_stray_keys
from storylint.formats.kleene.reader.violations import as_causes
from storylint.model.fault import Outcome
from storylint.model.logic import Kind, Variable
from storylint.model.scenario import Ending, Improvisation, Link, Named, Node, Option, Scenario
from storylint.source.interruption import allow_interruption
from storylint.source.problem import Problem
from storylint.source.shape import check_shape
from storylint.source.tree import Mapping, Scalar

_OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


def read_kleene(written: Mapping) -> tuple[Scenario, list[Problem]]:
    deviations = Deviations()
    misplaced = mend_indentation(written)
    modernise(written, deviations)
    shaped = check_shape(written, "scenario")
    top = shaped.top
    report_stray_keys(top, deviations)
    initial_world, external = top.mapping("initial_world"), top.mapping("external")
    nodes = {key.text: _node(key, block) for key, block in blocks_under(top, "nodes")}
    name = top.scalar("name")
    scenario = Scenario(
        name=name.text if name else top.span.path.stem,
        span=name.span if name else top.span.first_line(),
        start=link_at(top, "start_node") or first_node(nodes),
        nodes=nodes,
        endings={key.text: _ending(key, block) for key, block in blocks_under(top, "endings")},
        initial=tuple(world.read_initial(top.mapping("initial_character"), initial_world)),
        events=world.read_events(initial_world),
        locations=world.read_locations(initial_world),
        travel=world.read_travel(top),
        provided=frozenset(
            Variable(kind, scalar.text)
            for kind, key in ((Kind.FLAG, "flags"), (Kind.ITEM, "items"))
            for scalar in external.scalars(key)
        ),
        entries=tuple(Link(scalar.text, scalar.span) for scalar in external.scalars("entries")),
    )
    violations = as_causes(shaped.problems, top)
    return scenario, [*misplaced, *deviations.problems(), *violations, *repeated_locations(initial_world)]


def _node(key: Scalar, block: Mapping) -> Node:
    allow_interruption()
    options = block.mapping("choice").mappings("options")
    return Node(
        id=key.text,
        span=key.span,
        extent=block.span,
        options=tuple(_option(position, option) for position, option in enumerate(options, 1)),
        title=block.text("title"),
        narrative=block.text("narrative") or "",
        gate=read_condition(block.get("precondition")),
        redirect=link_at(block, "blocked_next_node"),
        has_blocked_narrative="blocked_narrative" in block,
        on_enter=read_effects(block, "on_enter"),
        elapsed=seconds(block.mapping("elapsed_since_previous")) or 0,
        scene_break=block.truth("scene_break", False),
    )


def _option(position: int, block: Mapping) -> Option:
    name = block.scalar("id")
    improvised = block.text("next") == "improvise"
    if improvised:
        outcomes = block.mapping("outcome_nodes")
        links = [replace(link, outcome=outcome) for outcome in _OUTCOMES if (link := link_at(outcomes, outcome))]
    else:
        links = [link] if (link := link_at(block, "next_node")) else []
    return Option(
        id=name.text if name else f"#{position}",
        span=name.span if name else block.span.first_line(),
        text=block.text("text") or "",
        links=tuple(links),
        guard=read_condition(block.get("precondition")),
        effects=read_effects(block, "consequence"),
        cell=block.text("cell"),
        improvisation=_improvisation(block.mapping("improvise_context")) if improvised else None,
        narrative=block.text("narrative") or "",
    )


def _improvisation(block: Mapping) -> Improvisation:
    permits, blocks = (tuple(Named(s.text, s.span) for s in block.scalars(key)) for key in ("permits", "blocks"))
    return Improvisation(block.text("theme"), permits, blocks, "limbo_fallback" in block)


def _ending(key: Scalar, block: Mapping) -> Ending:
    return Ending(
        key.text, key.span, block.span, block.text("type"), block.text("title"), block.text("narrative") or ""
    )
