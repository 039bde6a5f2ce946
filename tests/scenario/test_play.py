"""Gates, deaths, events and patterns."""

import pytest

import storylint
from storylint.plugin import ScenarioAnalysis
from storylint.prover.budget import Budget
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
    improvise,
    no_flag,
    node,
    schedule,
    set_flag,
    story,
    wait,
)

NERVE = {"traits": {"nerve": 0}}
DUSK = schedule("dusk", 2)
RING = block("trigger_event", event_id="dusk")
DIES, DEPARTS = block("character_dies"), block("character_departs")


@pytest.mark.parametrize(
    ("east", "west", "count"),
    [
        (flag("a"), flag("b"), 1),
        (flag("a"), no_flag("a"), 0),
        (at_least("nerve", 5), block("trait_maximum", trait="nerve", maximum=4), 0),
        (at_least("nerve", 5), block("trait_maximum", trait="nerve", maximum=3), 1),
        (flag("a"), block("omen"), 0),
    ],
)
def test_a_ring_of_redirects_is_a_fault_only_if_all_gates_can_be_shut(lint, east, west, count):
    nodes = {
        "hall": [go("east")],
        "east": node(go("home"), gate=east, redirect="west"),
        "west": node(go("home"), gate=west, redirect="east"),
    }
    assert len(lint(story(nodes, initial_character={"traits": {"nerve": 4}}), "redirect-cycle")) == count


def test_a_redirect_without_a_gate_explains_its_target(faults):
    nodes = {"hall": [go("yard")], "yard": node(go("home"), redirect="moat"), "moat": [go("home")]}
    assert brief(faults(story(nodes))) == [("redirect-without-gate", "warning", "moat")]


@pytest.mark.parametrize(
    ("option", "count"),
    [
        (go("vault", add("nerve", 1)), 1),
        (go("vault", add("nerve", -1)), 0),
        (go("vault", add("nerve", 1), when=has("key")), 0),
        (go("vault", add("nerve", 1), gain("key")), 0),
        (go("vault", add("nerve", 1), set_flag("tried"), when=no_flag("tried")), 0),
    ],
)
def test_a_gain_is_repeatable_only_if_the_option_survives_a_shut_gate(lint, option, count):
    nodes = {"hall": [option, go("hall", gain("key"))], "vault": node(go("home"), gate=has("key"))}
    assert len(lint(story(nodes, initial_character=NERVE), "repeatable-gain")) == count


@pytest.mark.parametrize(("gate", "effect"), [(has("key"), gain("key")), (at_least("nerve", 4), add("nerve", 3))])
def test_a_gate_that_every_route_opens_repeats_no_gain(lint, gate, effect):
    nodes = {"hall": [go("yard", effect)], "yard": [go("vault", add("nerve", 1))], "vault": node(go("home"), gate=gate)}
    assert lint(story(nodes, initial_character=NERVE), "repeatable-gain") == []


def test_a_death_explains_the_node_that_is_never_shown(faults):
    nodes = {"hall": [go("home"), go("wake", DIES)], "wake": [go("grave")]}
    assert brief(faults(story(nodes, {"home": "victory", "grave": "death"}))) == [
        ("death-without-ending", "error", "wake")
    ]


def test_a_death_on_arrival_may_lead_to_an_ending(faults):
    assert faults(story({"hall": [go("pit")], "pit": node(go("grave"), on_enter=[DIES])}, {"grave": "death"})) == []


@pytest.mark.parametrize(
    ("effect", "kind", "count"),
    [
        (DIES, "victory", 1),
        (DIES, "transcendence", 0),
        (DIES, "horror", 0),
        (DEPARTS, "death", 1),
        (DEPARTS, "victory", 0),
    ],
)
def test_an_ending_must_fit_the_fate(lint, effect, kind, count):
    assert len(lint(story({"hall": [go("end", effect)]}, {"end": kind}), "ending-type-mismatch")) == count


@pytest.mark.parametrize(
    ("there", "back", "count"),
    [
        (go("yard", DUSK), go("hall"), 1),
        (go("yard", DUSK), go("hall", wait(1)), 1),
        (go("yard", DUSK), go("hall", wait(2)), 0),
        (go("yard", DUSK), go("home"), 0),
        (go("yard", DUSK), go("home", DUSK), 1),
        (go("yard", DUSK), go("hall", block("cancel_event", event_id="dusk")), 0),
        (go("yard", DUSK), go("hall", when=block("event_triggered", event_id="dusk")), 0),
        (go("yard", DUSK, set_flag("once"), when=no_flag("once")), go("hall"), 0),
        (go("yard", DUSK, set_flag("once"), when=no_flag("once")), go("hall", block("clear_flag", flag="once")), 1),
    ],
)
def test_an_event_is_rescheduled_only_while_it_may_be_waiting(lint, there, back, count):
    assert len(lint(story({"hall": [there, go("home")], "yard": [back]}), "event-rescheduled")) == count


def test_events_that_cannot_all_be_followed_are_said_to_be_unchecked(write, monkeypatch):
    monkeypatch.setattr(ScenarioAnalysis, "budget", Budget(glance=0, listing=0, total=0, total_per_goal=0))
    files = story(
        {"hall": [go("yard", DUSK, when=at_least("nerve", 5000)), go("hall", add("nerve", 1))], "yard": [go("hall")]}
    )
    report = storylint.check(write(files), select=["event-rescheduled"])
    assert [each.reason for each in report.unchecked] == ["there are too many routes to follow for `dusk`"]


@pytest.mark.parametrize(
    ("hall", "back", "count"),
    [
        ([go("yard", RING, DUSK)], "home", 1),
        ([go("yard", DUSK, RING)], "home", 0),
        ([go("yard", RING, DUSK)], "hall", 0),
        ([go("yard", RING), {**improvise(), "consequence": [DUSK]}], "home", 0),
    ],
)
def test_a_trigger_is_early_only_if_no_route_schedules_first(lint, hall, back, count):
    assert len(lint(story({"hall": hall, "yard": [go(back)]}), "trigger-before-schedule")) == count


def test_rival_options_may_schedule_the_same_event(lint):
    assert lint(story({"hall": [go("yard", DUSK), go("yard", DUSK)], "yard": [go("home")]}), "event-rescheduled") == []


def test_an_event_queued_from_the_start_can_be_rescheduled(lint):
    world = {"scheduled_events": [{"event_id": "dusk", "trigger_at": 60, "consequences": []}]}
    [finding] = lint(story({"hall": [go("home", DUSK)]}, initial_world=world), "event-rescheduled")
    assert finding.related[0].line < finding.line


@pytest.mark.parametrize(("length", "hours", "count"), [(10, 0, 0), (11, 0, 1), (14, 0, 1), (14, 1, 0)])
def test_a_chain_of_events_may_be_ten_long(lint, length, hours, count):
    chain = ()
    for number in range(length):
        chain = (schedule(f"e{number}", hours, *chain),)
    assert len(lint(story({"hall": [go("home", *chain)]}), "event-chain-too-long")) == count


def test_events_that_trigger_each_other_stop_by_themselves(lint):
    pair = [
        schedule(one, 1, block("trigger_event", event_id=other)) for one, other in (("ebb", "flow"), ("flow", "ebb"))
    ]
    assert lint(story({"hall": [go("home", *pair)]}), "event-chain-too-long") == []


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("(a", 1),
        ("*a", 1),
        ("a{99999999999999999999}", 1),
        ("(" * 3000, 1),
        (r"\p{L}+", 0),
        ("(?<who>a)", 0),
        ("(a+)+$", 0),
        ("묻다|问", 0),
    ],
    ids=lambda value: str(value)[:12],
)
def test_patterns_are_compiled_and_never_run(lint, pattern, count):
    files = story({"hall": [go("home"), improvise([pattern], ["a" * 60 + "!"])]})
    assert len(lint(files, "invalid-pattern", "conflicting-pattern")) == count


@pytest.mark.parametrize(
    ("permit", "blocked", "count"),
    [
        ("ask|Bribe", "bribe", 1),
        ("eat", "threaten", 1),
        ("threaten", "eat", 0),
        (r"\beat\b", "threaten", 0),
        ("(a|b)c", "(a|d)e", 0),
    ],
)
def test_a_block_that_a_permit_always_beats_is_reported(lint, permit, blocked, count):
    assert len(lint(story({"hall": [go("home"), improvise([permit], [blocked])]}), "conflicting-pattern")) == count


def test_no_rescheduling_by_a_way_that_play_cannot_take(lint):
    nodes = {
        "hall": [go("yard", schedule("bell", 1))],
        "yard": [go("hall", when=at_least("nerve", 5)), go("home")],
        "attic": [go("attic", schedule("gong", 1)), go("home")],
    }
    assert lint(story(nodes), "event-rescheduled") == []


@pytest.mark.parametrize(("gifts", "count"), [(["key", "pass"], 0), (["key", "pass", "hat"], 1)])
def test_a_redirect_cycle_needs_a_player_for_whom_every_gate_is_shut(lint, gifts, count):
    nodes = {
        "hall": [go("door", gain(gift)) for gift in gifts],
        "door": node(go("home"), gate=has("key"), redirect="desk"),
        "desk": node(go("home"), gate=has("pass"), redirect="door"),
    }
    assert len(lint(story(nodes), "redirect-cycle")) == count


@pytest.mark.parametrize(("gifts", "count"), [(["key", "pass"], 0), (["key", "hat"], 1), (["hat"], 0)])
def test_a_repeatable_gain_needs_a_gate_that_is_shut_to_some_and_not_all(lint, gifts, count):
    nodes = {
        "hall": [go("yard", gain(gift)) for gift in gifts],
        "yard": [go("door", add("nerve", 1)), go("home")],
        "door": node(go("home"), gate=combined("any", has("key"), has("pass"))),
    }
    assert [each.rule for each in lint(story(nodes))].count("repeatable-gain") == count


def test_gates_that_give_no_reason_are_one_note(lint):
    nodes = {"hall": [go("door")]} | {name: node(go("home"), precondition=has("key")) for name in ("door", "desk")}
    [note] = lint(story(nodes), "missing-blocked-narrative")
    assert note.message == "`door` and `desk` turn players away without telling them why"


def test_an_item_given_on_arrival_is_noted_only_if_nothing_else_names_it(lint):
    hall = node(go("home", gain("hat"), when=has("key")), on_enter=[gain("key"), gain("shell")])
    assert brief(lint(story({"hall": hall}), "unused-arrival-item")) == [("unused-arrival-item", "note", "shell")]
