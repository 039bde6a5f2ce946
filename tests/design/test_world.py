import pytest

TRAVEL_RULES = ("one-way-connection", "uneven-travel-time", "missing-travel-time", "untimed-travel")
MOVE = {"type": "move_to", "location": "inn"}
WAIT = {"type": "advance_time", "amount": 1, "unit": "hours"}
IN_TIME = {"next_node": "win", "precondition": {"type": "time_elapsed_maximum", "amount": 2, "unit": "hours"}}


def world(**connections):
    return {"locations": [{"id": name, "name": name, "connections": each} for name, each in connections.items()]}


def road(target, minutes):
    return {"target": target, "travel_minutes": minutes}


def test_travel_checks(tale, messages, report):
    places = world(quay=[road("inn", 10), {"target": "yard"}, "cave"], inn=[road("quay", 20)], yard=["inn"], cave=[])
    files = tale({"a": ["win"]}, world=places, travel_config={})
    assert sorted(messages(files, *TRAVEL_RULES)) == [
        "`inn` to `quay` takes 20 minutes, but the way back takes 10",
        "`quay` connects to `yard`, but `yard` does not connect back",
        "`yard` connects to `inn`, but `inn` does not connect back",
        "the way from `quay` to `yard` has no `travel_minutes` and there is no default, so play charges 30 minutes",
    ]
    assert report(files, "travel")["connections"][1] == {"from": "quay", "to": "yard", "minutes": 30, "one_way": True}


def test_minutes_that_are_never_charged_are_left_alone(tale, messages):
    places = world(quay=[road("inn", 10)], inn=[{"target": "quay"}])
    files = tale({"a": ["win"]}, world=places, travel_config={"auto_apply_on_move": False})
    assert messages(files, *TRAVEL_RULES) == []


@pytest.mark.parametrize(
    ("effects", "last", "count"), [([MOVE], IN_TIME, 1), ([MOVE, WAIT], IN_TIME, 0), ([MOVE], "win", 0)]
)
def test_free_travel_matters_only_against_a_clock(tale, messages, effects, last, count):
    assert len(messages(tale({"a": [{"next_node": "a", "consequence": effects}, last]}), "untimed-travel")) == count


def test_marks_moves_and_time_break_a_scene(tale, report):
    nodes = {
        "a": ["b"],
        "b": {"options": ["c"], "scene_break": True},
        "c": ["d", "b"],
        "d": [{"next_node": "e", "consequence": [MOVE]}],
        "e": ["f"],
        "f": {"options": ["win"], "on_enter": [WAIT]},
    }
    assert report(tale(nodes), "scene-pacing") == {
        "explicit_breaks": ["b"],
        "moves": 1,
        "time_skips": 1,
        "longest_run": ["b", "c", "d"],
    }


def test_gates(tale, report):
    gated = {"options": ["win"], "precondition": {"type": "has_item", "item": "key"}, "blocked_next_node": "die"}
    assert report(tale({"a": ["b"], "b": gated}), "gates") == [
        {
            "node": "b",
            "tests": [{"kind": "item", "name": "key"}],
            "has_blocked_narrative": False,
            "redirect": "die",
            "verdict": "impossible",
        }
    ]


def test_improvisation(tale, report, messages):
    context = {"theme": "haggling", "permits": ["coin"]}
    files = tale({"a": [{"next": "improvise", "improvise_context": context, "outcome_nodes": {"revelation": "die"}}]})
    [option] = report(files, "improvisation")
    assert option["outcomes"] == {"discovery": None, "constraint": "die", "limbo": None}
    assert messages(files, "empty-improvisation") == [
        "`a/o1` improvises but has no `blocks` patterns for a reply to match"
    ]
