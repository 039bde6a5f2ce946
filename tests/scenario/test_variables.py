import pytest

from tests.scenario.stories import (
    add,
    at_least,
    block,
    brief,
    combined,
    flag,
    gain,
    go,
    has,
    no_flag,
    node,
    related,
    schedule,
    set_flag,
    story,
    wait,
)

MOVE = block("move_to", location="tower")


def asking(condition, *effects, **top):
    return story({"hall": [go("yard", *effects), go("yard")], "yard": [go("home"), go("home", when=condition)]}, **top)


def test_a_flag_that_is_never_set_takes_in_all_that_it_shuts(faults):
    nodes = {"hall": [go("home"), go("vault", when=flag("open"))], "vault": [go("rich")]}
    [finding] = faults(story(nodes, ["home", "rich"]))
    assert finding.message == "the flag `open` is needed but never set, which cuts off 1 node and the ending `rich`"
    assert {"vault", "rich"} <= set(related(finding))


@pytest.mark.parametrize(
    "files",
    [
        asking(combined("all", combined("any", flag("lit")))),
        asking(combined("none", no_flag("lit"))),
        story({"hall": [go("home"), go("yard")], "yard": node(go("home"), gate=flag("lit"))}),
        story(
            {"hall": [go("home"), go("home", MOVE)]},
            initial_world={"locations": [{"id": "tower", "precondition": flag("lit")}]},
        ),
    ],
)
def test_a_need_is_seen_wherever_it_is_written(faults, files):
    assert brief(faults(files)) == [("flag-never-set", "error", "lit")]


@pytest.mark.parametrize(
    "files",
    [
        asking(flag("lit"), schedule("dusk", 1, schedule("night", 0, set_flag("lit"))), wait(2)),
        asking(flag("lit"), initial_character={"flags": {"lit": True}}),
        asking(flag("lit"), external={"flags": ["lit"]}),
        asking(flag("lit"), block("kindle", what="lit")),
        asking(flag("improv_lit")),
        story({"hall": node(go("home", when=flag("lit")), on_enter=[set_flag("lit")])}),
        asking(has("key"), initial_character={"inventory": ["key"]}),
        asking(has("key"), external={"items": ["key"]}),
    ],
)
def test_a_source_is_seen_wherever_it_is_written(lint, files):
    assert lint(files, "flag-never-set", "item-unobtainable") == []


@pytest.mark.parametrize(
    ("files", "rule", "message"),
    [
        (asking(no_flag("lit")), "flag-never-set", "the flag `lit` is never set, so this test of it changes nothing"),
        (asking(None, block("clear_flag", flag="lit")), "flag-never-set", "the flag `lit` is cleared but never set"),
        (asking(None, block("lose_item", item="key")), "item-unobtainable", "the item `key` is lost but never given"),
        (
            asking(None, block("trigger_event", event_id="dusk")),
            "event-never-scheduled",
            "the event `dusk` is never scheduled, so triggering or cancelling it does nothing",
        ),
    ],
)
def test_what_shuts_nothing_is_a_warning(faults, files, rule, message):
    assert [(each.rule, each.severity, each.message) for each in faults(files)] == [(rule, "warning", message)]


def test_a_misspelt_flag_is_one_finding(lint):
    [finding] = lint(asking(flag("lamp_lit"), set_flag("lamp_lti")), "flag-never-set", "flag-never-checked")
    assert (finding.help, related(finding)) == ("did you mean `lamp_lti`?", ["lamp_lti"])


def test_an_item_tested_as_a_flag_is_pointed_out(faults):
    [finding] = faults(asking(flag("key"), gain("key")))
    assert finding.help.startswith("did you mean the item `key`?")


def test_a_test_written_for_a_consequence_explains_the_unset_flag(faults):
    assert brief(faults(asking(flag("lit"), flag("lit")))) == [("schema-violation", "error", "flag_set")]


def test_a_key_locked_in_its_own_room_is_the_cause_of_what_follows(faults):
    nodes = {
        "hall": [go("home"), go("vault", when=has("code")), go("study", when=has("key"))],
        "study": [go("hall", gain("key"), gain("code"))],
        "vault": [go("home")],
    }
    [finding] = faults(story(nodes))
    assert finding.message == "the item `key` is needed before it can be gained, which cuts off 2 nodes"


def test_two_items_that_need_each_other_are_one_finding(faults):
    hall = [go("home"), go("hall", gain("hen"), when=has("egg")), go("hall", gain("egg"), when=has("hen"))]
    assert [finding.rule for finding in faults(story({"hall": hall}))] == ["item-unobtainable"]


def test_an_unchecked_flag_is_a_note_unless_something_may_read_it(lint):
    effects = map(set_flag, ["idle", "improv_mood", "shared", "guessed"])
    files = asking(block("omen", of="guessed"), *effects, external={"flags": ["shared"]})
    assert brief(lint(files, "flag-never-checked")) == [("flag-never-checked", "note", "idle")]


def test_a_flag_that_every_route_sets_is_one_finding_with_the_option_it_shuts(faults, lint):
    files = story({"hall": [go("yard", set_flag("met"))], "yard": [go("home"), go("home", when=no_flag("met"))]})
    assert brief(lint(files, "flag-always-set")) == [("flag-always-set", "warning", "met")]
    assert len(faults(files)) == 1


def test_a_flag_that_an_event_may_clear_is_not_always_set(lint):
    effects = set_flag("met"), schedule("dusk", 1, block("clear_flag", flag="met"))
    nodes = {"hall": [go("yard", *effects)], "yard": [go("yard", wait(1)), go("home", when=no_flag("met"))]}
    assert lint(story(nodes), "flag-always-set") == []


def test_a_misspelt_trait_explains_the_gate_that_it_would_have_opened(faults):
    [finding] = faults(asking(at_least("nerve", 1), add("nevre", 1), initial_character={"traits": {"nerve": 0}}))
    assert (finding.rule, finding.help) == ("undeclared-trait", "did you mean `nerve`?")


def test_a_flag_tested_and_a_trait_raised_are_one_finding(faults):
    files = asking(flag("fear"), add("fear", 1), initial_character={"traits": {"fear": 0}})
    assert brief(faults(files)) == [("flag-trait-mixup", "error", "fear")]


def test_a_flag_and_a_trait_may_share_a_name(faults):
    assert (
        faults(asking(flag("fear"), add("fear", 1), set_flag("fear"), initial_character={"traits": {"fear": 0}})) == []
    )


def test_a_counter_declared_as_a_flag_is_one_finding(faults):
    files = asking(at_least("fear", 1), add("fear", 1), initial_character={"flags": {"fear": 0}})
    assert brief(faults(files)) == [("schema-violation", "error", "0")]


def test_world_flags_that_start_false_are_harmless(faults):
    assert faults(asking(flag("lit"), set_flag("lit"), initial_world={"flags": {"lit": False, "calm": True}})) == []


@pytest.mark.parametrize(("place", "count"), [("tower", 0), ("current", 0), ("cellar", 1)])
def test_a_location_flag_must_be_set_at_that_location(lint, place, count):
    files = asking(
        block("location_flag_set", location="tower", flag="lit"),
        MOVE,
        block("set_location_flag", location=place, flag="lit"),
    )
    assert len(lint(files, "location-flag-never-set")) == count


def test_an_environment_set_wherever_the_player_is_may_be_anywhere(lint):
    test = block("environment_is", location="tower", property="light", value="dim")
    assert lint(asking(test, block("set_environment", property="light", value="dim")), "location-value-never-set") == []


@pytest.mark.parametrize(
    ("condition", "rule"),
    [
        (block("npc_at_location", npc="cook", location="tower"), "untracked-npc"),
        (
            block("location_property_minimum", location="tower", property="height", minimum=1),
            "location-value-never-set",
        ),
        (block("event_triggered", event_id="dusk"), "event-never-scheduled"),
    ],
)
def test_the_option_that_a_missing_value_shuts_is_not_reported_again(faults, condition, rule):
    assert [finding.rule for finding in faults(asking(condition))] == [rule]


def test_undefined_locations_are_one_note_and_a_slip_is_a_warning(lint):
    moves = [block("move_to", location=name) for name in ("moor", "towre", "marsh")]
    assert brief(lint(asking(None, *moves, initial_world={"locations": [{"id": "tower"}]}), "undefined-location")) == [
        ("undefined-location", "note", "moor"),
        ("undefined-location", "warning", "towre"),
    ]
    assert lint(asking(None, *moves), "undefined-location") == []


def test_a_misspelt_relationship_explains_the_gate_that_it_would_have_opened(faults):
    effects = (block("modify_relationship", npc=name, delta=5) for name in ("pliot", "stranger"))
    condition = block("relationship_minimum", npc="pilot", minimum=5)
    files = asking(condition, *effects, initial_character={"relationships": {"pilot": 0}})
    assert brief(faults(files)) == [("misspelt-relationship", "warning", "pliot")]


def test_an_unchecked_flag_names_a_tested_twin(lint):
    [note] = lint(asking(flag("lamp_lit"), set_flag("lamp_lit"), set_flag("lamp_lti")), "flag-never-checked")
    assert note.help == "did you mean `lamp_lit`?"
