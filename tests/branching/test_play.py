"""The rules for every format, tried on ink: traps, runtime errors, open questions, and playthroughs as data."""

import json

import jsonschema

from storylint.plugin import Verdict
from storylint.source.schema import load_schema

SHOP = {
    "story.ink": "INCLUDE shop.ink\nVAR gold = 12\nVAR lamp = false\n* [Go in] -> shop\n",
    "shop.ink": """
        == shop
        + {gold >= 10 and not lamp} [Buy the lamp]
          ~ gold -= 10
          ~ lamp = true
        + {lamp} [Sell the lamp]
          ~ gold += 5
          ~ lamp = false
        + [Browse]
        + {lamp} [Enter the cave] -> END
        - -> shop
    """,
}


def test_a_soft_lock_names_the_value_that_decides_it(lint):
    [finding] = lint(SHOP, "soft-lock")
    assert finding.message == "a player who reaches `shop` with `lamp` at false and `gold` at 7 can never finish"
    assert [(step.text, bool(step.remark)) for step in finding.witness] == [
        ("Go in", False),
        ("Buy the lamp", False),
        ("Sell the lamp", True),
    ]


def test_a_branch_can_be_what_keeps_a_player_in(lint):
    text = """
        VAR key = true
        * [Sell the key]
          ~ key = false
        * [Keep it]
        - -> door
        == door
        + [Try the door]
        - {key: -> END}
        -> door
    """
    [finding] = lint({"story.ink": text}, "soft-lock")
    assert finding.message == "a player who reaches `door` with `key` at false can never finish"


def test_a_story_that_never_ends_by_design_is_no_soft_lock(lint):
    assert lint({"story.ink": "-> pond\n== pond\n+ [Fish] -> pond\n+ [Doze] -> pond\n"}, "soft-lock", "undecided") == []


def test_a_loop_without_a_choice_is_a_runtime_error(lint):
    [finding] = lint({"story.ink": "* [Fall] -> well\n* [Stay] -> END\n== well\nDown. -> well\n"}, "runtime-error")
    assert (finding.severity, finding.line, [step.text for step in finding.witness]) == ("error", 3, ["Fall"])


def test_a_host_game_is_said_once_until_it_is_declared(lint):
    files = {"story.ink": "EXTERNAL luck()\n* {luck()} [Win] -> END\n* {luck()} [Draw] -> END\n* [Lose] -> END\n"}
    [note] = lint(files, "undecided", "impossible-option")
    assert (note.severity, "`luck`" in note.message, "external:" in note.help) == ("note", True, True)
    assert lint(files | {"storylint.yaml": "external: {entries: []}"}, "undecided", "impossible-option") == []


def test_steps_know_their_file_their_text_and_their_position(write, cli):
    write(SHOP)
    report = json.loads(cli("analyze", "--format", "json", "--only", "verdicts,soft-locks").stdout)
    jsonschema.validate(report, load_schema("analyze-output"))
    [cave] = [each for each in report["stories"][0]["verdicts"] if each["option"] == "Enter the cave"]
    assert (cave["path"], cave["line"]) == ("shop.ink", 9)
    assert [(step["path"], step["line"], step["text"], step["index"]) for step in cave["witness"]] == [
        ("story.ink", 4, "Go in", 0),
        ("shop.ink", 2, "Buy the lamp", 0),
        ("shop.ink", 9, "Enter the cave", 2),
    ]


def test_a_step_that_needs_luck_says_so(analyse):
    story = analyse({"story.ink": "* [Roll]\n- {RANDOM(1, 6) == 6: -> won}\n-> END\n== won\n-> END\n"})
    assert [step.chance for step in story.verdict("won").witness] == [True]


def test_a_code_flow_crosses_files(write, cli):
    write(SHOP)
    [result] = json.loads(cli("check", "--select", "soft-lock", "--format", "sarif").stdout)["runs"][0]["results"]
    places = [each["location"]["physicalLocation"] for each in result["codeFlows"][0]["threadFlows"][0]["locations"]]
    assert [(each["artifactLocation"]["uri"], each["region"]["startLine"]) for each in places] == [
        ("story.ink", 4),
        ("shop.ink", 2),
        ("shop.ink", 5),
        ("shop.ink", 1),
    ]


def test_the_outline_is_a_graph_of_places(analyse):
    text = "-> quay\n== quay\n* [Board] -> deck\n* [Wait] -> quay\n== deck\n-> sea\n== sea\n-> END\n"
    outline = analyse({"story.ink": text}).outline
    arcs = {(tail.name, head.name, choice and choice.name) for tail, head, choice in outline.graph.edges(data="choice")}
    assert arcs == {("(top)", "quay", None), ("quay", "deck", "Board"), ("quay", "quay", "Wait"), ("deck", "sea", None)}
    assert [place.name for place in outline.starts] == ["(top)"]


def test_a_plug_in_can_ask_for_a_verdict_and_for_uses(analyse):
    story = analyse(SHOP)
    assert story.verdict("shop", "Browse").verdict is Verdict.REACHABLE
    assert story.verdict("cellar") is None
    uses = story.uses_of("gold")
    assert ([(at.line, at.text) for at in uses.reads], [at.line for at in uses.writes]) == ([(2, "gold")], [3, 6])
