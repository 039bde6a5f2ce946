"""A lowered scenario plays as the plain player does."""

from random import Random

import pytest

from storylint.program.interpreter import Interpreter
from storylint.program.invariants import violations
from storylint.program.states import Status
from tests.prover.brute_force import Game
from tests.prover.random_scenarios import SEEDS, Author
from tests.prover.sketch import before, files, go, schedule, story, wait

WALKS, LONGEST_WALK = 12, 25


@pytest.mark.parametrize("seed", SEEDS)
def test_random_walks_meet_the_same_menus(analyse, seed):
    scenario = Author(seed).scenario()
    program = analyse(files(scenario)).program
    assert list(violations(program)) == []
    interpreter, random = Interpreter(program), Random(seed)
    for _ in range(WALKS):
        game, [turn] = Game(scenario), interpreter.begin(program.entries[0])
        for _ in range(LONGEST_WALK):
            state = turn.state
            assert (state.status is Status.ENDED) == game.is_over
            assert {item.offer.choice.name for item in state.menu} == {option for option, _ in game.moves()}
            if place := state.block.exit.place:
                assert place.name == game.node
            if not state.menu:
                break
            item = random.choice(state.menu)
            game, [turn] = game.after(item.offer.choice.name, item.offer.variant), interpreter.take(state, item)


def test_the_code_for_an_event_stands_only_where_it_may_be_waiting(analyse):
    def blocks(miles):
        nodes = {
            f"m{n}": [go("on", f"m{n + 1}", schedule(f"e{n}", 2), wait(1), when=before(f"e{n}"))] for n in range(miles)
        }
        return len(analyse(story(nodes)).program.blocks)

    assert blocks(40) < 2.5 * blocks(20)
