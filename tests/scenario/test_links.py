from pathlib import Path

import pytest

from tests.scenario.stories import (
    add,
    at_least,
    brief,
    gain,
    go,
    has,
    improvise,
    node,
    related,
    story,
)


def test_a_slip_explains_all_that_its_twin_leads_to(faults):
    nodes = {
        "hall": [go("celar"), go("yard")],
        "cellar": [go("hall", gain("key"))],
        "yard": [go("home"), go("vault", when=has("key"))],
        "vault": [go("rich")],
    }
    [finding] = faults(story(nodes, ["home", "rich"]))
    assert brief([finding]) == [("broken-link", "error", "celar")]
    assert finding.help == "did you mean `cellar`?"
    assert {"cellar", "vault", "rich", "key"} <= set(related(finding))


def test_a_broken_link_does_not_explain_an_unrelated_orphan(faults):
    assert brief(faults(story({"hall": [go("cellar"), go("home")], "attic": [go("home")]}))) == [
        ("broken-link", "error", "cellar"),
        ("unreachable-node", "warning", "attic"),
    ]


def test_links_to_one_missing_id_are_one_finding_and_are_all_fixed(write, cli, faults):
    files = story({"hall": [go("celar"), go("yard")], "yard": [go("celar")], "cellar": [go("home")]})
    [finding] = faults(files)
    assert len(finding.fix.edits) == 2
    assert cli("check", "--fix").exit_code == 0
    assert Path("story.yaml").read_text() == files["story.yaml"].replace("celar", "cellar")


@pytest.mark.parametrize(
    ("link", "ending"), [("home", "ending_home"), ("ending_home", "home"), ("home_ending", "ending_home")]
)
def test_the_ending_prefix_makes_a_twin(faults, link, ending):
    [finding] = faults(story({"hall": [go(link)]}, [ending]))
    assert [edit.text for edit in finding.fix.edits] == [ending]


def test_two_twins_are_offered_and_neither_is_written(lint):
    nodes = {"hall": [go("stais"), go("stairs"), go("stains")], "stairs": [go("home")], "stains": [go("home")]}
    [finding] = lint(story(nodes), "broken-link")
    assert (finding.help, finding.fix) == ("did you mean `stains` or `stairs`?", None)


def test_a_loose_likeness_is_only_a_hint(faults):
    link, orphan = faults(story({"hall": [go("wine_cellar_door"), go("home")], "wine_cellar": [go("home")]}))
    assert link.help == "link to `wine_cellar` if that is what you meant, or else add `wine_cellar_door`"
    assert link.fix is None
    assert orphan.rule == "unreachable-node"


def test_every_kind_of_link_is_checked(lint):
    nodes = {"hall": [go("yard"), improvise(limbo="fog")], "yard": node(go("home"), gate=has("key"), redirect="moat")}
    findings = lint(story(nodes, external={"entries": ["roof"]}), "broken-link")
    assert [word for *_, word in brief(findings)] == ["roof", "fog", "moat"]


def test_a_broken_start_is_the_only_finding(faults):
    [finding] = faults(story({"hall": [go("yard")], "yard": [go("home")]}, start_node="prologue"))
    assert finding.message == "there is no node or ending `prologue`, so play cannot start"


def test_an_option_needs_a_target_unless_it_improvises(faults):
    assert brief(faults(story({"hall": [go("home"), go(None), improvise()]}))) == [("broken-link", "error", "o2")]


def test_a_target_under_an_unknown_key_is_no_orphan(faults):
    nodes = {"hall": [go("home"), go(None, goto="yard")], "yard": [go("home")]}
    assert brief(faults(story(nodes))) == [("broken-link", "error", "o2")]


def test_a_node_without_options_is_a_dead_end_and_nothing_else(faults):
    assert brief(faults(story({"hall": [go("pit"), go("home")], "pit": []}))) == [("dead-end", "error", "pit")]


def test_options_that_cannot_be_read_cause_no_second_wave(faults):
    hall = {"narrative": "Here.", "choice": [go("yard")]}
    assert [each.rule for each in faults(story({"hall": hall, "yard": [go("home")]}))] == ["schema-violation"]


def test_an_id_shared_with_an_ending_explains_what_the_node_led_to(faults):
    nodes = {"hall": [go("home")], "home": [go("yard")], "yard": [go("home")]}
    assert brief(faults(story(nodes))) == [("ambiguous-id", "warning", "home")]


def test_a_repeated_option_id_names_the_first(faults):
    [finding] = faults(story({"hall": [go("home", id="leave"), go("home", id="leave")]}))
    assert finding.rule == "duplicate-option-id"
    assert finding.related[0].column < finding.column


def test_a_slip_explains_a_gate_that_only_its_route_could_open(faults, analyse):
    nodes = {
        "hall": [go("yrad", add("nerve", 2)), go("yard")],
        "yard": [go("home"), go("ledge"), go("home", when=at_least("nerve", 2)), go("home", when=at_least("nerve", 3))],
        "ledge": node(go("home"), gate=at_least("nerve", 2)),
    }
    files = story(nodes, initial_character={"traits": {"nerve": 0}})
    assert "ledge" in related(faults(files)[0])
    verdicts = analyse(files).verdicts
    shut = [verdicts.shutout(choice) for choice in verdicts.choices if choice.node == "yard"][2:]
    assert ["link:yrad" in each.proof.because for each in shut] == [True, False]
