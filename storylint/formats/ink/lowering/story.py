"""Lowers a whole story, with the ways in which a host game may enter it."""

from dataclasses import dataclass

from storylint.formats.ink.host import Host
from storylint.formats.ink.lowering.context import StoryContext
from storylint.formats.ink.lowering.safe_exit import allow_safe_exits
from storylint.formats.ink.lowering.weave import WeaveLowering
from storylint.formats.ink.symbols import LOCALS, Names, Symbol
from storylint.program.blocks import Assign, Entry, Mark, Program, Return
from storylint.program.expressions import Doubt, Unknown


@dataclass(frozen=True)
class Lowered:
    program: Program
    context: StoryContext


def lower(names: Names, host: Host, *, is_draft: bool = False) -> Lowered:
    """The story must have no errors but broken diverts. Raises UnreadableError."""
    lowering = WeaveLowering(names, host.variables)
    lowering.is_draft = is_draft
    builder, start = lowering.builder, lowering.frame.start
    for scope in lowering.places:
        if not (scope.symbol and any(parameter.is_reference for parameter in scope.symbol.parameters)):
            lowering.frame_of(scope)
    for place in host.entries:
        lowering.frame_of(lowering.names.scope_at(place))
    _drain(lowering)
    for scope in lowering.places:
        if scope not in lowering.lowered_scopes:
            lowering.frame_of(scope)
            _drain(lowering)
    allow_safe_exits(builder)
    entries = [Entry(start)]
    if host.entries:
        earlier_play = builder.block()
        for place, doubt in host.entries.items():
            entries.append(Entry(builder.block(), place.full_name))
            with builder.within(entries[-1].block):
                builder.call(earlier_play)
                _enter(lowering, place, doubt)
        with builder.within(earlier_play):
            _forget_state(lowering, Doubt("external", next(iter(host.entries.values())).at))
    return Lowered(builder.program(*entries), lowering)


def _drain(lowering: WeaveLowering) -> None:
    while lowering.pending:
        frame = lowering.pending.pop(0)
        lowering.lowered_scopes.add(frame.scope)
        with lowering.in_frame(frame), lowering.builder.within(frame.start):
            if frame.scope in lowering.places:
                lowering.builder.add(Mark(lowering.places[frame.scope]))
            lowering.scope_body()


def _forget_state(lowering: WeaveLowering, doubt: Doubt) -> None:
    """A game enters a knot whenever it likes, so whatever the story can change may have changed."""
    statements = (statement for block in lowering.builder.blocks for statement in block.statements)
    assigned = {statement.variable for statement in statements if isinstance(statement, Assign)}
    declared = (variable for symbol, variable in lowering.variables.items() if symbol.kind not in LOCALS)
    lasting = [variable for variable in (*declared, *lowering.lasting.values()) if variable in assigned]
    lowering.builder.havoc(lasting, doubt, may_leave_alone=True)
    lowering.builder.leave(Return())


def _enter(lowering: WeaveLowering, place: Symbol, doubt: Doubt) -> None:
    frame = lowering.frame_of(lowering.names.scope_at(place))
    for parameter in place.parameters:
        lowering.builder.assign(lowering.variable(frame.scope.locals[parameter.name.text]), Unknown(doubt))
    lowering.arrive(place, lowering.names.top)
    lowering.builder.goto(frame.labels.get(place, frame.start))
