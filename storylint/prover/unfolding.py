"""Unfolds a program into an automaton.

Each block is copied for each stack of calls. A menu is spelt out by letting the player commit to a choice where it is
offered: the rest of the turn runs with that commitment, and the `Ask` goes on to its target.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from storylint.program import blocks
from storylint.program.blocks import Block, Offer, Program
from storylint.program.expressions import TRUE, AllOf, AnyOf, Const, Expression, Not, Variable, plain
from storylint.program.passes.constants import known_truth
from storylint.prover.automaton import Automaton, Context, Edge, Havoc, Node, Site, opened
from storylint.prover.budget import scaled_to_width
from storylint.prover.calls import Calls
from storylint.prover.ranges import INFINITY
from storylint.prover.shortcuts import Shortcuts

_MOST_NODES = 6_000
_NODES_PER_BLOCK = 4
_ATTEMPTS = (False, INFINITY), (False, 12), (False, 0), (True, 12)
_DEEPEST = 12
_LONGEST_REST = 150
_NOWHERE = Block()
"""The return point of a recursive call, which is entered only to see what it passes."""


class _Menu(Enum):
    NOTHING_YET = auto()
    SOMETHING = auto()
    STAYS_EMPTY = auto()
    """A commitment too: that no guard holds in this turn."""


class _Commitment(NamedTuple):
    offer: Offer
    calls: Context


class _Threads(NamedTuple):
    """One open thread, by where it goes on; or, if they recur, any number of these in any order."""

    ends: tuple[tuple[Block, Context], ...]
    recur: bool = False


class _Point(NamedTuple):
    block: Block
    calls: Context = ()
    threads: tuple[_Threads, ...] = ()
    menu: _Menu | _Commitment = _Menu.NOTHING_YET
    position: int = 0

    def at(self, block: Block, calls: Context | None = None) -> _Point:
        return _Point(block, self.calls if calls is None else calls, self.threads, self.menu)

    def within(self, thread: blocks.Thread) -> _Point:
        end = thread.then, self.calls
        first = next((at for at, each in enumerate(self.threads) if end in each.ends), len(self.threads))
        ends = dict.fromkeys([*(other for each in self.threads[first:] for other in each.ends), end])
        threads = (*self.threads[:first], _Threads(tuple(ends), recur=first < len(self.threads)))
        return _Point(thread.target, self.calls, threads, self.menu)

    def after_thread(self) -> list[_Point]:
        ends, recur = self.threads[-1]
        stacks = [self.threads[:-1], self.threads] if recur else [self.threads[:-1]]
        return [_Point(then, calls, threads, self.menu) for then, calls in ends for threads in stacks]

    @property
    def is_committed(self) -> bool:
        return self.menu is not _Menu.NOTHING_YET and self.menu is not _Menu.SOMETHING


class _TooLargeError(Exception):
    pass


def unfold(program: Program, slot_count: int) -> Automaton:
    """As exactly as is affordable. Large functions are summed up first, then all; at last, open calls are forgotten."""
    calls = Calls(program)
    limit = scaled_to_width(_MOST_NODES, slot_count) + _NODES_PER_BLOCK * len(program.blocks)
    for is_flat, largest_inlined in _distinct_attempts(program, calls):
        with suppress(_TooLargeError):
            return _Unfolding(program, calls, is_flat, largest_inlined, limit).automaton
    return _Unfolding(program, calls, True, 0, INFINITY).automaton


def _distinct_attempts(program: Program, calls: Calls) -> Iterable[tuple[bool, float]]:
    """Leaves out those that would come to the same as an earlier one."""
    callees = dict.fromkeys(block.exit.target for block in program.blocks if isinstance(block.exit, blocks.Call))
    sizes = [calls.size(callee) for callee in callees if calls.is_function(callee)]
    found: dict[tuple[bool, int], tuple[bool, float]] = {}
    for is_flat, largest in _ATTEMPTS:
        effect = is_flat and len(sizes) < len(callees), sum(size <= largest for size in sizes)
        found.setdefault(effect, (is_flat, largest))
    return found.values()


class _Unfolding:
    def __init__(self, program: Program, calls: Calls, is_flat: bool, largest_inlined: float, limit: float) -> None:
        self._largest_inlined = largest_inlined
        self._numbers: dict[_Point, int] = {}
        self._pending: list[tuple[Node, _Point]] = []
        self._shadows: dict[Variable, Variable] = {}
        self._callers: dict[Context, dict[Context, None]] = {}
        """For each context, those from which a call opens it. There are several only where calls recur."""
        self._returns: dict[Context, list[tuple[Node, _Point]]] = {}
        self._idle: dict[_Point, bool] = {}
        self._calls = calls
        self._shortcuts = Shortcuts(program)
        self._negated = cache(Not)
        """One object for all copies of a test, since what is known of an expression is kept by its identity."""
        self.automaton = Automaton(is_flat=is_flat)
        self.automaton.entries = [self._turn_start(entry.block, ()) for entry in program.entries]
        while self._pending:
            if len(self.automaton.nodes) > limit:
                raise _TooLargeError
            self._fill(*self._pending.pop())
        self.automaton.shadows = list(self._shadows.values())

    def _number(self, point: _Point) -> int:
        if (number := self._numbers.get(point)) is None:
            number = self._numbers[point] = self._add(node := Node(point.block))
            self._pending.append((node, point))
        return number

    def _add(self, node: Node) -> int:
        self.automaton.nodes.append(node)
        return len(self.automaton.nodes) - 1

    def _turn_start(self, block: Block, calls: Context) -> int:
        number = self.automaton.turn_starts[block, calls] = self._number(_Point(block, calls))
        self.automaton.nodes[number].begins_turn = True
        return number

    def _fill(self, node: Node, start: _Point) -> None:
        point = self._take_statements(node, start)
        while point and not _heeds_offers(point.menu) and (later := self._shortcuts.after.get(point.block)):
            if self._shortcuts.is_join(later):
                node.is_total = True
                self._go(node, TRUE, point.at(later))
                return
            node.block = later
            point = self._take_statements(node, point.at(later))
        if point:
            self._leave(node, point)

    def _take_statements(self, node: Node, point: _Point) -> _Point | None:
        """Gives the point at the block's exit, unless the node ends before that."""
        statements = point.block.statements
        for position in range(point.position, len(statements)):
            match statement := statements[position]:
                case blocks.Assign():
                    node.ops.append(statement)
                case blocks.Mark(place, keeps) if not point.is_committed:
                    node.ops.append(Site(place, keeps))
                case blocks.Abandon(calls, menu):
                    if menu and point.is_committed:
                        return None
                    point = point._replace(calls=(), threads=()) if calls else point
                    point = point._replace(menu=_Menu.NOTHING_YET) if menu else point
                case Offer() if _heeds_offers(point.menu):
                    self._offer(node, point._replace(position=position))
                    return None
        return point

    def _offer(self, node: Node, point: _Point) -> None:
        """Takes a whole run of offers at once, since nothing changes between them."""
        offers = []
        for statement in point.block.statements[point.position :]:
            if not isinstance(statement, Offer):
                break
            offers.append(statement)
        after = point._replace(position=point.position + len(offers))
        open_ones = [offer for offer in offers if known_truth(offer.guard) is not False]
        if not point.is_committed:
            node.ops += [Site(offer.choice) for offer in offers]
            for offer in open_ones:
                if not offer.is_fallback:
                    self._commit(node, offer.guard, offer, after)
            self._go(node, TRUE, after._replace(menu=_Menu.SOMETHING))
        if point.menu is _Menu.SOMETHING:
            return
        shut = [offer.guard for offer in open_ones if not offer.is_fallback]
        for offer in open_ones if isinstance(point.menu, _Menu) else ():
            if offer.is_fallback:
                self._commit(node, _none_of(shut, offer.guard), offer, after)
                shut.append(offer.guard)
        self._go(node, _none_of(shut), after._replace(menu=after.menu if point.is_committed else _Menu.STAYS_EMPTY))

    def _commit(self, node: Node, guard: Expression, offer: Offer, after: _Point) -> None:
        if known_truth(guard) is False:
            return
        if not offer.is_fallback and self._is_idle(after._replace(menu=_Menu.SOMETHING), 0):
            node.edges.append(Edge(guard, self._turn_start(offer.target, after.calls), offer.choice, ends_turn=True))
            return
        to = self._number(after._replace(menu=_Commitment(offer, after.calls)))
        if offer.captures:
            copies = [blocks.Assign(self._shadow(each), each) for each in offer.captures]
            to = self._add(Node(after.block, [*copies], [Edge(TRUE, to)], is_total=True))
        node.edges.append(Edge(guard, to))

    def _is_idle(self, point: _Point, depth: int) -> bool:
        """Whether play surely goes from here to the menu without changing anything."""
        if point not in self._idle:
            self._idle[point] = False
            rest, exit = point.block.statements[point.position :], point.block.exit
            if depth > _LONGEST_REST or any(isinstance(each, blocks.Assign | blocks.Abandon) for each in rest):
                return False
            onward = [point.at(target) for target in blocks.targets_of(exit)]
            if isinstance(exit, blocks.Ask):
                onward = point.after_thread() if point.threads else []
                is_plain = not any(self._calls.saved[each.block] for each in onward)
            elif isinstance(exit, blocks.Thread):
                onward, is_plain = [point.within(exit)], True
            else:
                is_plain = isinstance(exit, blocks.Goto | blocks.Branch | blocks.Switch | blocks.Chance)
            self._idle[point] = is_plain and all(self._is_idle(each, depth + 1) for each in onward)
        return self._idle[point]

    def _leave(self, node: Node, point: _Point) -> None:
        node.is_total = True
        match exit := point.block.exit:
            case blocks.Goto(target):
                self._go(node, TRUE, point.at(target))
            case blocks.Branch(test, then, otherwise):
                self._go(node, test, point.at(then))
                self._go(node, self._negated(test), point.at(otherwise))
            case blocks.Switch(value, cases, otherwise):
                tests = [plain(value, "==", Const(case)) for case in cases]
                for test, target in zip(tests, cases.values(), strict=True):
                    self._go(node, test, point.at(target))
                self._go(node, _none_of([*tests]), point.at(otherwise))
            case blocks.Chance(_, targets):
                for target in dict.fromkeys(targets):
                    self._go(node, TRUE, point.at(target))
            case blocks.Draw():
                node.ops.append(exit)
                self._go(node, TRUE, point.at(exit.then))
            case blocks.Call():
                self._call(node, point, exit)
            case blocks.Thread():
                self._save(node, exit.then)
                self._go(node, TRUE, point.within(exit))
            case blocks.Return():
                self._return(node, point, exit)
            case blocks.Ask():
                self._ask(node, point, exit)
            case blocks.End() | blocks.Fail() if not point.is_committed:
                node.is_stop = True
                node.ops += [Site(exit.failure)] if isinstance(exit, blocks.Fail) else []

    def _go(self, node: Node, guard: Expression | None, point: _Point) -> None:
        if guard is None or known_truth(guard) is not False:
            node.edges.append(Edge(guard, self._number(point)))

    def _call(self, node: Node, point: _Point, call: blocks.Call) -> None:
        recurs = call.then in point.calls or len(point.calls) >= _DEEPEST
        self._save(node, call.then)
        if not self._calls.is_function(call.target):
            self._open(node, point, call, () if self.automaton.is_flat else opened(point.calls, call.then))
        elif recurs or self._calls.size(call.target) > self._largest_inlined:
            summary = Node(point.block, [self._calls.summary(call.target)], is_total=True)
            self._go(summary, TRUE, point.at(call.then))
            node.edges.append(Edge(TRUE, self._add(summary)))
            if not point.is_committed:
                self._go(node, None, _Point(call.target, (_NOWHERE,)))
        else:
            self._open(node, point, call, (*point.calls, call.then))

    def _open(self, node: Node, point: _Point, call: blocks.Call, calls: Context) -> None:
        self._go(node, TRUE, point.at(call.target, calls))
        if point.calls not in (callers := self._callers.setdefault(calls, {})):
            callers[point.calls] = None
            for returning, onward in self._returns.get(calls, ()):
                self._go_back(returning, onward, calls)

    def _go_back(self, node: Node, onward: _Point, calls: Context) -> None:
        node.edges = []
        for caller in (callers := self._callers[calls]):
            self._go(node, TRUE if len(callers) == 1 else None, onward._replace(calls=caller))

    def _return(self, node: Node, point: _Point, exit: blocks.Return) -> None:
        if point.calls:
            if (then := point.calls[-1]) is not _NOWHERE:
                self._restore(node, then)
                self._returns.setdefault(point.calls, []).append((node, onward := point.at(exit.instead or then)))
                self._go_back(node, onward, point.calls)
            return
        callers = self._calls.callers.get(point.block, []) if self.automaton.is_flat else []
        for then in callers:
            self._restore(node, then)
            self._go(node, None, point.at(exit.instead or then))
        if exit.otherwise:
            self._go(node, None if callers else TRUE, point.at(exit.otherwise))
        else:
            end = Node(point.block, is_stop=not point.is_committed)
            node.edges.append(Edge(None if callers else TRUE, self._add(end)))

    def _ask(self, node: Node, point: _Point, ask: blocks.Ask) -> None:
        if point.threads:
            for after in (onward := point.after_thread()):
                self._restore(node, after.block)
                self._go(node, TRUE if len(onward) == 1 else None, after)
        elif isinstance(point.menu, _Commitment):
            offer, calls = point.menu
            node.ops += [blocks.Assign(each, self._shadow(each)) for each in offer.captures]
            to = (
                self._number(_Point(offer.target, calls))
                if offer.is_fallback
                else self._turn_start(offer.target, calls)
            )
            node.edges.append(Edge(TRUE, to, offer.choice, ends_turn=not offer.is_fallback))
        elif point.menu is _Menu.SOMETHING:
            self.automaton.asks[point.block, point.calls] = node
        elif ask.otherwise:
            self._go(node, TRUE, _Point(ask.otherwise, point.calls))
        else:
            node.is_stop = True
            node.ops.append(Site(point.block))

    def _save(self, node: Node, then: Block) -> None:
        if saved := self._calls.saved[then]:
            node.ops.append(Havoc((), tuple(saved)))

    def _restore(self, node: Node, then: Block) -> None:
        if saved := self._calls.saved[then]:
            node.ops.append(Havoc(tuple(saved), ()))

    def _shadow(self, variable: Variable) -> Variable:
        return self._shadows.setdefault(variable, Variable(variable.name, variable.initial, hidden=True))


def _heeds_offers(menu: _Menu | _Commitment) -> bool:
    """Once the player has committed to a visible choice, the other offers make no difference."""
    return isinstance(menu, _Menu) or menu.offer.is_fallback


def _none_of(guards: list[Expression], also: Expression = TRUE) -> Expression:
    if any(known_truth(guard) for guard in guards):
        return Const(False)
    return AllOf((Not(AnyOf(tuple(guards))), also)) if guards else also
