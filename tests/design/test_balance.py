import pytest


def shift(delta, target="a", trait="nerve"):
    return {"next_node": target, "consequence": [{"type": "modify_trait", "trait": trait, "delta": delta}]}


def do(*effects):
    return {"next_node": "a", "consequence": list(effects)}


def needs(condition):
    return {"next_node": "win", "precondition": condition}


def test_trait_balance(tale, report):
    files = tale(
        {"a": [shift(2), shift(3), shift(-1), shift(1, trait="wit"), "win"]}, character={"traits": {"nerve": 5}}
    )
    keys = ("name", "start", "gains", "losses", "direction")
    assert [tuple(map(trait.get, keys)) for trait in report(files, "traits")] == [
        ("nerve", 5, 5, 1, "both"),
        ("wit", 0, 1, 0, "rises"),
    ]


def test_a_stat_that_is_reset_is_not_one_way(tale, messages):
    falls = [shift(-1), shift(-2), shift(-3), "win"]
    assert messages(tale({"a": falls}), "one-way-stat") == ["the trait `nerve` only ever falls"]
    reset = do({"type": "set_trait", "trait": "nerve", "value": 9})
    assert messages(tale({"a": [*falls, reset]}), "one-way-stat") == []


@pytest.mark.parametrize(
    ("options", "start", "expected"),
    [
        ([shift(1), shift(2), shift(20)], 0, ["`a/o3` changes `nerve` by +20, where the usual change is 2"]),
        ([shift(1), shift(2), shift(20, "die")], 0, []),
        ([shift(15), shift(20), shift(25)], 0, []),
        ([shift(1), shift(2), shift(20)], 100, []),
        ([shift(15), shift(10, trait="wit"), shift(20, trait="wit")], 0, []),
    ],
)
def test_oversized_is_judged_on_the_story_s_own_scale(tale, messages, options, start, expected):
    files = tale({"a": [*options, "win"]}, character={"traits": {"nerve": start}})
    assert messages(files, "oversized-consequence") == expected


def test_magnitude(tale, report):
    magnitude = report(tale({"a": [shift(1), shift(10), shift(10), shift(-15), shift(2, "win")]}), "magnitude")
    assert magnitude == {
        "distribution": {"minor": 2, "major": 2, "catastrophic": 1},
        "oversized": [],
        "undersized": [{"node": "a", "option": "o5", "kind": "trait", "name": "nerve", "delta": 2, "usual": 10}],
    }


def test_flag_statuses(tale, report):
    sets = do(*({"type": "set_flag", "flag": name} for name in ("fine", "idle")))
    tests = [needs({"type": "flag_set", "flag": name}) for name in ("fine", "lost", "given", "improv_sang")]
    files = tale({"a": [sets, *tests]}, character={"flags": {"spare": False}}, external={"flags": ["given"]})
    assert {flag["name"]: flag["status"] for flag in report(files, "flags")} == {
        "spare": "unused",
        "fine": "ok",
        "idle": "never_checked",
        "lost": "never_set",
        "given": "external",
        "improv_sang": "external",
    }


def test_a_flag_set_wherever_the_player_is_supplies_a_named_place(tale, report):
    light = do({"type": "set_location_flag", "location": "current", "flag": "lit", "value": True})
    files = tale({"a": [light, needs({"type": "location_flag_set", "location": "quay", "flag": "lit"})]})
    flags = report(files, "location-state")["flags"]
    assert [(flag["place"], flag["status"]) for flag in flags] == [("current", "ok"), ("quay", "ok")]


def test_the_precondition_map_sees_through_negation(tale, report):
    empty_handed = {"type": "none_of", "conditions": [{"type": "has_item", "item": "key"}]}
    brave = {"type": "trait_minimum", "trait": "nerve", "minimum": 1}
    take, drop = (do({"type": f"{verb}_item", "item": "key"}) for verb in ("gain", "lose"))
    files = tale({"a": [take, drop, shift(1), shift(-1), needs(empty_handed), needs(brave)]})
    assert [
        (need["name"], need["operator"], need["value"], [site["option"] for site in need["obtained_at"]])
        for need in report(files, "preconditions")
    ] == [("key", "==", False, ["o2"]), ("nerve", ">=", 1, ["o3"])]


def test_events_and_the_characters_that_they_move(tale, report, messages):
    move = {"type": "move_npc", "npc": "ferryman", "location": "quay"}
    book = {
        "type": "schedule_event",
        "event_id": "bell",
        "delay": {"amount": 2, "unit": "hours"},
        "consequences": [move],
    }
    files = tale({"a": [do(book), needs({"type": "event_triggered", "event_id": "tide"}), "die"]})
    events = report(files, "time")["events"]
    assert [(event["name"], event["status"]) for event in events] == [("bell", "never_checked"), ("tide", "never_set")]
    assert events[0]["changes"][0]["value"] == 7_200
    [npc] = report(files, "npcs")
    assert [(change["event"], change["value"]) for change in npc["changes"]] == [("bell", "quay")]
    assert messages(files, "npc-never-checked") == ["`ferryman` is moved, but no precondition asks where they are"]


def test_an_event_queued_from_the_start_comes_from_the_start(tale, write, cli):
    queued = {"scheduled_events": [{"event_id": "tide", "trigger_at": 0, "consequences": []}]}
    write(tale({"a": [needs({"type": "event_triggered", "event_id": "tide"})]}, world=queued))
    assert cli("analyze", "--only", "preconditions").stdout.splitlines()[-3:] == [
        "  after tide",
        "    asked for by: a/o1",
        "    comes from: the start",
    ]
