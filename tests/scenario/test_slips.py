"""One slip of the hand gives one finding, at the slip."""

import random
import string
import subprocess
import sys
from itertools import pairwise

import pytest

from storylint.formats.kleene.structure.twins import TwinIndex
from storylint.source.spelling import near_twins
from tests.scenario.stories import add, block, brief, flag, gain, go, has, node, related, story

LIGHTHOUSE = """\
name: The Lighthouse
start_node: shore
initial_character:
  traits:
    nerve: 2
  inventory: [matches]
nodes:
  shore:
    narrative: The lamp is out.
    choice:
      options:
        - {id: climb, text: Climb, next_node: stairs}
        - {id: leave, text: Leave, next_node: home}
  stairs:
    narrative: Ninety steps.
    precondition:
      type: trait_minimum
      trait: nerve
      minimum: 2
    choice:
      options:
        - {id: up, text: Go on, next_node: lamp}
  lamp:
    narrative: Glass all round.
    choice:
      options:
        - {id: light, text: Light it, precondition: {type: has_item, item: matches}, next_node: saved}
endings:
  home:
    type: unchanged
    narrative: You sleep.
  saved:
    type: victory
    narrative: The ship turns.
"""
WORLD = {"current_location": "beach", "locations": [{"id": "beach"}, {"id": "tower"}]}


def shifted(key, spaces):
    """The story with the first block of this key moved sideways."""
    lines = LIGHTHOUSE.splitlines()
    depths = [len(line) - len(line.lstrip()) for line in lines]
    first = next(number for number, line in enumerate(lines) if line.lstrip().startswith(f"{key}:"))
    end = next((number for number in range(first + 1, len(lines)) if depths[number] <= depths[first]), len(lines))
    for number in range(first, end):
        lines[number] = " " * (depths[number] + spaces) + lines[number].lstrip()
    return {"story.yaml": "\n".join(lines) + "\n"}


def test_the_story_is_sound_before_it_is_damaged(faults):
    assert faults({"story.yaml": LIGHTHOUSE}) == []


@pytest.mark.parametrize(
    ("key", "spaces", "rule"),
    [
        ("shore", -2, "schema-violation"),
        ("stairs", -2, "schema-violation"),
        ("choice", -2, "schema-violation"),
        ("precondition", -2, "schema-violation"),
        ("endings", 2, "schema-violation"),
        ("home", -2, "schema-violation"),
        ("saved", -2, "schema-violation"),
        ("saved", 2, "schema-violation"),
        ("inventory", 2, "schema-violation"),
        ("inventory", -2, "ignored-key"),
    ],
)
def test_a_block_moved_sideways(faults, key, spaces, rule):
    assert brief(faults(shifted(key, spaces))) == [(rule, "error", key)]


def test_the_text_of_an_ending_moved_left(faults):
    files = {"story.yaml": LIGHTHOUSE.replace("    narrative: You sleep.", "  narrative: You sleep.")}
    assert brief(faults(files)) == [("schema-violation", "error", "narrative")]


def test_a_link_that_slipped_into_the_condition_above_it(faults):
    option = go(None, when=has("key") | {"next_node": "home"})
    files = story({"hall": [option]}, initial_character={"inventory": ["key"]})
    assert brief(faults(files)) == [("schema-violation", "error", "next_node")]


def test_a_node_may_have_the_name_of_a_key(faults):
    assert (
        faults(story({"hall": {"narrative": "A.", "choice": {"options": [go("title")]}}, "title": [go("home")]})) == []
    )


@pytest.mark.parametrize(
    ("option", "key", "help"),
    [
        (go("home", requires=has("key")), "requires", "put what it holds under `precondition`"),
        (go("home", effects=[gain("key")]), "effects", "put what it holds under `consequence`"),
        (go("home", permits=["ask"]), "permits", "move it under `improvise_context`"),
        (go("home", blocked_next_node="hall"), "blocked_next_node", "move it to a node"),
    ],
)
def test_a_key_that_would_change_play_if_it_were_read(faults, option, key, help):
    [finding] = faults(story({"hall": [option]}))
    assert (*brief([finding]), finding.help) == (("ignored-key", "warning", key), help)


def test_the_flags_of_a_location_belong_in_its_state(faults):
    world = {"locations": [{"id": "tower", "flags": {"lit": True}}]}
    [finding] = faults(story({"hall": [go("home")]}, initial_world=world))
    assert (finding.rule, finding.help) == ("ignored-key", "move it under `initial_state`")


def test_an_ignored_key_explains_what_it_would_have_given(faults):
    [finding] = faults(story({"hall": [go("yard", effects=[gain("key")])], "yard": [go("home", when=has("key"))]}))
    assert (*brief([finding]), related(finding)) == (("ignored-key", "error", "effects"), ["home", "key", "o1", "yard"])


def test_keys_of_the_authors_own_are_left_alone(faults):
    hall = node(
        go("home", mood="grim", name="x"), type="story", tags=["act one"], environment="indoors", flags=["todo"]
    )
    assert faults(story({"hall": hall}, templates={"type": "has_item", "item": "key"})) == []


def test_spellings_that_play_may_miss_are_warnings(faults):
    hall = node(go("home", when=block("flag_set", flag="lit", value=False)), consequence=[gain("key")])
    found = faults(story({"hall": hall}, external={"flags": ["lit"]}))
    assert brief(found) == [("ignored-key", "warning", "consequence"), ("ignored-key", "warning", "false")]


@pytest.mark.parametrize("key", ["choice", "choices"])
def test_options_written_as_a_plain_list(faults, key):
    files = story({"hall": {"narrative": "A.", key: [go("yard")]}, "yard": {"narrative": "B.", key: [go("home")]}})
    [finding] = faults(files)
    assert (*brief([finding]), related(finding)) == (("schema-violation", "error", key), [key])


def test_a_list_of_preconditions(faults):
    files = story({"hall": [go("home", preconditions=[has("key")])]}, initial_character={"inventory": ["key"]})
    assert brief(faults(files)) == [("schema-violation", "error", "preconditions")]


def test_a_value_of_the_wrong_shape_explains_what_it_would_have_given(faults):
    files = story({"hall": [go("home", when=flag("lit"))]}, initial_character={"flags": ["lit"]})
    assert brief(faults(files)) == [("schema-violation", "error", "flags")]


def test_a_terse_scenario_has_no_error_or_warning(faults):
    text = "start_node: a\nnodes:\n  a: {narrative: A., choice: {options: [{text: Go, next_node: z}]}}\n"
    assert faults({"story.yaml": text + "endings:\n  z: {narrative: Z.}\n"}) == []


def test_an_event_may_be_a_bare_timer(faults):
    booking = block("schedule_event", event_id="bell", delay={"amount": 0, "unit": "hours"})
    both = [block("event_triggered", event_id=name) for name in ("bell", "dawn")]
    nodes = {"hall": [go("yard", booking)], "yard": [go("home", when=both)]}
    assert faults(story(nodes, initial_world={"scheduled_events": [{"event_id": "dawn", "trigger_at": 0}]})) == []


def test_yes_for_true_is_reported_and_then_taken_as_meant(faults):
    nodes = {"hall": [go("yard", block("set_flag", flag="lit", value="yes"))], "yard": [go("home", when=flag("lit"))]}
    assert brief(faults(story(nodes))) == [("schema-violation", "error", "yes")]


def test_a_location_defined_twice(faults):
    [finding] = faults(story({"hall": [go("home")]}, initial_world={"locations": [{"id": "tower"}, {"id": "tower"}]}))
    assert (*brief([finding]), related(finding)) == (("duplicate-key", "error", "tower"), ["tower"])


def test_the_same_omission_throughout_is_one_finding(faults):
    names = ["a", "b", "c", "d", "home"]
    nodes = {name: {"choice": {"options": [{"next_node": to}]}} for name, to in pairwise(names)}
    assert [(each.message.partition(",")[0], len(each.related)) for each in faults(story(nodes))] == [
        ("`a` has no `narrative`", 3),
        ("this option has no `text`", 3),
    ]


def test_to_declare_no_trait_is_one_finding(faults):
    [finding] = faults(story({"hall": [go("home", add("nerve", 1), add("wit", 1), add("luck", 1))]}))
    assert (finding.rule, related(finding)) == ("undeclared-trait", ["luck", "wit"])


@pytest.mark.parametrize(
    ("change", "test"),
    [
        (block("move_to"), block("at_location")),
        (block("move_npc", npc="keeper"), block("npc_at_location", npc="keeper")),
        (block("set_location_flag", flag="lit"), block("location_flag_set", flag="lit")),
        (block("set_environment", property="air", value="hot"), block("environment_is", property="air", value="hot")),
    ],
)
@pytest.mark.parametrize("places", [("toewr", "tower"), ("tower", "toewr")])
def test_a_misspelt_location(faults, change, test, places):
    nodes = {
        "hall": [go("yard", change | {"location": places[0]})],
        "yard": [go("home"), go("saved", when=test | {"location": places[1]})],
    }
    found = faults(story(nodes, ("home", "saved"), initial_world=WORLD))
    assert brief(found) == [("undefined-location", "error", "toewr")]


def test_a_misspelt_relationship_where_none_is_declared(faults):
    nodes = {
        "hall": [go("yard", block("modify_relationship", npc="keepre", delta=5))],
        "yard": [go("home"), go("home", when=block("relationship_minimum", npc="keeper", minimum=5))],
    }
    assert brief(faults(story(nodes))) == [("misspelt-relationship", "warning", "keepre")]


def test_a_move_of_a_misspelt_character_suggests_the_real_one(lint):
    files = story(
        {"hall": [go("home", block("move_npc", npc="keepre", location="tower"))]},
        initial_world={"npc_locations": {"keeper": "beach"}},
    )
    assert [each.help for each in lint(files, "npc-never-checked")] == ["did you mean `keeper`?"]


def test_a_link_that_only_resembles_an_id_gets_a_guess_and_no_fix(faults):
    [finding] = faults(story({"hall": [go("merchant_browse"), go("market_browse")], "market_browse": [go("home")]}))
    assert "`market_browse`" in finding.help
    assert finding.fix is None


def test_the_index_of_names_loses_no_twin():
    dice = random.Random(1)
    words = ["".join(dice.choices(string.ascii_lowercase[:4] + "문열", k=dice.randint(2, 5))) for _ in range(25)]
    spelt = [dice.choice("_-").join(dice.sample(words, dice.randint(1, 3))) for _ in range(100)]

    def slip(name):
        at = dice.randrange(len(name) + 1)
        head, tail = name[:at], name[at:]
        return head + dice.choice([tail[1:], "x" + tail, "x" + tail[1:], tail[:2][::-1] + tail[2:]])

    names = sorted({*spelt, *map(slip, spelt), *map(slip, map(slip, spelt))})
    index = TwinIndex(names)
    assert [near_twins(name, index.like(name)) for name in names] == [near_twins(name, names) for name in names]
    assert max(len(index.like(name)) for name in names) < len(names) / 4


def test_checking_a_manuscript_does_not_wait_for_networkx(write):
    write({"chapters/chapter_1.md": "# Chapter 1\n\nThe ferry left without her.\n"})
    script = "import sys, storylint; storylint.check(); print('networkx' in sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert printed.strip() == b"False"
