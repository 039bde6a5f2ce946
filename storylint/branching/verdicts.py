"""What a player can and cannot do, in a writer's terms."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from storylint.branching.blame import Blame, Root
from storylint.branching.frontier import doubts_after, doubts_before, doubts_in_turn, frontier
from storylint.branching.obstacles import Obstacles
from storylint.branching.outline import Outline, is_authored, is_outlined, is_probe, marks_in, place_of
from storylint.branching.results import OpenQuestions, PlayError, Proof, Shutout, SoftLock, SoftLocks, Uncertainty
from storylint.branching.steps import Steps
from storylint.branching.traps import TrapDiagnosis
from storylint.branching.uses import Uses
from storylint.branching.words import Words
from storylint.model import causes
from storylint.model.severity import Severity
from storylint.program.blocks import Block, Choice, End, Fail, Failure, Goal, Place, Program
from storylint.program.expressions import TRUE, Doubt, Variable
from storylint.prover.proofs import Proofs
from storylint.prover.results import Playthrough, Verdict
from storylint.source.problem import Related
from storylint.source.text import Span

EASE = "ease the condition, or give players a way to meet it before they come here"
_TIGHTEN = "tighten the condition, or let some players come here without meeting it"
_GRAVEST_FIRST: tuple[Uncertainty, ...] = ("budget", "not understood", "external", "draft")


class Verdicts:
    """A format whose rules of play leave more to be said subclasses this."""

    def __init__(self, proofs: Proofs, outline: Outline, uses: Uses, words: Words, home: Span) -> None:
        """`home` is where a finding points that has no better place."""
        self._proofs = proofs
        self.program: Program = proofs.program
        self.words = words
        self._outline = outline
        self._uses = uses
        self.home = home
        self._steps = Steps(words)
        self._judged: dict[Goal, Proof] = {}

    @cached_property
    def prover(self) -> Proofs:
        """With all the story's goals settled, which is quicker than one by one."""
        goals = [goal for goal in self.program.goals if not is_probe(goal)]
        # Branches of text come last, so that they do not use up the steps that choices need.
        self._proofs.settle(goal for goal in goals if not (isinstance(goal, Place) and goal.kind == "text"))
        self._proofs.settle(goals)
        return self._proofs

    def way_to(self, goal: Goal) -> Playthrough | None:
        """It does not wait for the other goals to be settled."""
        is_reachable = self._proofs.verdict(goal) is Verdict.REACHABLE
        return self._proofs.witness(goal, seeks_shortest=True) if is_reachable else None

    @cached_property
    def places(self) -> list[Place]:
        """The nodes, endings and branches of text."""
        return [goal for goal in self.program.goals if isinstance(goal, Place) and is_authored(goal)]

    @cached_property
    def choices(self) -> list[Choice]:
        return [goal for goal in self.program.goals if isinstance(goal, Choice) and is_authored(goal)]

    def of(self, goal: Goal) -> Proof:
        if goal not in self._judged:
            self._judged[goal] = self._judge(goal)
        return self._judged[goal]

    def shutout(self, goal: Place | Choice) -> Shutout | None:
        """None for what may be reached, or needs no mention beside what it lies in."""
        if (proof := self.of(goal)).verdict is not Verdict.IMPOSSIBLE:
            return None
        at = goal.at or self.home
        proof = replace(proof, because=(*proof.because, causes.shut(at), *self.words.causes(goal)))
        if root := self._blame.roots.get(goal):
            return self._at_root(root, proof, at)
        if goal.node in self._impossible_nodes if isinstance(goal, Choice) else goal.kind == "text":
            return None
        roots = self._blame.before.get(goal, ())
        is_switched_off = roots and all(root.is_switched_off for root in roots)
        return Shutout(proof, at, severity=Severity.NOTE if is_switched_off else None)

    def switches(self) -> dict[Variable, dict[Place | Choice, None]]:
        """The variables that never change, with all that they shut."""
        found: dict[Variable, dict[Place | Choice, None]] = {}
        if any(map(self._is_impossible, self.places)) or any(map(self._is_impossible, self.choices)):
            for root in self._blame.roots.values():
                for variable in root.switches:
                    found.setdefault(variable, {}).update({root.head: None, **root.behind})
        return found

    def errors(self) -> Iterator[PlayError]:
        failing: dict[Failure, list[Block]] = {}
        for block in self.program.blocks:
            if isinstance(block.exit, Fail) and self.prover.verdict(block.exit.failure) is Verdict.REACHABLE:
                failing.setdefault(block.exit.failure, []).append(block)
        for failure, blocks in failing.items():
            yield self._error(failure, self.prover.witness(failure), blocks)
        for block, way in self.prover.endless_loops:
            message = f"play goes round in a circle here for ever, and offers no {self.words.option}"
            blocks = [each for each in self.program.blocks if block.at and each.at == block.at]
            yield self._error(Failure(message, block.at, "give the loop a way out"), way, blocks)

    @cached_property
    def soft_locks(self) -> SoftLocks:
        locks = self.prover.soft_locks
        doubts: dict[Uncertainty, list[Block]] = {locks.why: list(locks.unsettled)} if locks.why else {}
        traps = list(locks.found)
        if (doubts or any(trap.usable for trap in traps)) and self._never_ends():
            doubts, traps = {}, [trap for trap in traps if not trap.usable]
        found = []
        for trap in traps:
            diagnosis = TrapDiagnosis(trap, self._outline, self._uses, self._is_impossible)
            if doubt := self._doubt_about(diagnosis):
                doubts.setdefault(doubt, []).extend(trap.asks)
            else:
                found.append(self._soft_lock(diagnosis))
        accidents = {lock.place for lock in found if not lock.may_be_ending}
        found = [lock for lock in found if not (lock.may_be_ending and lock.place in accidents)]
        chief = next((doubt for doubt in _GRAVEST_FIRST if doubt in doubts), None)
        asks = set(doubts[chief]) if chief else set()
        unsettled = (self._place_of(block) for block in self.program.blocks if block in asks)
        found.sort(key=lambda lock: (str(lock.place.at.path), lock.place.at.start) if lock.place.at else ("", 0))
        return SoftLocks(tuple(found), chief, tuple(dict.fromkeys(unsettled)))

    @cached_property
    def frontier(self) -> dict[Goal, Block]:
        """What is undecided although a player can come right up to it. All else lies behind these."""
        return dict(frontier(self.program, self._outline, lambda goal: self.of(goal).verdict))

    def open_questions(self) -> list[OpenQuestions]:
        """The frontier and the soft-locks that are unsettled, by cause."""
        groups: dict[tuple[Uncertainty, tuple[Doubt, ...]], dict[Related, None]] = {}
        for goal, block in self.frontier.items():
            why = self.of(goal).doubt or "budget"
            group = groups.setdefault((why, self._cause(why, partial(doubts_before, goal, block, self._outline))), {})
            group[Related(goal.at or self.home, f"whether a player can {self._feat(goal)}")] = None
        if (locks := self.soft_locks).doubt:
            near = partial(doubts_after, self.prover.soft_locks.unsettled, self._outline)
            group = groups.setdefault((locks.doubt, self._cause(locks.doubt, near)), {})
            for place in locks.unsettled or (Place(""),):
                where = f" in `{place.name}`" if place.name else ""
                group[Related(place.at or self.home, f"whether a player can be trapped{where}")] = None
        return [OpenQuestions(why, doubts, tuple(questions)) for (why, doubts), questions in groups.items()]

    def _judge(self, goal: Goal) -> Proof:
        match self.prover.verdict(goal):
            case Verdict.REACHABLE:
                return Proof(Verdict.REACHABLE, playthrough=lambda: self._steps.of(self.prover.witness(goal)))
            case Verdict.UNDECIDED:
                return Proof(Verdict.UNDECIDED, doubt=self.prover.why(goal))
        if isinstance(goal, Failure) or not is_authored(goal):
            return Proof(Verdict.IMPOSSIBLE)
        return self._impossible(goal)

    def _impossible(self, goal: Place | Choice) -> Proof:
        if root := self._blame.roots.get(goal):
            return self._root_proof(root)
        heads = [self.of(root.head) for root in self._blame.before.get(goal, ())]
        because = (cause for head in heads for cause in (head.cause, *head.because) if cause)
        assumptions = (each for head in heads for each in head.assumptions)
        return Proof(
            Verdict.IMPOSSIBLE, None, tuple(dict.fromkeys(because)), assumptions=tuple(dict.fromkeys(assumptions))
        )

    def _root_proof(self, root: Root) -> Proof:
        reason = root.reason and root.reason.in_words(self.words)
        others = (each.need.written for each in root.obstacles[1:] if each.need)
        related = tuple(Related(each.at, "another way there is shut here") for each in others if each)
        related += tuple(Related(at, f"`{each.name}` is set here") for each, at in self._blame.deciding_writes(root))
        return Proof(Verdict.IMPOSSIBLE, reason, tuple(self._blame.causes_of(root)), root.cause, related=related)

    def _at_root(self, root: Root, proof: Proof, at: Span) -> Shutout:
        obstacle, words = root.obstacles[0], self.words
        behind = [goal for goal in root.behind if isinstance(goal, Choice) or goal.kind != "text"]
        stakes = f", which also cuts off {words.goals(behind)}" if behind else ""
        shutout = Shutout(proof, at, None, stakes, Severity.NOTE if root.is_switched_off else None)
        if obstacle.kind == "island":
            if root.reason:
                return replace(shutout, help="move it to where play passes, or delete it")
            nodes = {place for block in obstacle.targets for place in marks_in(block) if is_outlined(place)}
            return replace(shutout, orphan="in a circle" if len(nodes) > 1 else "alone")
        if not root.needs:
            return shutout
        is_passed_by = len(root.needs) == 1 and not root.needs[0].wanted
        shutout = replace(shutout, help=_TIGHTEN if is_passed_by else EASE)
        if words.folds_pasted_guards and not root.is_switched_off:
            guards = (causes.guard(need.written.at.readable, need.wanted) for need in root.needs if need.written)
            shutout = replace(shutout, guards=(" and ".join(guards),))
        if obstacle.sites == [root.head] or not (written := root.needs[0].written):
            return shutout
        if (at.path, at.line) != (written.at.path, written.at.line):
            noun = words.option
            if isinstance(root.head, Place):
                noun = "text" if root.head.kind == "text" else words.noun(root.head.name)
            proof = replace(proof, related=(Related(at, f"the {noun} that it shuts"), *proof.related))
        return replace(shutout, proof=proof, at=written.at)

    def _doubt_about(self, diagnosis: TrapDiagnosis) -> Uncertainty | None:
        """A player whom the host game starts may bring anything."""
        return "external" if diagnosis.trap.playthrough.entry.name else None

    def _soft_lock(self, diagnosis: TrapDiagnosis) -> SoftLock:
        trap = diagnosis.trap
        place, *others = dict.fromkeys(map(self._place_of, trap.asks))
        lacking = (each for need in diagnosis.unmet for each in need.variables if diagnosis.is_shut_for_all)
        because = tuple(causes.never_set(variable.name) for variable in lacking if self._uses.is_unset(variable))
        return SoftLock(
            place,
            self._steps.of(trap.playthrough, trap.point_of_no_return),
            Proof(Verdict.IMPOSSIBLE, because=(*because, *self.words.causes(place))),
            tuple(others),
            bool(trap.usable),
            diagnosis.circumstances(self.words),
            diagnosis.shut,
            self.words.may_be_ending(trap.asks, diagnosis.has_shut_exit),
        )

    def _never_ends(self) -> bool:
        """Whether the story goes on for ever by design."""
        ends = (block for block in self.program.blocks if isinstance(block.exit, End))
        return all(self.prover.meets(block, TRUE) is False for block in ends)

    def _cause(self, why: Uncertainty, near: Callable[[], Iterator[Doubt]]) -> tuple[Doubt, ...]:
        """The unknowns that make one finding. A story's scripts are one cause, and so is its host."""
        return self._doubts.get(why, ())

    @cached_property
    def _doubts(self) -> dict[Uncertainty, tuple[Doubt, ...]]:
        return {why: tuple(each for each in self.program.doubts if each.kind == why) for why in _GRAVEST_FIRST}

    def _feat(self, goal: Goal) -> str:
        if isinstance(goal, Failure):
            return "run into a runtime error here"
        return f"choose {self.words.choice(goal)}" if isinstance(goal, Choice) else f"reach `{goal.name}`"

    def _error(self, failure: Failure, way: Playthrough, blocks: list[Block]) -> PlayError:
        near = doubts_in_turn(blocks, self._outline) if self._doubts["external"] else ()
        is_steered = any(doubt.kind == "external" for doubt in near)
        witness = self._steps.of(way)
        return PlayError(failure.message, failure.at or self.home, failure.help, witness, way.entry.name, is_steered)

    def _place_of(self, ask: Block) -> Place:
        """Where the player is. If the lowering does not say, the last node before."""
        if place := place_of(ask):
            return place
        before = (each for block in self._outline.walk_back([ask], lambda *_: True) for each in marks_in(block))
        return next(filter(is_outlined, before), None) or Place("", self.home)

    def _is_impossible(self, goal: Goal) -> bool:
        return self.prover.verdict(goal) is Verdict.IMPOSSIBLE

    @cached_property
    def _impossible_nodes(self) -> set[str]:
        return {place.name for place in self._outline.places if self._is_impossible(place)}

    @cached_property
    def _blame(self) -> Blame:
        obstacles = Obstacles(self.program, self._outline, self._uses, self.prover)
        return Blame(obstacles, self._outline, self.prover, self._uses, self.words)
