import pytest

from storylint.formats.kleene.design.intent import intent_of_words

KEY = {"type": "has_item", "item": "key"}
ASK = {"next": "improvise", "outcome_nodes": {"discovery": "b", "constraint": "b"}}


def act(target, **more):
    return {"next_node": target, "cell": "chooses", **more}


def flee(target, **more):
    return {"next_node": target, "cell": "avoids", **more}


CORNERS = [act("win"), act("die"), flee("home"), flee("die")]


def filled(grid):
    return {
        name: [f"{each['node']}/{each['option']}" for each in cell["options"]]
        for name, cell in grid["cells"].items()
        if cell["status"] == "scripted"
    }


@pytest.mark.parametrize(
    ("nodes", "tier"),
    [
        ({"b": CORNERS[:3]}, "none"),
        ({"b": CORNERS}, "bronze"),
        ({"a": [act("b")], "b": CORNERS}, "bronze"),
        ({"a": [act("b"), flee("b")], "b": CORNERS}, "silver"),
        ({"a": [ASK], "b": CORNERS}, "silver"),
        ({"a": [act("b"), flee("b"), ASK], "b": CORNERS}, "gold"),
    ],
)
def test_tiers(tale, report, nodes, tier):
    assert report(tale(nodes), "grid")["tier"] == tier


def test_the_choice_that_settles_the_result_gets_the_corner(tale, report):
    nodes = {
        "a": [act("b"), flee("doom")],
        "b": [act("win"), flee("home")],
        "doom": [flee("last")],
        "last": [act("die")],
    }
    assert filled(report(tale(nodes), "grid")) == {
        "triumph": ["b/o1"],
        "commitment": ["a/o1"],
        "rebuff": ["last/o1"],
        "escape": ["b/o2"],
        "deferral": ["doom/o1"],
        "fate": ["a/o2"],
    }


def test_an_impossible_action_is_only_a_rebuff(tale, report):
    grid = report(tale({"a": [act("win", precondition=KEY), flee("home")]}), "grid")
    assert filled(grid) == {"rebuff": ["a/o1"], "escape": ["a/o2"]}
    assert grid["lacks_for_bronze"] == ["triumph", "fate", "death path", "victory path"]


def test_a_tag_wins_over_words_and_former_names_are_read(tale, report):
    options = [act("win", text="Flee"), {"next_node": "die", "text": "Flee"}, {"next_node": "home", "cell": "barrier"}]
    grid = report(tale({"a": options}), "grid")
    assert filled(grid) == {"triumph": ["a/o1"], "rebuff": ["a/o3"], "fate": ["a/o2"]}
    assert [name for name, cell in grid["cells"].items() if cell["estimated"]] == ["fate"]


def test_untyped_endings_leave_the_tier_untold(tale, report):
    assert report(tale({"a": ["x"]}, {"x": "mystery"}), "grid")["tier"] is None


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Run away", "avoids"),
        ("Politely decline the drink", "avoids"),
        ("도망친다", "avoids"),
        ("제안을 거절한다.", "avoids"),
        ("转身逃跑", "avoids"),
        ("Wait and see", "unknown"),
        ("주변을 살펴본다", "unknown"),
        ("仔细观察", "unknown"),
        ("Run at the guard", None),
        ("Hide the letter", None),
        ("Leave a tip", None),
        ("Don't flee", None),
        ("도망치지 않는다", None),
        ("追赶逃犯", None),
    ],
)
def test_intent_of_words(text, intent):
    assert intent_of_words(text) == intent


def test_only_a_tagged_story_is_held_to_the_grid(tale, messages):
    assert messages(tale({"a": ["win", "die"]}), "incomplete-grid") == []
    assert messages(tale({"a": CORNERS[:3]}), "incomplete-grid") == [
        "the decision grid has no Fate, which the Bronze tier needs"
    ]


def test_null_cases_and_distribution(tale, report):
    fall = {"next_node": "die", "consequence": [{"type": "character_dies"}]}
    outcomes = report(tale({"a": ["win", fall, "stuck"], "stuck": []}), "outcomes")
    assert outcomes["distribution"] == {
        "SOME_TRANSFORMED": 1,
        "SOME_UNCHANGED": 0,
        "NONE_DEATH": 1,
        "NONE_REMOVED": 0,
        "UNKNOWN": 0,
    }
    cases = outcomes["null_cases"]
    assert cases["NONE_DEATH"] == {"endings": ["die"], "options": [{"node": "a", "option": "o2"}]}
    assert cases["NONE_REMOVED"] == {"endings": [], "options": []}
    assert cases["NONE_BLOCKED"]["nodes"] == ["stuck"]


def test_recommendations_put_faults_before_the_grid_and_the_grid_before_polish(tale, report):
    files = tale({"a": [*CORNERS[:3], act("b"), act("nowhere")], "b": [act("win")]})
    assert [(each["rule"], each["advice"][:16]) for each in report(files, "recommendations")][1:] == [
        (None, "let a retreat en"),
        ("too-many-options", "move some to a n"),
        ("single-option", "add a second opt"),
    ]
    assert report(files, "recommendations")[0]["rule"] == "broken-link"
    files["storylint.yaml"] = "rules: {incomplete-grid: off}"
    assert all(each["rule"] for each in report(files, "recommendations"))


def test_an_ending_that_is_cut_off_is_not_asked_for_again(tale, report):
    files = tale({"a": CORNERS[1:], "orphan": [act("win")]})
    assert [each["rule"] for each in report(files, "recommendations")] == ["unreachable-node", "illusory-choice"]


def test_a_soft_lock_is_a_blocked_null_case(tale, report):
    blocked = report(tale({"a": ["win", "pit"], "pit": ["pit"]}), "outcomes")["null_cases"]["NONE_BLOCKED"]
    assert blocked == {"nodes": ["pit"], "undecided": False}
