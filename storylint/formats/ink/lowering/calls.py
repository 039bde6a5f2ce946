"""Lowers diverts, tunnels, threads and calls of functions, with their arguments and the visits that they count."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from storylint.formats.ink import syntax
from storylint.formats.ink.lowering.context import Frame, Inlined
from storylint.formats.ink.lowering.expressions import ExpressionLowering
from storylint.formats.ink.runtime.operators import Target
from storylint.formats.ink.runtime.text import Sign
from storylint.formats.ink.symbols import LOCALS, PLACES, Kind, Scope, Symbol
from storylint.formats.ink.syntax import Call, Divert, Node
from storylint.program import blocks
from storylint.program.blocks import Ask, End, Goto, Mark, Return, Switch, Thread
from storylint.program.expressions import (
    TRUE,
    Apply,
    Const,
    Doubt,
    Expression,
    Operation,
    Unknown,
    Variable,
    plain,
    variables_in,
)
from storylint.program.values import UNKNOWN

_LARGEST_INLINED = 80
_APPEND = Operation("append", lambda text, part: (*text, part))


@dataclass
class _Arguments:
    values: dict[Symbol, Expression] = field(default_factory=dict)
    references: dict[Symbol, Variable] = field(default_factory=dict)


class CallLowering(ExpressionLowering):
    @abstractmethod
    def scope_body(self) -> None:
        """Lowers the current frame."""

    @contextmanager
    def in_frame(self, frame: Frame) -> Iterator[None]:
        outer, self.frame = self.frame, frame
        yield
        self.frame = outer

    def say(self, part: Expression) -> None:
        self.builder.assign(self.frame.sink, Apply(_APPEND, (self.frame.sink, part)))

    def count(self, place: Symbol) -> None:
        if place in self.reach.counted:
            self.builder.assign(self.visits(place), plain(self.visits(place), "+", Const(1)), place.at)
        if place in self.reach.timed:
            self.builder.assign(self.turns_since(place), Const(0), place.at)

    def ask(self, otherwise: blocks.Block) -> None:
        self.builder.leave(Ask(otherwise, self.places.get(self.frame.scope)))

    def done(self) -> None:
        stop = self.builder.block()
        stop.exit = End(self.places.get(self.frame.scope))
        self.ask(stop)

    def divert(self, node: Divert) -> None:
        builder, name = self.builder, syntax.dotted(node.path)
        if node.kind == "onwards":
            self._onwards(node)
        elif name == "DONE":
            self.done()
        elif node in self.names.bindings:
            self._dispatch(node, self._transfer)
        elif name == "END" or node.kind == "divert":  # A broken link is taken for a branch that is yet to be written.
            builder.leave(End(self.places.get(self.frame.scope)))

    def _onwards(self, node: Divert) -> None:
        help = "enter this knot as a tunnel, `-> knot ->`, or leave it by a divert"
        stray = self.failing("`->->` is reached with no tunnel to return from", node.at, help)
        if self.frame.is_function:
            self.builder.goto(stray)
        elif node not in self.names.bindings:
            self.builder.leave(Return(stray))
        else:

            def onwards(node: Divert, place: Symbol, is_computed: bool) -> None:
                arguments = self._arguments(node, place)
                arguments.values = {local: self.spilled(value) for local, value in arguments.values.items()}
                self.builder.leave(Return(stray, instead := self.builder.block()), instead)
                self._enter(place, arguments, is_computed=True)

            self._dispatch(node, onwards)

    def _dispatch(self, node: Divert | Call, lower: Callable[..., None]) -> None:
        """Lowers the node once for each place that it can name."""
        symbol = self.names.bindings[node]
        if symbol.kind in PLACES:
            lower(node, symbol, False)
            return
        is_call = isinstance(node, Call)
        places = [place for place in self.inference.targets(symbol) if (place.kind is Kind.FUNCTION) == is_call]
        cases = {Target(place.full_name): self.builder.block() for place in places}
        if places and self._is_always_set(symbol) and self.inference.types(symbol) - {UNKNOWN} <= set(places):
            otherwise = cases[Target(places[-1].full_name)]
        else:
            otherwise = self.failing(f"`{symbol.name}` holds no divert target here", node.at)
        self.builder.leave(Switch(self.read(symbol), cases, otherwise))
        after = None
        for place in places:
            self.builder.current = cases[Target(place.full_name)]
            if len(place.parameters) > len(node.arguments):
                self.builder.goto(self.failing(f"`{place.full_name}` is not given its arguments", node.at))
                continue
            lower(node, place, True)
            if self.builder.current:
                self.builder.goto(after := after or self.builder.block())
        self.builder.current = after

    def _is_always_set(self, variable: Symbol) -> bool:
        """A divert from outside to a label passes over the parameters."""
        body = variable.scope.body.at
        uses = (use for label in variable.scope.labels.values() for use in label.uses if use.role != "read")
        is_entered_within = any(
            use.role == "value" or use.at.path != body.path or not body.start <= use.at.start < body.end for use in uses
        )
        return variable.kind is Kind.VARIABLE or (variable.kind is Kind.PARAMETER and not is_entered_within)

    def _arguments(self, node: Divert | Call, place: Symbol) -> _Arguments:
        arguments = _Arguments()
        given = node.arguments[len(node.arguments) - len(place.parameters) :]
        for index, (parameter, argument) in enumerate(zip(place.parameters, given, strict=True)):
            local = self.names.scope_of[place].locals[parameter.name.text]
            if parameter.is_reference:
                arguments.references[local] = self.storage(self.names.bindings[argument])
            else:
                value = self.value(argument, keeps_origins=local in self.inference.remembering)
                must_keep = any(map(self.has_effects, given[index + 1 :]))
                arguments.values[local] = self.spilled(value) if must_keep else value
        return arguments

    def _transfer(self, node: Divert, place: Symbol, is_computed: bool) -> None:
        arguments = self._arguments(node, place)
        if node.kind == "divert":
            self._enter(place, arguments, is_computed)
            return
        scope = self.names.scope_at(place)
        shared = self.reach.local_names(scope) if self.frame.scope.locals else set()
        saves = [variable for variable in self.locals() if variable.name in shared]
        if node.kind == "tunnel":
            self._call(place, arguments, saves, is_computed)
        else:
            self.builder.leave(Thread(start := self.builder.block(), then := self.builder.block(), (*saves,)), start)
            self._enter(place, arguments, is_computed)
            self.builder.current = then

    def _call(self, place: Symbol, arguments: _Arguments, saves: list[Variable], is_computed: bool) -> None:
        """A `ref` to a local that the callee may use for itself goes through a cell, which is copied in and out."""
        builder = self.builder
        cells = {local: self.hidden("cell", local) for local in arguments.references}
        lent = [
            (local, variable, self.spilled(variable), self.scratch())
            for local, variable in arguments.references.items()
            if variable in saves or (variable.hidden and variable is not cells[local])
        ]
        for local, _, value, outer in lent:
            builder.assign(outer, cells[local])
            builder.assign(cells[local], value)
            arguments.references[local] = cells[local]
        kept = (*saves, *(outer for *_, outer in lent))
        builder.leave(blocks.Call(start := builder.block(), then := builder.block(), kept), start)
        self._enter(place, arguments, is_computed, is_new_frame=True)
        builder.current = then
        results = [self.spilled(cells[local]) for local, *_ in lent]
        for local, _, _, outer in lent:
            builder.assign(cells[local], outer)
        for (_, variable, _, _), result in zip(lent, results, strict=True):
            builder.assign(variable, result)

    def _enter(self, place: Symbol, arguments: _Arguments, is_computed: bool, is_new_frame: bool = False) -> None:
        scope = self.names.scope_at(place)
        self._pass(arguments.values, scope if is_new_frame else None)
        is_within = place.kind is Kind.LABEL and scope is self.frame.scope
        frame = self.frame if is_within else self.frame_of(scope, arguments.references, self.frame.sink)
        self.arrive(place, self.frame.scope, is_computed)
        self.builder.leave(Goto(self.label_block(frame, place) if place.kind is Kind.LABEL else frame.start))

    def _pass(self, values: dict[Symbol, Expression], fresh: Scope | None) -> None:
        """Assigns the parameters all at once. The temporaries of a `fresh` scope start again from 0."""
        written = {self.variable(local) for local in values}
        for local, value in values.items():
            if len(values) > 1 and not written.isdisjoint(variables_in(value)):
                values[local] = self.spilled(value)
        for local, value in values.items():
            self.builder.assign(self.variable(local), value, local.at)
        for local in fresh.locals.values() if fresh else ():
            if local.kind is Kind.TEMPORARY:
                self.builder.assign(self.variable(local), Const(0))

    def arrive(self, place: Symbol, source: Scope, is_computed: bool = False) -> None:
        """Counts what flow enters from outside. A jump to a computed target counts that target alone, and always."""
        inside = set(source.outwards())
        for scope in reversed(list(self.names.scope_at(place).outwards())):
            if scope.symbol and (scope.symbol is place if is_computed else scope not in inside):
                self.count(scope.symbol)
            if scope not in inside and scope in self.places and scope.symbol is not place:
                self.builder.add(Mark(self.places[scope]))
        for gather in () if is_computed else self.reach.gathers_opened_by(place):
            self.count(gather)

    def call(self, node: Call) -> Expression:
        symbol = self.names.bindings.get(node)
        if symbol and symbol.kind is Kind.FUNCTION:
            return self._function(node, symbol, False)
        result = self.scratch()

        def lower(node: Call, function: Symbol, is_computed: bool) -> None:
            self.builder.assign(result, self._function(node, function, is_computed))

        if symbol and symbol.kind in (Kind.VARIABLE, *LOCALS):
            self._dispatch(node, lower)
            return result
        doubt = self._doubt(node, symbol)
        self.builder.assign(result, Unknown(doubt))
        stand_in = next(iter(self.inference.callees(node)), None)
        if stand_in and stand_in.kind is Kind.FUNCTION and len(stand_in.parameters) == len(node.arguments):
            with self.builder.only_if(Unknown(doubt, usual=TRUE)):
                lower(node, stand_in, False)
        else:
            self.values(node.arguments)
        return result

    def _doubt(self, node: Call, symbol: Symbol | None) -> Doubt:
        if not symbol or symbol.kind is not Kind.EXTERNAL:
            return Doubt("not understood", node.at, f"the call of `{node.path[0].text}`, which is no function")
        return self.external_doubts.setdefault(
            symbol, Doubt("external", symbol.at, f"the external function `{symbol.name}`")
        )

    def _function(self, node: Call, function: Symbol, is_computed: bool) -> Expression:
        scope = self.names.scope_of[function]
        arguments = self._arguments(node, function)
        speaks = self.reach.speaks(scope)
        if speaks:
            self.say(Const(Sign.CALL))
        if self.reach.inlined_size(scope, _LARGEST_INLINED) <= _LARGEST_INLINED:
            result = self._inline(function, arguments)
        else:
            is_reentered = self.frame.scope in self.reach.beyond(scope)
            self._call(function, arguments, [*self.locals(), *self.frame.scratch] if is_reentered else [], is_computed)
            result = self.spilled(self.hidden("result", function))
        if speaks:
            self.say(Const(Sign.RETURN))
        return result

    def _inline(self, function: Symbol, arguments: _Arguments) -> Expression:
        """Constant arguments stay constants, so that the prover sees which item or number a helper is given."""
        scope = self.names.scope_of[function]
        only: Node | None = scope.body.items[0] if len(scope.body.items) == 1 else None
        formula = only.value if isinstance(only, syntax.Return) else None
        is_pure = formula is not None and not self.has_effects(formula)
        bound: dict[Symbol, Expression] = {
            local: value
            for local, value in arguments.values.items()
            if isinstance(value, Const) or (is_pure and isinstance(value, Variable))
            if all(use.role == "read" for use in local.uses)
        }
        self._pass({local: value for local, value in arguments.values.items() if local not in bound}, scope)
        self.count(function)
        frame = Frame(
            scope, self.frame.start, bound | arguments.references, self.frame.sink, scratch=self.frame.scratch
        )
        with self.in_frame(frame):
            if formula:
                value = self.value(formula, keeps_origins=function in self.inference.remembering)
                return value if is_pure and len(bound) == len(arguments.values) else self.spilled(value)
            frame.inlined = Inlined(self.scratch(), self.builder.block())
            self.scope_body()
            self.builder.current = frame.inlined.after
        return frame.inlined.result

    def leave_function(self, value: Expression) -> None:
        if inlined := self.frame.inlined:
            self.builder.assign(inlined.result, value)
            self.builder.goto(inlined.after)
        else:
            self.builder.assign(self.hidden("result", self.frame.scope.symbol), value)
            self.builder.leave(Return())
