import pytest

from tests.prover.sketch import (
    add,
    at_least,
    at_most,
    before,
    every,
    flag,
    gain,
    go,
    has,
    lacks,
    mark,
    no_flag,
    node,
    schedule,
    story,
    wait,
)

LEAVE = go("leave", "end")
RULES = ("impossible-option", "unreachable-node", "unreachable-ending", "flag-never-set", "item-unobtainable")
FREE_TEXT = " (free text could still open the way)"


def clock(end, hours):
    return {"type": f"time_elapsed_{end}", "amount": hours, "unit": "hours"}


def door(condition, *approaches, **fields):
    return story({"road": list(approaches), "door": [go("open", "end", when=condition), LEAVE]}, **fields)


def summary(findings):
    return [(each.rule, each.severity, len(each.related)) for each in findings]


@pytest.mark.parametrize(
    ("condition", "ways", "reason"),
    [
        (at_least("nerve", 10), [[add("nerve", 8)], []], f"`nerve` 10; the most possible here is 8{FREE_TEXT}"),
        (at_most("nerve", -1), [[add("nerve", 0.5)]], f"`nerve` -1 or less; the least possible here is 0.5{FREE_TEXT}"),
        (
            clock("maximum", 1),
            [[wait(1.5)]],
            "at most 1 hour on the clock; the earliest arrival is at 1 hour 30 minutes",
        ),
        (clock("minimum", 48), [[wait(25)]], "at least 2 days on the clock; the latest arrival is at 1 day 1 hour"),
        (
            before("dusk"),
            [[schedule("dusk", 1), wait(1)]],
            "`dusk` not to have happened; the earliest arrival is after `dusk`",
        ),
        (
            no_flag("barred"),
            [[schedule("dusk", 1, mark("barred")), wait(2)]],
            "the flag `barred` unset; with that, the earliest arrival is after `dusk`",
        ),
        (lacks("mud"), [[gain("mud")]], "the player to be without `mud`; every player has it here"),
        (
            every(has("oar"), at_most("nerve", 9), flag("rested")),
            [[gain("oar")], [mark("rested")]],
            "the item `oar` and the flag `rested`; no player comes here with both",
        ),
        (
            every(at_least("nerve", 3), at_most("nerve", 2)),
            [[add("nerve")]],
            "`nerve` 3 and `nerve` 2 or less; that can never hold",
        ),
        (
            {"type": "none_of", "conditions": [at_least("nerve", 2)]},
            [[add("nerve", 4)]],
            f"`nerve` below 2; the least possible here is 4{FREE_TEXT}",
        ),
        (
            {"type": "at_location", "location": "mill"},
            [[{"type": "move_to", "location": "ford"}]],
            "the player at `mill`; that is never so here",
        ),
    ],
)
def test_the_reason_is_in_the_writers_terms(lint, condition, ways, reason):
    approaches = (go(f"way{number}", "door", *effects) for number, effects in enumerate(ways))
    findings = lint(door(condition, *approaches), "impossible-option")
    assert [each.message for each in findings] == [f"no player can choose `open` in `door`: it needs {reason}"]


def test_the_most_possible_counts_a_bonus_in_a_loop_only_once(lint):
    train = go("train", "road", add("nerve", 3), mark("trained"), when=no_flag("trained"))
    [finding] = lint(door(at_least("nerve", 10), train, go("on", "door"), traits={"nerve": 4}), "impossible-option")
    assert "the most possible here is 7" in finding.message


@pytest.mark.parametrize("step", [1e99, 1e-99])
def test_vast_and_tiny_numbers(lint, step):
    train = go("train", "road", add("nerve", step), add("nerve", 1e-30), schedule("dusk", 1e99), wait(1e-6))
    findings = lint(door(at_most("nerve", -0.5), train, go("on", "door"), traits={"nerve": 0}))
    [message] = [each.message for each in findings if each.rule == "impossible-option"]
    assert "the least possible here is 0" in message


def test_tenths_add_up_exactly(lint):
    assert lint(door(at_most("nerve", 0.3), go("on", "door", add("nerve", 0.1), add("nerve", 0.2))), *RULES) == []


@pytest.mark.parametrize(("travel", "caveat"), [({}, ""), ({"travel_config": {}}, FREE_TEXT)])
def test_free_text_spends_time_only_where_travel_is_timed(lint, travel, caveat):
    [finding] = lint(door(clock("minimum", 2), go("on", "door", wait(1)), **travel), "impossible-option")
    assert finding.message.endswith(f"the latest arrival is at 1 hour{caveat}")


def test_free_text_never_wins_back_time(lint):
    [finding] = lint(door(before("dusk"), go("on", "door", schedule("dusk", 1), wait(1)), travel_config={}), *RULES)
    assert "free text" not in finding.message


@pytest.mark.parametrize(("condition", "severity"), [(lacks("mud"), "error"), (at_least("nerve", 1), "warning")])
def test_what_lies_behind_an_option_is_listed_with_it(lint, condition, severity):
    nodes = {
        "road": [go("on", "door", gain("mud"))],
        "door": [go("open", "hall", when=condition), LEAVE],
        "hall": [go("up", "crowned", when=at_least("nerve", 99))],
    }
    assert summary(lint(story(nodes, endings=("end", "crowned")), *RULES)) == [("impossible-option", severity, 2)]


def test_a_flag_that_is_never_set_is_the_one_finding(lint):
    assert summary(lint(door(flag("invited"), go("on", "door")), *RULES)) == [("flag-never-set", "error", 1)]


def test_an_option_that_needs_what_a_shut_option_gives_is_listed_with_it(lint):
    dare = go("dare", "door", gain("key"), when=at_least("nerve", 5))
    [finding] = lint(door(has("key"), dare, go("on", "door")), *RULES)
    assert "`dare`" in finding.message
    assert ["`open`" in place.message for place in finding.related] == [True]


def test_a_gate_that_turns_everyone_away_gives_its_reason(lint):
    nodes = {
        "road": [go("knock", "hall", add("nerve", 2)), LEAVE],
        "hall": node(LEAVE, precondition=at_least("nerve", 5), blocked_next_node="end"),
    }
    assert [each.message for each in lint(story(nodes), *RULES)] == [
        f"no player can enter `hall`: it needs `nerve` 5; the most possible here is 2{FREE_TEXT}"
    ]


def test_a_redirect_that_is_never_used_gives_its_reason(lint):
    nodes = {
        "road": [go("knock", "hall", gain("pass"))],
        "hall": node(LEAVE, precondition=has("pass"), blocked_next_node="gutter"),
        "gutter": node(LEAVE, precondition=lacks("pass"), blocked_next_node="drain"),
        "drain": [LEAVE],
    }
    assert [each.message for each in lint(story(nodes), *RULES)] == [
        "no player can enter `gutter`: it is for players whom `hall` turns away, and it turns away none"
    ]


def test_a_player_who_is_turned_away_keeps_what_the_option_gave(lint):
    nodes = {"road": [go("knock", "hall", add("nerve", 2))], "hall": node(LEAVE, precondition=at_least("nerve", 5))}
    assert lint(story(nodes), *RULES, "soft-lock") == []


@pytest.mark.parametrize(
    ("needed", "rules"), [(3, ["broken-link"]), (4, ["broken-link", "impossible-option"])], ids=["opened", "still shut"]
)
def test_an_option_is_listed_under_a_misspelt_link_if_mending_that_opens_it(lint, needed, rules):
    nodes = {
        "road": [go("train", "yard", add("nerve", 3)), go("hurry", "gate")],
        "yard": [go("on", "gaet")],
        "gate": [go("climb", "end", when=at_least("nerve", needed)), go("leave", "end")],
    }
    assert [each.rule for each in lint(story(nodes), "broken-link", "impossible-option")] == rules


def test_of_a_long_list_of_needs_only_those_that_clash_are_named(lint):
    shells = [f"shell_{number}" for number in range(20)]
    ways = [go(left, "door", *(gain(each) for each in shells if each != left)) for left in ("shell_3", "shell_17")]
    [finding] = lint(door(every(*map(has, shells)), *ways), *RULES)
    assert finding.message.endswith("needs the item `shell_3` and the item `shell_17`; no player comes here with both")


@pytest.mark.parametrize(
    ("condition", "severities"),
    [(flag("improv_sang"), ["note"]), (every(flag("improv_sang"), has("key")), ["warning", "error"])],
)
def test_what_waits_for_an_improvised_flag_is_only_a_note(lint, condition, severities):
    files = story({"door": [go("open", "hall", when=condition), LEAVE], "hall": [go("on", "end")]})
    assert [each.severity for each in lint(files, *RULES)] == severities
