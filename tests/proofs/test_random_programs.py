"""Holds the prover against listing every state of the program as it stands, with nothing forgotten or capped."""

import os
from collections import deque
from contextlib import suppress
from random import Random

import pytest

from storylint.program.blocks import TEXT, Assign, Entry, Fail, Mark, Offer
from storylint.program.expressions import DOUBTS, TRUE, Const, Not, Variable
from storylint.program.interpreter import Interpreter
from storylint.program.invariants import violations
from storylint.program.passes.reduce import Reduction
from storylint.program.states import Status
from storylint.program.values import tagged
from storylint.prover import traps, unfolding
from storylint.prover.budget import TOO_MUCH, Budget
from storylint.prover.conditions import contradicted_edges
from storylint.prover.cones import Cones
from storylint.prover.model import Model, Shape
from storylint.prover.projection import Projection
from storylint.prover.proofs import Proofs
from storylint.prover.results import Verdict
from tests.proofs.random_programs import RandomProgram
from tests.proofs.sketch import Story, every

PROGRAMS = int(os.environ.get("STORYLINT_RANDOM_PROGRAMS", "120"))
BATCHES = 4
MOST_STATES = 300
THRIFTY = Budget(listing=3_000, last_try=30_000, total=60_000)
SYMBOLIC = Budget(glance=0, listing=0, last_try=30_000, total=60_000)


class AllStates:
    def __init__(self, program, guesses, entries=None):
        self.player = Interpreter(program, guesses)
        self.reached, self.states, self.onward = set(), {}, {}
        self.is_whole, self.work = True, 0
        pending = deque(self.add(turn) for entry in entries or program.entries for turn in self.player.begin(entry))
        while pending and len(self.onward) < MOST_STATES and self.work < 40_000:
            if (key := pending.popleft()) not in self.onward:
                state = self.states[key]
                items = [item for item in state.menu if item.is_certain or guesses]
                self.is_whole &= len(items) == len(state.menu)
                self.reached.update(item.offer.choice for item in items)
                self.onward[key] = {self.add(turn) for item in items for turn in self.player.take(state, item)}
                pending += self.onward[key]
        self.is_whole &= all(key in self.onward for key in pending)

    def key(self, state):
        text = self.player.layout.slots.get(TEXT)
        values = tuple(tagged(value) for slot, value in enumerate(state.store.slots) if slot != text)
        return state.status, state.block, state.menu, state.store.bits, state.store.vague, values

    def add(self, turn):
        self.is_whole &= turn.is_exact
        self.work += len(turn.trail)
        for passed in set(turn.trail):
            if isinstance(passed, Offer):
                self.reached.add(passed.choice)
            else:
                self.reached.update(each.place for each in passed.statements if isinstance(each, Mark))
                self.reached.update([passed.exit.failure] if isinstance(passed.exit, Fail) else [])
        self.states.setdefault(key := self.key(turn.state), turn.state)
        return key

    def trapped(self, also_in=()):
        """A player whose only way on is a turn that never ends may be called trapped, and need not be."""
        caught = (Status.WAITING, Status.STUCK, *also_in)
        free = {key for key, state in self.states.items() if state.status not in caught}
        while more := {key for key, onward in self.onward.items() if key not in free and onward & free}:
            free |= more
        return self.states.keys() - free


def check(seed, budget):
    """Gives how many verdicts there were where all states could be listed, and how many of those were undecided."""
    program = RandomProgram(seed).made
    assert list(violations(program)) == []
    proofs, real, feared = Proofs(program, budget), AllStates(program, False), AllStates(program, True)
    is_plain = real.is_whole and not program.doubts
    proofs.settle(program.goals)
    undecided = 0
    for goal in program.goals:
        verdict = proofs.verdict(goal)
        undecided += verdict is Verdict.UNDECIDED
        if verdict is Verdict.IMPOSSIBLE:
            assert goal not in real.reached | feared.reached, (seed, goal)
        elif verdict is Verdict.REACHABLE:
            assert goal in real.reached or not real.is_whole, (seed, goal)
            proofs.witness(goal)
    locks = proofs.soft_locks
    for trap in locks.found if is_plain else ():
        assert real.key(trap.playthrough.state) in real.trapped(also_in=[Status.LOOPING]), seed
    if is_plain and locks.why is None and len(program.entries) == 1:
        assert locks.found or not real.trapped(), seed
    return (len(program.goals) + 1, undecided + (locks.why == "budget")) if is_plain else (0, 0)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_no_proof_is_false_and_what_is_small_is_decided(batch):
    results = [check(seed, THRIFTY) for seed in range(batch, PROGRAMS, BATCHES)]
    assert sum(verdicts for verdicts, _ in results) > 0
    assert sum(undecided for _, undecided in results) == 0


@pytest.mark.parametrize("batch", range(BATCHES))
def test_no_proof_is_false_without_listing_states(batch):
    results = [check(seed, SYMBOLIC) for seed in range(PROGRAMS + batch, 2 * PROGRAMS, BATCHES)]
    assert sum(undecided for _, undecided in results) <= sum(verdicts for verdicts, _ in results) // 10


@pytest.mark.parametrize("are_functions_summed_up", [False, True])
def test_no_cone_rules_out_what_play_reaches(monkeypatch, are_functions_summed_up):
    if are_functions_summed_up:
        monkeypatch.setattr(unfolding, "_ATTEMPTS", [(False, 0)])
    ruled_out = 0
    for seed in range(2 * PROGRAMS, 2 * PROGRAMS + PROGRAMS // 5):
        program = RandomProgram(seed).made
        reached = AllStates(program, False).reached | AllStates(program, True).reached
        model = Model(Shape(Reduction(program).program), DOUBTS, len(program.entries), lambda: None)
        cones = Cones(model)
        for goal in program.goals:
            with suppress(*TOO_MUCH):
                if not model.nodes_of(goal) or cones.ruled_out([goal], 3_000, 300):
                    assert goal not in reached, (seed, goal)
                    ruled_out += bool(model.nodes_of(goal))
    assert ruled_out > 0


def test_no_edge_is_dropped_that_play_takes():
    dropped = 0
    for seed in range(3 * PROGRAMS, 3 * PROGRAMS + PROGRAMS // 3):
        program = RandomProgram(seed).made
        reached = AllStates(program, False).reached | AllStates(program, True).reached
        model = Model(Shape(Reduction(program).program), DOUBTS, len(program.entries), lambda: None)
        sought, projection = [goal for goal in program.goals if model.nodes_of(goal)], Projection(model)
        edges = sum(map(len, model.intervals.edges))
        model.drop(contradicted_edges(model))
        for followed in {projection.followed_for(goal) for goal in sought if model.nodes_of(goal)}:
            model.drop(projection.dead_edges(followed, 1_000))
        model.drop_unreachable()
        ruled_out = [goal for goal in sought if not model.nodes_of(goal)]
        assert reached.isdisjoint(ruled_out), seed
        dropped += edges - sum(map(len, model.intervals.edges))
    assert dropped > 0


def random_hub(seed):
    """Topics that need and shut each other, and that can be left half way."""
    story, random = Story(), Random(seed)
    flags = [Variable(f"flag{number}", False) for number in range(5)]

    def condition():
        return every(*(random.choice((flag, flag, Not(flag))) for flag in random.sample(flags, random.randint(0, 2))))

    def effects():
        return [
            Assign(flag, Const(random.random() < 0.95)) for flag in random.sample(flags, random.choice((0, 1, 1, 2)))
        ]

    story.choice("square", "leave", "end", when=every(random.choice(flags), condition()))
    story.choice("square", "enter", "inn", when=random.choice((TRUE, condition())))
    story.choice("square", "wait", "square")
    story.choice("inn", "back", "square")
    for number in range(5):
        raised, room = Variable(f"raised{number}", False), random.choice(("square", "inn"))
        story.choice(
            room, f"raise{number}", f"talk{number}", Assign(raised, TRUE), when=every(Not(raised), condition())
        )
        for reply in range(random.choice((1, 1, 2))):
            story.choice(f"talk{number}", f"reply{number}{reply}", random.choice(("square", "inn")), *effects())
    return story.builder.program(Entry(story.nodes["square"]))


def test_propagating_flags_neither_hides_a_trap_nor_makes_one_up(monkeypatch):
    monkeypatch.setattr(traps, "_MANY_FLAGS", 1)
    outcomes = set()
    for seed in range(PROGRAMS):
        program = random_hub(seed)
        locks, real = Proofs(program, SYMBOLIC).soft_locks, AllStates(program, False)
        if real.is_whole and locks.why is None:
            assert locks.found or not real.trapped(), seed
            outcomes.add(bool(locks.found))
    assert outcomes == {False, True}


def test_no_proof_is_false_where_functions_are_summed_up(monkeypatch):
    monkeypatch.setattr(unfolding, "_ATTEMPTS", [(False, 0)])
    results = [check(seed, SYMBOLIC) for seed in range(PROGRAMS // 4)]
    assert sum(undecided for _, undecided in results) < sum(verdicts for verdicts, _ in results) // 4
