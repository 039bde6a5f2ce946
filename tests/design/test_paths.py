import random
from itertools import pairwise

import networkx as nx
import pytest

from storylint.formats.kleene.design.paths import CEILING
from storylint.model.fault import Step

KEY = {"type": "has_item", "item": "key"}
GAIN = {"type": "gain_item", "item": "key"}


def diamonds(count):
    nodes = {}
    for n in range(count):
        after = f"d{n + 1}" if n + 1 < count else "win"
        nodes |= {f"d{n}": [f"l{n}", f"r{n}"], f"l{n}": [after], f"r{n}": [after, after]}
    return nodes


def test_paths_are_counted_without_being_listed(tale, report):
    paths = report(tale(diamonds(60)), "paths")
    assert (paths["count"], paths["choice_sequences"], paths["exact"]) == (2**60, 3**60, True)
    assert (len(paths["listed"]), paths["truncated"]) == (100, True)


def test_a_count_stops_at_the_ceiling(tale, analyse):
    count = analyse(tale(diamonds(400))).design.path_count
    assert (count.total.paths, count.exact) == (CEILING, False)


@pytest.mark.parametrize("seed", range(25))
def test_counts_and_lists_agree_with_networkx(tale, analyse, seed):
    chance = random.Random(seed)
    names = [f"n{n}" for n in range(7)]
    nodes = {name: chance.choices([*names, "win", "die"], k=3) for name in names}
    graph = nx.MultiDiGraph((name, target) for name, targets in nodes.items() for target in targets)
    sequences = [
        tuple(path) for end in ("win", "die") if end in graph for path in nx.all_simple_paths(graph, "n0", end)
    ]
    design = analyse(tale(nodes)).design
    listed = [tuple(path) for path, is_playable in design.shortest_paths(10_000) if is_playable]
    assert design.path_count.total == (len(set(sequences)), len(sequences))
    assert sorted(listed) == sorted(set(sequences))
    assert all(len(one) <= len(other) for one, other in pairwise(listed))


def test_a_tangle_too_large_to_walk_gets_a_lower_bound(tale, analyse):
    names = [f"n{n}" for n in range(25)]
    count = analyse(tale({name: [*names, "win"] for name in names})).design.path_count
    assert (count.total.paths, count.exact) == (2**24, False)


def test_a_path_that_needs_a_detour_is_listed_with_the_detour(tale, report):
    files = tale(
        {"a": ["b", {"next_node": "win", "precondition": KEY}], "b": [{"next_node": "a", "consequence": [GAIN]}]}
    )
    assert report(files, "paths")["listed"] == [{"places": ["a", "b", "a", "win"], "playable": True}]
    [route] = report(files, "routes")
    assert [(step["node"], step["option"]) for step in route["witness"]] == [("a", "o1"), ("b", "o1"), ("a", "o2")]
    assert route["shortest"]


def test_a_path_behind_a_condition_that_is_not_understood_is_counted_but_not_listed(tale, report):
    files = tale({"a": [{"next_node": "win", "precondition": {"type": "dice_roll"}}]})
    paths = report(files, "paths")
    assert (paths["count"], paths["listed"]) == (1, [])


def test_a_long_playthrough_is_shortened(tale, analyse):
    story = analyse(tale({"a": ["b", "c"], "b": ["c"], "c": ["win"]}))
    known = {"win": (Step("a", "o1"), Step("b", "o1"), Step("c", "o1"))}
    route = story.design.shortest_routes(known)["win"]
    assert ([(step.node, step.option) for step in route.steps], route.is_shortest) == ([("a", "o2"), ("c", "o1")], True)


def test_a_gate_that_never_opens_is_on_no_path(tale, report):
    files = tale({"a": ["b"], "b": {"options": ["win"], "precondition": KEY, "blocked_next_node": "die"}})
    assert report(files, "paths")["listed"] == [{"places": ["a", "die"], "playable": True}]


def test_cycles(tale, report):
    files = tale({"a": ["a", "b"], "b": ["a", "c", "win"], "c": ["d"], "d": ["e"], "e": ["c"]})
    assert report(files, "cycles") == {
        "self_loops": [{"node": "a", "option": "o1"}],
        "loops": [
            {"nodes": ["a", "b"], "example": ["a", "b", "a"], "has_exit": True},
            {"nodes": ["c", "d", "e"], "example": ["c", "d", "e", "c"], "has_exit": False},
        ],
    }


def test_reachability(tale, report):
    ask = {"next": "improvise", "outcome_nodes": {"discovery": "lore"}}
    locked = {"next_node": "vault", "precondition": KEY}
    files = tale({"a": [ask, locked, "win"], "lore": ["home"], "vault": ["win"], "orphan": ["win"]})
    assert report(files, "reachability") == {
        "static": ["a", "win"],
        "improvised": ["lore", "home"],
        "shut": ["vault"],
        "unreachable": ["orphan"],
        "undecided": [],
    }


def test_no_measure_recurses_along_a_long_story(tale, analyse):
    nodes = {f"n{n}": [f"n{n + 1}" if n < 1_499 else "win"] for n in range(1_500)}
    design = analyse(tale(nodes)).design
    assert (len(design.railroads[0]), len(design.scenes.longest), design.path_count.total.paths) == (1_500, 1_500, 1)
