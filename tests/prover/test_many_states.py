"""Scenarios with far too many states to list. Each must be decided in full."""

from itertools import pairwise

import pytest

from tests.prover.brute_force import replay
from tests.prover.sketch import (
    add,
    at_least,
    at_most,
    before,
    every,
    files,
    flag,
    gain,
    go,
    has,
    lacks,
    lose,
    mark,
    no_flag,
    node,
    scenario,
    schedule,
    wait,
)

LEAVE = go("leave", "end")


@pytest.fixture
def decide(analyse):
    """The length of the witness of the option `pass` (None if it is impossible), and the nodes of the traps."""

    def decide(nodes, **fields):
        written = scenario(nodes, **fields)
        analysis = analyse(files(written))
        proofs = analysis.proofs
        assert analysis.verdicts.open_questions() == []
        assert proofs.soft_locks.doubt is None
        [witness] = [proof.witness for _, option, proof in proofs.options() if option.id == "pass"]
        replay(written, witness or ())
        return witness and len(witness), [trap.node.id for trap in proofs.soft_locks.found]

    return decide


def quiz(questions, rivals, gate, *others, cost=0):
    def answer(number, rival):
        losses = (add(other, -cost) for other in rivals if cost and other != rival)
        return go(rival, f"q{number + 1}", add(rival), *losses)

    nodes = {f"q{number}": [answer(number, rival) for rival in rivals] for number in range(questions)}
    return nodes | {f"q{questions}": [go("pass", "end", when=gate), *others]}


@pytest.mark.parametrize(
    ("questions", "rivals", "each", "length"),
    [
        (30, "ab", 16, None),
        (30, "ab", 15, 31),
        (200, "ab", 101, None),
        (45, "abc", 16, None),
        (45, "abc", 15, 46),
        (40, "abcde", 9, None),
        (40, "abcde", 8, 41),
    ],
)
def test_rival_counters(decide, questions, rivals, each, length):
    gate = every(*(at_least(rival, each) for rival in rivals))
    assert decide(quiz(questions, rivals, gate, LEAVE)) == (length, [])


@pytest.mark.parametrize(("each", "length"), [(1, None), (0, 61)])
def test_rivals_that_take_from_each_other(decide, each, length):
    assert decide(quiz(60, "ab", every(at_least("a", each), at_least("b", each)), LEAVE, cost=1)) == (length, [])


@pytest.mark.parametrize(("majority", "traps"), [(15, []), (16, ["q30"])])
def test_a_tie_traps_only_if_no_way_out_covers_it(decide, majority, traps):
    other = go("other", "end", when=at_least("b", majority))
    assert decide(quiz(30, "ab", at_least("a", 16), other)) == (31, traps)


def test_rival_answers_given_in_any_order(decide):
    answers = [
        go(f"{rival}{number}", "desk", add(rival), mark(f"q{number}"), when=no_flag(f"q{number}"))
        for number in range(20)
        for rival in "ab"
    ]
    gate = go("pass", "end", when=every(at_least("a", 11), at_least("b", 11)))
    assert decide({"desk": [*answers, gate, LEAVE]}) == (None, [])


ITEMS = [f"shell_{number}" for number in range(24)]
ALL_ITEMS = go("pass", "end", when=every(*map(has, ITEMS)))


@pytest.mark.parametrize("ways_out", [[LEAVE], []])
def test_items_in_any_order(decide, ways_out):
    pickups = [go(item, "beach", gain(item), when=lacks(item)) for item in ITEMS]
    assert decide({"beach": [*pickups, ALL_ITEMS, *ways_out]}) == (25, [])


def test_items_in_side_rooms_that_can_be_dropped(decide):
    rooms = {item: [go("take", "beach", gain(item)), go("drop", "beach", lose(item))] for item in ITEMS}
    assert decide({"beach": [*(go(item, item) for item in ITEMS), ALL_ITEMS], **rooms}) == (49, [])


def test_items_that_each_have_a_flag_to_say_that_they_were_taken(decide):
    pickups = [go(item, "beach", gain(item), mark(item), when=no_flag(item)) for item in ITEMS]
    assert decide({"beach": [*pickups, ALL_ITEMS]}) == (25, [])


def test_items_in_side_rooms_that_can_be_entered_once(decide):
    doors = [go(item, item, mark(item), when=no_flag(item)) for item in ITEMS]
    rooms = {item: [go("take", "beach", gain(item))] for item in ITEMS}
    assert decide({"beach": [*doors, ALL_ITEMS], **rooms}) == (49, [])


def test_one_item_of_many_can_be_lost_for_good(decide):
    pickups = [go(item, "beach", gain(item), mark(item), when=no_flag(item)) for item in ITEMS]
    throw = go("throw", "beach", lose(ITEMS[7]), when=has(ITEMS[7]))
    assert decide({"beach": [*pickups, throw, ALL_ITEMS]}) == (25, ["beach"])


@pytest.mark.parametrize(("needed", "length"), [(24, 25), (25, None)])
def test_items_that_are_counted(decide, needed, length):
    pickups = [go(item, "beach", gain(item), add("score"), when=lacks(item)) for item in ITEMS]
    assert decide({"beach": [*pickups, go("pass", "end", when=at_least("score", needed)), LEAVE]}) == (length, [])


def test_each_key_opens_the_way_to_the_next(decide):
    pickups = [go(item, "beach", gain(item), when=has(key)) for key, item in pairwise(ITEMS)]
    assert decide({"beach": [*pickups[::-1], ALL_ITEMS]}, inventory=ITEMS[:1]) == (24, [])


@pytest.mark.parametrize("others", [[LEAVE], [], [go("idle", "mill", add("turns", -3))]])
def test_a_gate_after_many_turns(decide, others):
    mill = [go("grind", "mill", add("turns")), go("pass", "end", when=at_least("turns", 500)), *others]
    assert decide({"mill": mill}) == (501, [])


def test_a_long_loop_through_several_nodes_to_a_node_gate(decide):
    nodes = {
        "yard": [go("out", "field"), go("knock", "barn")],
        "field": [go("reap", "lane", add("debt", -2)), go("rest", "lane", add("ease"))],
        "lane": [go("back", "yard")],
        "barn": node(go("pass", "end"), precondition=at_most("debt", 0)),
    }
    assert decide(nodes, traits={"debt": 1000}) == (1502, [])


def test_one_counter_is_traded_for_another(decide):
    market = [
        go("work", "market", add("coin")),
        go("buy", "market", add("coin", -5), add("grain"), when=at_least("coin", 5)),
        go("pass", "end", when=at_least("grain", 50)),
    ]
    assert decide({"market": market}) == (301, [])


def test_a_counter_can_overshoot(decide):
    window = every(at_least("turns", 500), at_most("turns", 502))
    assert decide({"mill": [go("grind", "mill", add("turns")), go("pass", "end", when=window)]}) == (501, ["mill"])


@pytest.mark.parametrize(("hours", "length"), [(501, 502), (500, None)])
def test_many_turns_against_a_deadline(decide, hours, length):
    in_time = every(at_least("turns", 500), before("dusk"))
    mill = [go("grind", "mill", add("turns"), wait(1)), go("sing", "mill", add("joy")), go("pass", "end", when=in_time)]
    nodes = {"dawn": [go("begin", "mill", schedule("dusk", hours))], "mill": [*mill, LEAVE]}
    assert decide(nodes) == (length, [])


def test_events_that_fall_due_in_one_sleep_fire_in_order(decide):
    events = schedule("ebb", 5, lose("boat")), schedule("flood", 2, gain("boat"))
    inn = [go("win", "inn", add("coin")), go("lose", "inn", add("coin", -1)), go("sleep", "shore", wait(8))]
    shore = [
        go("pass", "end", when=has("boat")),
        go("walk", "end", when=lacks("boat")),
        go("pay", "inn", when=at_least("coin", 3)),
    ]
    assert decide({"road": [go("arrive", "inn", *events)], "inn": inn, "shore": shore}) == (None, [])


def test_flags_from_branches_that_exclude_each_other(decide):
    forks = {
        f"f{n}": [go("left", f"f{n + 1}", mark(f"left{n}")), go("right", f"f{n + 1}", mark(f"right{n}"))]
        for n in range(40)
    }
    both = every(flag("left3"), flag("right3"), *(flag(f"left{n}") for n in range(4, 40)))
    assert decide(forks | {"f40": [go("pass", "end", when=both), LEAVE]}) == (None, [])
