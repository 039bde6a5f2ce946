import copy
import json
import random

import pytest
from ruamel.yaml import YAML

from storylint.model.logic import CLOCK, Add, Assign, Combine, Kind, UnknownCondition, UnknownEffect, Variable
from tests.scenario.stories import (
    add,
    block,
    brief,
    gain,
    go,
    has,
    improvise,
    node,
    related,
    set_flag,
    story,
)

READING = ("schema-violation", "dialect-spelling", "ignored-key", "missing-start", "duplicate-key", "syntax-error")
ENDINGS = "endings:\n  home: {type: victory, narrative: Home.}\n"
TYPED_NODES = """
    metadata: {title: The Loan}
    state:
      character:
        savings: {type: number, initial: 10}
    initial_node: desk
    nodes:
      desk: {type: story, content: A desk., next: offer, logic: "savings += 5; mood = 'a;b'; launch()"}
      offer:
        type: choice
        content: An offer.
        choices: [{text: Sign, next: signed, logic: savings -= 2.5}]
      signed: {type: ending, content: Done.}
"""


def written(nodes):
    return {"story.yaml": f"name: Test\nstart_node: hall\nnodes:\n{nodes}{ENDINGS}"}


def menu(name, target, indent=2):
    lines = [
        f"{name}:",
        "  narrative: Here.",
        "  choice:",
        "    options:",
        f"      - {{id: go, text: Go, next_node: {target}}}",
    ]
    return "".join(" " * indent + line + "\n" for line in lines)


@pytest.fixture
def option(analyse):
    return lambda written: analyse(story({"hall": [written]})).scenario.nodes["hall"].options[0]


@pytest.mark.parametrize("name", ["no", "on", "007", "1.10", "true", "부엌", "厨房"])
def test_an_id_is_read_as_it_is_written(faults, analyse, name):
    files = written(menu("hall", name) + menu(name, "home"))
    assert faults(files) == []
    assert list(analyse(files).scenario.nodes) == ["hall", name]


def test_anchors_and_merge_keys_are_followed(analyse, faults):
    files = written(
        menu("hall", "yard").replace("hall:", "hall: &room").replace("Here.", "Shared.")
        + "  yard:\n    <<: *room\n    choice: {options: [{id: go, text: Go, next_node: home}]}\n"
    )
    yard = analyse(files).scenario.nodes["yard"]
    assert (yard.narrative, yard.options[0].links[0].target) == ("Shared.", "home")
    assert faults(files) == []


def test_a_fault_in_a_block_that_an_alias_repeats_is_reported_once(faults):
    files = written(
        "  hall: {narrative: A., choice: {options: [{text: A, next_node: yard}, &x {text: X, next_node: moon}]}}\n"
        "  yard: {narrative: B., choice: {options: [{id: a, text: A, next_node: home}, *x]}}\n"
    )
    [finding] = faults(files)
    assert (finding.rule, finding.related) == ("broken-link", ())


def test_a_duplicate_key_explains_what_only_the_first_block_linked_to(faults):
    files = written(menu("hall", "yard") + menu("yard", "home") + menu("attic", "home") + menu("hall", "home"))
    orphan, duplicate = faults(files)
    assert brief([orphan, duplicate]) == [("unreachable-node", "warning", "attic"), ("duplicate-key", "error", "hall")]
    assert related(duplicate) == ["hall", "yard"]


@pytest.mark.parametrize(("indent", "where"), [(0, "at the top level of the file"), (4, "inside another node")])
def test_a_misindented_node_is_named_and_still_checked(faults, indent, where):
    slipped, link = faults(written(menu("hall", "yard") + menu("yard", "hmoe", indent)))
    assert slipped.message == f"wrong indentation: the node `yard` is {where}, where play cannot find it"
    assert link.rule == "broken-link"


def test_options_outside_choice_are_named_and_still_followed(faults):
    files = story({"hall": {"narrative": "Here.", "options": [go("home", id="go")]}})
    assert brief(faults(files)) == [("schema-violation", "error", "options")]


@pytest.mark.parametrize(
    ("option", "word", "message", "help"),
    [
        (go("home", has("key")), "has_item", "`has_item` is a condition, not a consequence", "it does nothing here"),
        (go("home", when=gain("key")), "gain_item", "`gain_item` is a consequence, not a condition", "move it"),
        (
            go("home", block("gain_itme", item="key")),
            "gain_itme",
            "`gain_itme` is not one of",
            "did you mean `gain_item`?",
        ),
        (go(None, next_ndoe="home"), "next_ndoe", "there is no key `next_ndoe` here", "did you mean `next_node`?"),
        (go("home", add("nerve", "lots")), "lots", "a number", ""),
        (go("home", block("advance_time", amount=1, unit="hour")), "hour", "`hour`", "did you mean `hours`?"),
    ],
)
def test_a_violation_is_one_plain_message_at_the_word(lint, option, word, message, help):
    [finding] = lint(story({"hall": [option]}), *READING, "broken-link")
    assert brief([finding]) == [("schema-violation", "error", word)]
    assert message in finding.message
    assert (finding.help or "").startswith(help)


@pytest.mark.parametrize(
    ("effect", "variable", "amount"),
    [
        (block("modify_trait", trait="nerve", amount=2), Variable(Kind.TRAIT, "nerve"), 2),
        (block("modify_relationship", target="cook", delta=2), Variable(Kind.RELATIONSHIP, "cook"), 2),
        (block("advance_time", hours=2), CLOCK, 7200),
        (block("advance_time", hours=1, minutes=30), CLOCK, 5400),
        (block("advance_time", delta=2), CLOCK, 7200),
    ],
)
def test_other_names_for_fields_are_understood(option, lint, effect, variable, amount):
    [read] = option(go("home", effect)).effects
    assert (type(read), read.variable, read.amount) == (Add, variable, amount)
    assert [each.rule for each in lint(story({"hall": [go("home", effect)]}), *READING)] == ["dialect-spelling"]


def test_looser_conditions_are_understood(option):
    both = option(go("home", when=[has("key"), block("flag_set", flag="lit", value=False)])).guard
    assert (type(both), both.mode, [part.value for part in both.parts]) == (Combine, "all", [True, False])
    assert option(go("home", when=block("relationship_maximum", npc="cook", maximum=3))).guard.operator == "<="


def test_a_lone_consequence_and_a_flag_without_a_value_are_accepted(lint, option):
    lone = {**go("home"), "consequence": set_flag("lit")}
    assert [(type(each), each.value) for each in option(lone).effects] == [(Assign, True)]
    assert lint(story({"hall": [lone]}), *READING) == []


def test_what_is_not_understood_keeps_its_words(option):
    read = option(
        go(
            "home",
            block("kindle", what="lamp"),
            when=block("time_elapsed_minimum", amount=1, unit="hours", since="dusk"),
        )
    )
    assert (type(read.guard), type(read.effects[0])) == (UnknownCondition, UnknownEffect)
    assert "lamp" in read.effects[0].names


def test_the_former_name_of_an_outcome_is_understood(option):
    assert [link.outcome for link in option(improvise(revelation="home")).links] == ["constraint"]


def test_consequences_on_a_node_run_on_entry(analyse):
    hall = analyse(story({"hall": node(go("home"), consequence=[gain("key")], on_enter=[gain("map")])})).scenario.nodes[
        "hall"
    ]
    assert [effect.variable.name for effect in hall.on_enter] == ["map", "key"]


@pytest.mark.parametrize(
    ("hall", "key"),
    [
        (
            {"narrative": "Here.", "choice": {"precondition": has("key"), "options": [go("yard", id="go")]}},
            "precondition",
        ),
        ([{**improvise(discovery="home"), "next_node": "yard"}], "next_node"),
        ([go("home", outcome_nodes={"discovery": "yard"})], "outcome_nodes"),
    ],
)
def test_a_key_that_play_ignores_is_the_only_finding(faults, hall, key):
    assert brief(faults(story({"hall": hall, "yard": [go("home")]}))) == [("ignored-key", "warning", key)]


def test_the_older_dialect_gives_one_finding_for_each_kind_of_deviation(lint):
    options = "[{text: A, consequences: [], next_node: fled}, {text: B, consequences: [], next_node: fled}]"
    text = f"title: Old\nnodes:\n  hall: {{narrative: A., choice: {{options: {options}}}}}\n"
    text += "endings:\n  fled: {type: survival, description: Out.}\n"
    findings = lint({"story.yaml": text}, *READING)
    assert [(each.rule, each.span.text[:12], len(each.related)) for each in findings] == [
        ("dialect-spelling", "title", 0),
        ("missing-start", "hall", 0),
        ("dialect-spelling", "{text: A, co", 1),
        ("dialect-spelling", "consequences", 1),
        ("dialect-spelling", "survival", 0),
        ("dialect-spelling", "description", 0),
    ]


def test_typed_nodes_are_read_and_their_logic_is_never_run(analyse):
    scenario = analyse({"story.yaml": TYPED_NODES}).scenario
    assert (scenario.name, scenario.start.target, list(scenario.endings)) == ("The Loan", "desk", ["signed"])
    raised, mood, unknown = scenario.nodes["desk"].on_enter
    assert (raised.amount, mood.value, type(unknown)) == (5, "a;b", UnknownEffect)
    assert scenario.nodes["desk"].options[0].automatic
    assert scenario.nodes["offer"].options[0].effects[0].amount == -2.5


def test_typed_nodes_have_their_links_checked(lint):
    files = {"story.yaml": TYPED_NODES.replace("next: signed", "next: singed")}
    assert brief(lint(files, "broken-link", "unreachable-ending", "flag-never-checked")) == [
        ("broken-link", "error", "singed")
    ]


def test_wrong_values_anywhere_crash_no_rule(lint, repository):
    sound = YAML(typ="safe").load(repository / "scenarios" / "sound" / "low_water.yaml")
    sound["nodes"] = dict(list(sound["nodes"].items())[:8])
    dice = random.Random(3)
    for _ in range(25):
        damaged = copy.deepcopy(sound)
        for _ in range(6):
            parent, key = damaged, dice.choice(["nodes", "nodes", *damaged])
            while isinstance(child := parent[key], dict | list) and child and dice.random() < 0.9:
                parent, key = child, dice.choice(list(child) if isinstance(child, dict) else range(len(child)))
            parent[key] = dice.choice([None, [], {}, "", "inn", True, -1, 1e308, 10**40, [[1]], {"type": "any_of"}])
        text = "".join(f"{key}: {json.dumps(value)}\n" for key, value in damaged.items())
        assert lint({"story.yaml": text})


def test_a_block_that_is_repeated_is_at_fault_each_time_unless_it_is_sound(lint):
    sound, faulty = "{type: modify_trait, trait: wit, delta: 1}", "{type: modify_trait, trait: wit, delta: true}"
    effects = "".join(f"      - {each}\n" for each in (sound, faulty, sound, faulty))
    findings = lint({"s.yaml": f"nodes:\n  a:\n    narrative: Rain.\n    on_enter:\n{effects}"}, "schema-violation")
    assert [finding.line for finding in findings] == [6, 8]
