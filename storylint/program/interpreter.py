"""The rules of play. Every format is played by these, and every witness is replayed in them."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from storylint.program import blocks
from storylint.program.blocks import TEXT, Block, Entry, Goal, Luck, Offer, Program, successors, targets_of
from storylint.program.expressions import DOUBTS, TRUE, Const, Expression
from storylint.program.regions import Footprint, reached_from, skipped_to
from storylint.program.running import Run
from storylint.program.states import Drawn, Frame, MenuItem, State, Status, Turn
from storylint.program.store import Layout
from storylint.program.values import UNKNOWN, Value

Dice = Callable[[Luck, range], Sequence[int]]
"""Which of the possible outcomes of a draw to play."""

WIDEST_DRAW = 128
_LONG_TURN = 512
"""After so many blocks, a turn is watched for going round in a circle."""
_LONGEST_CIRCLE = 32
"""In laps, after which all variables are as they were."""
_LONGEST_TURN = 30_000
_LONGEST_MENU = 2_000
_DEEPEST_CALL = 400
_MOST_FORKS = 600

_GUESS = Luck(by_player=True)

_Forks = list[tuple[Run, Block | Status]]
_Onward = Block | Status | _Forks
_Step = Callable[[Run], None]


def every_outcome(luck: Luck, outcomes: range) -> Sequence[int]:
    """Of a very wide range, only an even sample with both ends."""
    width = outcomes.stop - outcomes.start
    return outcomes if width <= WIDEST_DRAW else [*outcomes[: -1 : width // 16], outcomes[-1]]


def loaded(draws: Sequence[Drawn]) -> Dice:
    """Dice that fall once more as they did. Any other draw falls on its first outcome; a guess, on all."""
    pending = [drawn for drawn in reversed(draws) if drawn[0] is not _GUESS]

    def dice(luck: Luck, outcomes: range) -> Sequence[int]:
        if luck is _GUESS:
            return outcomes
        drawn = pending.pop()[1] if pending and pending[-1][0] is luck else outcomes.start
        return [drawn if drawn in outcomes else outcomes.start]

    return dice


class Watch(NamedTuple):
    """A condition to judge wherever a place is marked, or a choice's guard is judged."""

    site: Goal
    condition: Expression


class Interpreter:
    def __init__(self, program: Program, guesses: bool = False, feared: Container[str] = DOUBTS) -> None:
        """With `guesses`, a branch on something unknown is played both ways, which gives all that might happen.

        Without, play goes on only where it would whatever the unknown is, which gives only what really can happen.
        `feared` are the kinds of doubt for which guessing sets the usual values aside.
        """
        self.program = program
        self.guesses = guesses
        self.layout = Layout(program.blocks, feared if guesses else ())
        self._text = self.layout.slots.get(TEXT)
        self._code: dict[Block, tuple[list[_Step], Callable[[Run], _Onward]]] = {}
        self._dice: Dice = every_outcome
        self._watch: Watch | None = None
        self._longest_turn = _LONGEST_TURN
        """It shrinks with each turn that is given up, since the next long one is most likely the same loop."""
        self._skipped_to = cache(self._find_skip)

    def begin(self, entry: Entry, dice: Dice = every_outcome, watch: Watch | None = None) -> list[Turn]:
        """The first turn, once for each way in which its draws can fall."""
        self._dice, self._watch = dice, watch
        return self._play(Run(self.layout.initial()), entry.block)

    def take(self, state: State, item: MenuItem, dice: Dice = every_outcome, watch: Watch | None = None) -> list[Turn]:
        """The turn that begins with an item of the state's menu, once for each way in which its draws can fall."""
        self._dice, self._watch = dice, watch
        run = Run(state.store)
        if self._text is not None:
            run.slots[self._text] = ()
        return self._play(run, run.resume(item))

    def value(self, state: State, expression: Expression) -> Value:
        """`TEXT` gives the parts that were said in the turn."""
        return self.layout.evaluator(expression)(state.store)

    def can_skip(self, branch: Block) -> bool:
        """Whether play goes on past the block's exit, without guessing, when that depends on something unknown."""
        return self._skipped_to(branch) is not None

    def _play(self, run: Run, first: Block) -> list[Turn]:
        block, onward = self._run(run, first)
        if isinstance(onward, Status):
            return [run.finish(onward, block)]
        turns: list[Turn] = []
        passed: set[Block | Offer] = set()
        forked: set[Hashable] = set()
        pending = [(twin, block, target) for twin, target in reversed(onward)]
        while pending:
            run, block, target = pending.pop()
            block, onward = self._run(run, target) if isinstance(target, Block) else (block, target)
            if isinstance(onward, Status):
                turns.append(run.finish(onward, block))
                passed.update(run.trail)
            elif len(turns) + len(pending) + len(forked) >= _MOST_FORKS:
                return [*turns, run.finish(Status.LOST, block)]
            # A run that has come to be like an earlier one is played on only for the new places on its trail.
            elif (key := (block, run.key(self._text), frozenset(run.trail) - passed)) not in forked:
                forked.update((key, (*key[:2], frozenset())))
                pending += [(twin, block, target) for twin, target in reversed(onward)]
        return turns or [run.finish(Status.LOOPING, block)]

    def _run(self, run: Run, block: Block) -> tuple[Block, Status | _Forks]:
        """Runs up to the end of the turn or a fork. A circle is found by Brent's method."""
        code, trail, watch = self._code, run.trail, self._watch
        start = len(trail)
        milestone = start + _LONG_TURN
        landmark: Block | None = None
        then: Hashable = None
        laps = 0
        while True:
            trail.append(block)
            steps, leave = code.get(block) or self._compile(block)
            if watch:
                self._run_watched(run, block, steps, watch)
            else:
                for step in steps:
                    step(run)
            if not isinstance(onward := leave(run), Block):
                return block, onward
            block = onward
            if block is landmark and (laps := laps + 1) <= _LONGEST_CIRCLE and self._footing(run) == then:
                return block, Status.LOOPING
            if len(trail) > milestone:
                if milestone >= self._longest_turn or len(run.menu) + len(run.fallbacks) > _LONGEST_MENU:
                    self._longest_turn = max(self._longest_turn // 2, 4 * _LONG_TURN)
                    return block, Status.LOST
                milestone, landmark, then, laps = 2 * milestone - start, block, self._footing(run), 0

    def _footing(self, run: Run) -> Hashable:
        """To come back to the same state after a draw is no circle: the next draw may fall otherwise."""
        return len(run.draws), run.key(self._text)

    def _run_watched(self, run: Run, block: Block, steps: list[_Step], watch: Watch) -> None:
        remaining = iter(steps)
        for statement in block.statements:
            is_mark = isinstance(statement, blocks.Mark)
            if getattr(statement, "place" if is_mark else "choice", None) is watch.site:
                value = self.layout.evaluator(watch.condition)(run)
                run.watched |= self.guesses if value is UNKNOWN else bool(value)
            if not is_mark:
                next(remaining)(run)

    def _compile(self, block: Block) -> tuple[list[_Step], Callable[[Run], _Onward]]:
        steps: list[_Step] = []
        for statement in block.statements:
            match statement:
                case blocks.Assign():
                    steps.append(self.layout.assigner(statement))
                case blocks.Offer():
                    steps.append(self._offer(statement))
                case blocks.Abandon():
                    steps.append(partial(_abandon, statement))
        self._code[block] = code = steps, self._exit(block)
        return code

    def _offer(self, offer: Offer) -> _Step:
        guard, text = self.layout.evaluator(offer.guard), self.layout.evaluator(offer.text)
        captures = [self.layout.slots[each] for each in offer.captures]
        is_plain = not captures and not offer.is_fallback
        plain = MenuItem(offer, (), (), offer.text.value) if is_plain and isinstance(offer.text, Const) else None

        def collect(run: Run) -> None:
            if not (holds := offer.guard is TRUE or guard(run)):
                return
            if plain and holds is not UNKNOWN and not run.calls:
                run.menu.append(plain)
                return
            item = MenuItem(offer, run.calls, run.save(captures), text(run), holds is not UNKNOWN)
            if offer.is_fallback:
                run.fallbacks += (item,)
            else:
                run.menu.append(item)

        return collect

    def _exit(self, block: Block) -> Callable[[Run], _Onward]:
        match exit := block.exit:
            case blocks.Goto(target):
                return lambda run: target
            case blocks.Branch(test, then, otherwise):
                holds = self.layout.evaluator(test)
                return lambda run: (
                    self._unsure(run, block) if (is_so := holds(run)) is UNKNOWN else then if is_so else otherwise
                )
            case blocks.Switch(value, cases, otherwise):
                read = self.layout.evaluator(value)
                return lambda run: (
                    self._unsure(run, block) if (case := read(run)) is UNKNOWN else cases.get(case, otherwise)
                )
            case blocks.Chance(luck, targets):
                return lambda run: _forks(run, luck, self._dice(luck, range(len(targets))), lambda _, at: targets[at])
            case blocks.Draw():
                return partial(self._draw, exit)
            case blocks.Call() | blocks.Thread():
                return partial(_open, exit, [self.layout.slots[each] for each in exit.saves])
            case blocks.Return():
                return partial(_return, exit)
            case blocks.Ask():
                return partial(self._ask, exit.otherwise)
            case blocks.End():
                return lambda run: Status.ENDED
            case blocks.Fail():
                return lambda run: Status.FAILED

    def _draw(self, draw: blocks.Draw, run: Run) -> _Onward:
        low, high = self.layout.evaluator(draw.low)(run), self.layout.evaluator(draw.high)(run)

        def assign(twin: Run, number: Value) -> Block:
            twin.slots[self.layout.slots[draw.variable]] = number
            return draw.then

        if type(low) is not int or type(high) is not int or low > high:
            return assign(run, UNKNOWN)
        return _forks(run, draw.luck, self._dice(draw.luck, range(low, high + 1)), assign)

    def _ask(self, otherwise: Block | None, run: Run) -> _Onward:
        if run.threads:
            frame, run.calls = run.threads[-1]
            run.threads = run.threads[:-1]
            return run.close(frame)
        for item in run.menu:
            if item.is_certain:
                return Status.WAITING
        ways: _Forks = [(run.fork(), Status.WAITING)] if run.menu else []
        for item in run.fallbacks:
            twin = run.fork() if ways or not item.is_certain else run
            twin.trail.append(item.offer)
            ways.append((twin, twin.resume(item)))
            if item.is_certain:
                break
        else:
            run.menu, run.fallbacks = [], ()
            ways.append((run, otherwise or Status.STUCK))
        return ways[0][1] if len(ways) == 1 else ways if self.guesses else Status.LOST

    def _unsure(self, run: Run, block: Block) -> _Onward:
        """The exit depends on something unknown."""
        if self.guesses:
            targets = list(dict.fromkeys(targets_of(block.exit)))
            return _forks(run, _GUESS, self._dice(_GUESS, range(len(targets))), lambda _, at: targets[at])
        if not (skip := self._skipped_to(block)):
            return Status.LOST
        join, skipped = skip
        self.layout.forget(run, skipped.writes)
        run.is_exact = False
        if skipped.offers:
            run.menu.append(MenuItem(skipped.offers[0], run.calls, (), UNKNOWN, is_certain=False))
        return join

    def _find_skip(self, block: Block) -> tuple[Block, Footprint] | None:
        return skipped_to(block, self._ranks.__getitem__)

    @cached_property
    def _ranks(self) -> dict[Block, int]:
        order = reached_from((entry.block for entry in self.program.entries), successors)
        return {block: rank for rank, block in enumerate(order)}


def _forks(run: Run, luck: Luck, outcomes: Sequence[int], follow: Callable[[Run, int], Block]) -> _Onward:
    if len(outcomes) == 1:
        run.draws += ((luck, outcomes[0]),)
        return follow(run, outcomes[0])
    return [(twin := run.fork((luck, outcome)), follow(twin, outcome)) for outcome in outcomes]


def _abandon(abandon: blocks.Abandon, run: Run) -> None:
    if abandon.calls:
        run.calls = run.threads = ()
    if abandon.menu:
        run.menu, run.fallbacks = [], ()


def _open(exit: blocks.Call | blocks.Thread, saves: list[int], run: Run) -> _Onward:
    frame = Frame(exit.then, run.save(saves))
    if isinstance(exit, blocks.Call):
        run.calls += (frame,)
    else:
        run.threads += ((frame, run.calls),)
    return exit.target if len(run.calls) + len(run.threads) < _DEEPEST_CALL else Status.LOST


def _return(exit: blocks.Return, run: Run) -> _Onward:
    if not run.calls:
        return exit.otherwise or Status.ENDED
    then = run.close(run.calls[-1])
    run.calls = run.calls[:-1]
    return exit.instead or then
