"""Set STORYLINT_RANDOM_SCENARIOS=5000 for the long run."""

import json
import re

import pytest

from storylint.formats.kleene.lowering import nodes
from storylint.formats.kleene.verdicts.counterfactuals import Counterfactuals
from storylint.prover.budget import Budget
from storylint.source.schema import load_schema
from tests.prover.brute_force import Game, Survey, replay
from tests.prover.random_scenarios import IS_LONG_RUN, LAST_TIME_THAT_MATTERS, SEEDS, Author
from tests.prover.sketch import files, within

OPTION_SETTLED_BEFORE_ITS_NODE = 3832
STATES = 2000 if IS_LONG_RUN else 400
WITHOUT_LISTING = Budget(glance=0, listing=0, last_try=24_000, total=40_000)
"""Small scenarios would otherwise be settled by listing their states, and the other methods go untested."""
SEEDS_WITH_CAVEATS = 12


@pytest.fixture(autouse=True)
def few_caveats(request, monkeypatch):
    """Each caveat costs a proof of its own, and changes no verdict."""
    if hasattr(request.node, "callspec") and request.node.callspec.params["seed"] >= SEEDS_WITH_CAVEATS:
        monkeypatch.setattr(Counterfactuals, "free_text", None)
        monkeypatch.setattr(Counterfactuals, "other_readings", lambda self: ())


def survey(game, most=STATES):
    return Survey(game, most, LAST_TIME_THAT_MATTERS)


def verdicts(proofs):
    yield from (((place.id, None), proof) for place, proof in proofs.places())
    yield from (((node.id, option.id), proof) for node, option, proof in proofs.options())


def check_verdicts(scenario, proofs, truth):
    for (node, option), proof in verdicts(proofs):
        if proof.verdict == "impossible":
            assert (node, option) not in truth.reached
        elif proof.verdict == "reachable":
            games = replay(scenario, witness := proof.witness)
            assert (witness[-1].node, witness[-1].option) == (node, option) if option else games[-1].node == node


def check_traps(scenario, locks, truth):
    assert not (locks.verdict == "none" and truth.has_trap)
    for trap in locks.found:
        games = replay(scenario, trap.witness)
        assert games[-1].node == trap.node.id
        assert not survey(games[-1], STATES // 8).can_finish
        for position in (position for position, step in enumerate(trap.witness) if step.remark):
            assert not survey(games[position + 1], STATES // 8).can_finish
            before = survey(games[position], STATES // 8)
            assert before.can_finish or not before.is_complete


def check_extremes(proofs, truth):
    """What a reason calls the most possible is never exceeded, and is attained."""
    for node, _, proof in proofs.options():
        if said := re.fullmatch(
            r"needs `(nerve|wit)` [^`;]*; the (most|least) possible here is (\S+)", proof.reason or ""
        ):
            values = [game.facts.get(("trait", said[1]), 0) for game in truth.games if game.node == node.id]
            sign = 1 if said[2] == "most" else -1
            assert all(sign * value <= sign * float(said[3]) for value in values)
            assert float(said[3]) in values or not truth.is_complete


@pytest.mark.parametrize("seed", sorted({*SEEDS, OPTION_SETTLED_BEFORE_ITS_NODE}))
def test_the_prover_agrees_with_brute_force(analyse, seed):
    scenario = Author(seed).scenario()
    story = analyse(files(scenario))
    truth = survey(Game(scenario))
    for proofs in (story.proofs, within(WITHOUT_LISTING, analyse(files(scenario)))):
        check_verdicts(scenario, proofs, truth)
        check_traps(scenario, proofs.soft_locks, truth)
        check_extremes(proofs, truth)
    if truth.is_complete:
        assert {goal for goal, proof in verdicts(story.proofs) if proof.verdict == "undecided"} == set()
        assert story.proofs.soft_locks.verdict == ("found" if truth.has_trap else "none")


@pytest.mark.parametrize("seed", range(len(SEEDS) // 3))
def test_routes_that_share_their_code_agree_with_brute_force(analyse, monkeypatch, seed):
    monkeypatch.setattr(nodes, "_LONG_ROUTE", 0)
    author = Author(seed)
    scenario = author.scenario()
    for node in list(scenario["nodes"].values())[1:]:
        node |= {
            "precondition": author.condition(),
            **author.maybe(0.8, blocked_next_node=author.pick(*author.nodes[1:])),
        }
    proofs, truth = analyse(files(scenario)).proofs, survey(Game(scenario))
    check_verdicts(scenario, proofs, truth)
    check_traps(scenario, proofs.soft_locks, truth)
    assert not truth.is_complete or not list(proofs.undecided())


def test_the_random_scenarios_use_every_construct():
    used = set(re.findall(r'"type": "(\w+)"', json.dumps([Author(seed).scenario() for seed in SEEDS])))
    definitions = load_schema("scenario")["$defs"]
    assert {*definitions["condition"]["x-variants"], *definitions["consequence"]["x-variants"]} - used == set()


@pytest.mark.parametrize("seed", [114, 422, 451, 593, 761, 1488])
def test_scenarios_with_many_copies_of_each_event_are_decided(analyse, seed):
    scenario = Author(seed).scenario()
    proofs = analyse(files(scenario)).proofs
    check_verdicts(scenario, proofs, survey(Game(scenario)))
    assert list(proofs.undecided()) == []
    assert proofs.soft_locks.doubt is None
