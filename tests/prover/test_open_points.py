"""Events that are queued more than once, and items that are gained twice."""

import pytest

from tests.prover.sketch import add, at_least, flag, gain, go, has, lose, mark, no_flag, schedule, story, wait

RULES = ("impossible-option", "soft-lock", "unreachable-ending", "unreachable-node")
TOLL = add("tolls")
LEAVE = go("leave", "end")


def test_an_event_that_is_scheduled_twice_fires_twice(lint):
    nodes = {
        "tower": [go("wind", "yard", schedule("bell", 1, TOLL), schedule("bell", 2, TOLL))],
        "yard": [go("wait", "gate", wait(3))],
        "gate": [go("open", "end", when=at_least("tolls", 2))],
    }
    assert lint(story(nodes), *RULES) == []


@pytest.mark.parametrize(("effect", "tolls"), [("cancel_event", 0), ("trigger_event", 1)])
def test_cancelling_drops_every_copy_and_triggering_fires_one(lint, effect, tolls):
    ring = go(
        "wind", "gate", schedule("bell", 1, TOLL), schedule("bell", 2, TOLL), {"type": effect, "event_id": "bell"}
    )
    nodes = {"tower": [ring], "gate": [go("open", "end", when=at_least("tolls", 2)), LEAVE]}
    [finding] = lint(story(nodes), *RULES)
    assert f"the most possible here is {tolls}" in finding.message


def test_a_finding_says_when_it_rests_on_one_consequence_queueing_one_copy(lint):
    nodes = {
        "tower": [go("wind", "tower", schedule("bell", 1, TOLL)), go("wait", "gate", wait(3))],
        "gate": [go("open", "end", when=at_least("tolls", 2)), LEAVE],
    }
    [finding] = lint(story(nodes), *RULES)
    assert finding.message.endswith("this assumes that one consequence queues only one `bell` at a time)")


def test_an_event_that_must_fire_before_it_can_be_scheduled_again_is_not_rescheduled(lint):
    dawn = {"type": "clear_flag", "flag": "dark"}
    nodes = {
        "dock": [go("land", "hut", schedule("sunset", 12, mark("dark")))],
        "hut": [
            go("fish", "hut", wait(5), when=no_flag("dark")),
            go("sleep", "hut", wait(9), dawn, schedule("sunset", 15, mark("dark")), when=flag("dark")),
            LEAVE,
        ],
    }
    assert lint(story(nodes), "event-rescheduled") == []


@pytest.mark.parametrize(("coins", "severity"), [(2, "warning"), (1, "error")])
def test_what_rests_on_items_being_a_set_is_a_warning_that_says_so(lint, coins, severity):
    nodes = {
        "well": [go("fish", "bridge", *[gain("coin")] * coins)],
        "bridge": [go("pay", "ferry", lose("coin"), when=has("coin"))],
        "ferry": [go("pay", "end", lose("coin"), when=has("coin"))],
    }
    findings = lint(story(nodes), *RULES)
    assert [(each.rule, each.severity) for each in findings] == [
        ("soft-lock", severity),
        ("impossible-option", severity),
    ]
    assert {"gained twice" in each.message for each in findings} == {coins == 2}
