import pytest

RULES = ("single-option", "railroad", "illusory-choice")
KEY = {"type": "has_item", "item": "key"}
GAIN = {"type": "gain_item", "item": "key"}
BRAVE = {"type": "modify_trait", "trait": "nerve", "delta": 1}
RESET = {"type": "set_trait", "trait": "nerve", "value": 0}


def to(target, *effects, **more):
    return {"next_node": target, "consequence": list(effects), **more}


def test_a_railroad_takes_in_its_single_options(tale, messages):
    files = tale({"a": ["b"], "b": ["c"], "c": ["d"], "d": ["win", "e"], "e": ["die"], "orphan": ["win"]})
    assert messages(files, *RULES) == [
        "the player decides nothing for 3 nodes in a row: `a`, `b` and `c`",
        "`e` offers only one option, so the player has nothing to decide",
    ]


def test_merging_railroads_share_no_node(tale, report):
    files = tale({"a": ["x", "p"], "x": ["r"], "p": ["q"], "q": ["r"], "r": ["s"], "s": ["win"]})
    assert report(files, "branching")["railroads"] == [["p", "q", "r", "s"]]


def test_options_that_are_all_one_extend_a_railroad_and_a_gate_ends_it(tale, report):
    nodes = {"a": ["b"], "b": ["c", "c"], "c": ["d"], "d": {"options": ["win"], "precondition": KEY}}
    assert report(tale(nodes), "branching")["railroads"] == [["a", "b", "c"]]


def test_a_quiz_is_neither_railroad_nor_illusion(tale, messages):
    nodes = {a: [to(b, BRAVE), b] for a, b in zip("abcd", [*"bcd", "win"], strict=True)}
    assert messages(tale(nodes), *RULES) == []


@pytest.mark.parametrize(
    ("one", "other", "is_illusory"),
    [
        (to("win"), to("win"), True),
        (to("win", GAIN, BRAVE), to("win", BRAVE, GAIN), True),
        (to("win", precondition=KEY), to("win", precondition=KEY), True),
        (to("win", RESET, BRAVE), to("win", BRAVE, RESET), False),
        (to("win", BRAVE), to("win", {**BRAVE, "delta": 2}), False),
        (to("win", precondition=KEY), to("win"), False),
        (to("win", {"type": "roll_dice"}), to("win", {"type": "roll_dice"}), False),
        (to("unwritten"), to("unwritten"), False),
    ],
)
def test_illusory_means_the_same_in_play(tale, messages, one, other, is_illusory):
    assert len(messages(tale({"a": [one, other, "die"]}), "illusory-choice")) == is_illusory


def test_a_lone_improvisation_is_a_choice(tale, messages):
    files = tale({"a": [{"next": "improvise", "outcome_nodes": {"discovery": "win"}}]})
    assert messages(files, *RULES) == []


def test_going_on_without_a_menu_is_no_choice(messages, report):
    files = {
        "story.yaml": """
        initial_node: a
        nodes:
          a: {type: story, content: Rain., next: b}
          b: {type: choice, content: Well., choices: [{text: Left, next: x}, {text: Right, next: y}]}
          x: {type: ending, content: Done.}
          y: {type: ending, content: Done.}
        """
    }
    assert messages(files, *RULES, "missing-ending-type") == []
    assert report(files, "branching")["branching_factor"] == 2
    assert [menu["node"] for menu in report(files, "choice-weights")] == ["b"]


def test_only_options_that_are_always_open_crowd_a_menu(tale, messages):
    files = tale({"a": ["b"] * 5, "b": [*["win"] * 4, to("die", precondition=KEY)]})
    assert messages(files, "too-many-options") == ["`a` always offers 5 options or more, but a menu shows only 4"]


@pytest.mark.parametrize(
    ("nodes", "is_free"),
    [
        ({"a": [to("win", precondition=KEY), "a"]}, False),
        ({"a": ["b"], "b": {"options": ["win"], "precondition": KEY}}, False),
        ({"a": ["b"], "b": {"options": ["win"], "precondition": KEY, "blocked_next_node": "die"}}, True),
        ({"a": [to("win", precondition=KEY), "die"]}, True),
        ({"a": [to("win", precondition=KEY), "unwritten"]}, True),
    ],
)
def test_an_ending_free_of_conditions(tale, messages, nodes, is_free):
    assert (messages(tale(nodes), "no-unconditional-ending") == []) == is_free


def test_chokepoints_lie_on_every_path(tale, report):
    nodes = {"a": ["b", "c"], "b": ["d"], "c": ["d", "a"], "d": ["e", "f"], "e": ["f"], "f": ["win", "die"]}
    assert report(tale(nodes), "branching")["chokepoints"] == ["d", "f"]


def test_choice_weights(tale, report):
    never = {"type": "flag_set", "flag": "never"}
    files = tale({"a": [to("a", GAIN), to("win", precondition=KEY), to("die", precondition=never)]})
    assert report(files, "choice-weights") == [
        {"node": "a", "always": ["o1"], "conditional": ["o2"], "impossible": ["o3"], "undecided": []}
    ]
