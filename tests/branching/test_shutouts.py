"""The rules for every format, tried on ink: what is impossible, why, and under which cause it is folded."""

import pytest

RULES = ("impossible-option", "unreachable-node", "dead-text", "variable-never-set")


@pytest.fixture
def findings(lint):
    return lambda text, **files: lint({"story.ink": text, **files}, *RULES)


def brief(findings):
    return [(each.rule, each.severity, each.line) for each in findings]


def test_a_guard_says_how_near_a_player_comes(findings):
    [finding] = findings("""
        VAR gold = 2
        * [Dig]
          ~ gold += 6
        * [Rest]
        - The chandler waits.
        * {gold >= 10} [Buy the boat] -> END
        * [Walk] -> END
    """)
    assert finding.line == 6
    assert finding.message.endswith(": it needs `gold >= 10`; the most possible here is 8")


def test_only_the_needs_that_clash_are_named(findings):
    [finding] = findings("""
        * (oar) [Take the oar]
        * (rest) [Rest]
        - (shore) The tide turns.
        * {shore} {oar} {rest} [Row] -> END
        * [Walk] -> END
    """)
    assert finding.message.endswith("it needs `oar` and `rest`; no player comes here with both")


def test_a_branch_that_always_leaves_is_blamed_once_at_its_condition(findings):
    [finding] = findings("""
        VAR late = false
        * [Dawdle]
        - The bell rings.
        ~ late = true
        {late: -> END}
        * [Board] -> deck
        * [Wave] -> END
        == deck
        * [Sail] -> END
    """)
    assert (finding.rule, finding.line) == ("impossible-option", 5)
    assert "since `late` always holds here, which also cuts off 2 choices and the knot `deck`" in finding.message
    assert (4, "`late` is set here") in [(each.line, each.message) for each in finding.related]
    assert {6, 7, 8} <= {each.line for each in finding.related}


def test_what_needs_a_dead_place_is_folded_under_its_cause(findings):
    [finding] = findings("""
        VAR gold = 0
        * [Dig]
          ~ gold += 2
        - The chandler waits.
        * (boat) {gold > 5} [Buy the boat]
        * [Leave]
        - The river is wide.
        * {boat} [Row] -> END
        * [Swim] -> END
    """)
    assert (finding.line, [each.line for each in finding.related]) == (5, [8])


def test_only_the_first_knot_of_an_island_is_reported(findings):
    [finding] = findings("""
        * [Board] -> END
        == attic
        * [Climb] -> roof
        == roof
        * [Jump] -> END
    """)
    assert finding.message.startswith("no divert leads to `attic`")
    assert [each.message for each in finding.related] == ["no player can reach `roof`"]


def test_knots_that_lead_only_to_each_other(findings):
    [finding] = findings("* [Board] -> END\n== attic\n+ [Up] -> roof\n== roof\n+ [Down] -> attic\n")
    assert finding.message.startswith("the only diverts to `attic` come from knots behind it")


DEBUG = """
    VAR DEBUG = false
    VAR gold = 0
    * {DEBUG} [Cheat] -> vault
    * [Dig]
      ~ gold += 2
    - The chandler waits.
    * [Leave] -> END
    %s
    == vault
    * [Take all] -> END
"""


def test_a_debug_switch_is_one_note(findings):
    [finding] = findings(DEBUG % "")
    assert brief([finding]) == [("variable-never-set", "note", 1)]
    assert finding.message == "`DEBUG` is always false, which shuts 2 choices and the knot `vault`"


def test_a_debug_switch_does_not_excuse_a_true_fault(findings):
    found = findings(DEBUG % "* {gold > 5} [Pay] -> vault")
    assert brief(found) == [("variable-never-set", "note", 1), ("impossible-option", "warning", 8)]


def test_a_constant_in_a_comparison_is_no_switch(findings):
    found = findings("""
        VAR price = 9
        VAR gold = 0
        * [Dig]
          ~ gold += 2
        - The chandler waits.
        * {gold > price} [Pay] -> END
        * [Leave] -> END
    """)
    assert brief(found) == [("impossible-option", "warning", 6)]


def test_text_behind_an_impossible_choice_is_not_reported_again(findings):
    found = findings("""
        VAR gold = 0
        * [Dig]
          ~ gold += 2
        - The chandler waits. {gold > 7: He bows.}
        * {gold > 5} [Pay]
          {gold > 6: You have change.} -> END
        * [Leave] -> END
    """)
    assert brief(found) == [("dead-text", "note", 4), ("impossible-option", "warning", 5)]


def test_a_tunnel_that_never_comes_back(findings):
    [finding] = findings("* [Climb down]\n- -> well ->\n* [Dry off] -> END\n== well\nIt is deep. -> END\n")
    assert (finding.rule, finding.line) == ("impossible-option", 3)
