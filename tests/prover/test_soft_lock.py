import json

from storylint.prover.budget import Budget
from tests.prover.sketch import (
    add,
    at_least,
    before,
    flag,
    gain,
    go,
    has,
    lose,
    mark,
    no_flag,
    node,
    path,
    schedule,
    story,
    wait,
    within,
)

LEAVE = go("leave", "end")
MARKET = [go("sell", "lane", lose("key")), go("keep", "lane")]
VAULT = {
    "market": MARKET,
    "lane": [go("stroll", "market_view"), go("on", "vault")],
    "market_view": [go("back", "lane")],
    "vault": [go("unlock", "end", when=has("key"))],
}


def traps(lint, nodes, **fields):
    return [(each.message, each.severity, path(each.witness)) for each in lint(story(nodes, **fields), "soft-lock")]


def test_a_key_given_away_long_before(lint):
    assert traps(lint, VAULT, inventory=["key"]) == [
        (
            "a player who reaches `vault` without `key` is offered no option, and can never finish",
            "error",
            ["market/sell!", "lane/on"],
        )
    ]


def test_a_loop_with_no_exit_is_one_finding(lint):
    maze = {f"maze{n}": [go("on", f"maze{(n + 1) % 5}", add("steps"))] for n in range(5)}
    nodes = {"gate": [go("look", "hedge")], "hedge": [go("enter", "maze0"), LEAVE], **maze}
    assert traps(lint, nodes) == [
        ("a player who reaches `maze0` can never finish", "error", ["gate/look", "hedge/enter!"])
    ]


def test_separate_traps_are_separate_findings(lint):
    nodes = {
        "hub": [go("a", "well"), go("b", "attic"), LEAVE],
        "well": [go("shout", "well")],
        "attic": [go("sit", "attic")],
    }
    assert [witness for *_, witness in traps(lint, nodes)] == [["hub/a!"], ["hub/b!"]]


def test_a_story_that_cannot_be_finished_at_all_has_no_point_of_no_return(lint):
    assert traps(lint, {"cell": [go("pace", "cell")]}) == [
        ("a player who reaches `cell` can never finish", "error", [])
    ]


def test_a_gate_that_sends_the_player_back_for_ever(lint):
    nodes = {"market": MARKET, "lane": [go("knock", "vault")], "vault": node(LEAVE, precondition=has("key"))}
    assert traps(lint, nodes, inventory=["key"]) == [
        ("a player who reaches `lane` without `key` can never finish", "error", ["market/sell!"])
    ]


def test_a_missed_deadline(lint):
    nodes = {
        "inn": [go("wake", "quay", schedule("tide", 2))],
        "quay": [go("drink", "quay", wait(1), add("cheer")), go("sail", "end", when=before("tide"))],
    }
    assert traps(lint, nodes) == [
        (
            "a player who reaches `quay` after `tide` can never finish",
            "error",
            ["inn/wake", "quay/drink", "quay/drink!"],
        )
    ]


def test_it_is_a_warning_where_free_text_could_get_the_player_out(lint):
    nodes = {
        "road": [go("dare", "wall", add("nerve", 3)), go("creep", "wall")],
        "wall": [go("climb", "end", when=at_least("nerve", 3))],
    }
    [(message, severity, _)] = traps(lint, nodes)
    assert severity == "warning"
    assert message == (
        "a player who reaches `wall` with `nerve` at 0 is offered no option, and can never finish"
        " (free text could still open the way)"
    )


def test_a_broken_link_a_dead_end_and_a_death_are_not_traps(lint):
    nodes = {
        "hub": [go("a", "stub"), go("b", "blank"), go("c", "cliff"), LEAVE],
        "stub": [go("on", "nowhere_yet")],
        "blank": {"narrative": "Nothing."},
        "cliff": [go("jump", "cliff", {"type": "character_dies"})],
    }
    assert traps(lint, nodes) == []


def test_a_trap_that_a_missing_flag_makes_is_listed_with_the_flag(lint):
    nodes = {"road": [go("in", "cell"), LEAVE], "cell": [go("out", "end", when=flag("pardoned"))]}
    [finding] = lint(story(nodes), "soft-lock", "flag-never-set", "impossible-option")
    assert finding.rule == "flag-never-set"
    assert any("can never finish" in place.message for place in finding.related)


def test_a_missing_flag_does_not_hide_a_trap_with_another_cause(lint):
    nodes = VAULT | {"vault": [*VAULT["vault"], go("magic", "end", when=flag("wizard"))]}
    findings = lint(story(nodes, inventory=["key"]), "soft-lock", "flag-never-set")
    assert sorted(each.rule for each in findings) == ["flag-never-set", "soft-lock"]


def test_an_option_without_a_target_is_the_cause_of_its_trap(lint):
    nodes = {"road": [go("in", "cell"), LEAVE], "cell": [{"id": "out", "text": "Out"}]}
    assert [each.rule for each in lint(story(nodes), "soft-lock", "broken-link")] == ["broken-link"]


def test_the_report_gives_every_verdict_and_the_traps(write, cli):
    nodes = {
        "road": [
            go("take", "door", gain("key")),
            {"id": "muse", "text": "Muse", "next": "improvise"},
            go("skip", "door"),
        ],
        "door": [go("open", "end", when=has("key")), go("force", "end", when=at_least("nerve", 1))],
    }
    write(story(nodes))
    [report] = json.loads(cli("analyze", "--format", "json", "--only", "verdicts,soft-locks").stdout)["stories"]

    def step(node, option, outcome=None):
        index = [each["id"] for each in nodes[node]].index(option)
        shown = {"path": "story.yaml", "line": 4, "text": nodes[node][index]["text"], "index": index}
        return {"node": node, "option": option, "outcome": outcome, **shown}

    opened = [step("road", "take"), step("door", "open")]
    assert [(each["node"], each["option"], each["verdict"], each["witness"]) for each in report["verdicts"]] == [
        ("road", None, "reachable", []),
        ("road", "take", "reachable", opened[:1]),
        ("road", "muse", "reachable", [step("road", "muse", "limbo")]),
        ("road", "skip", "reachable", [step("road", "skip")]),
        ("door", None, "reachable", opened[:1]),
        ("door", "open", "reachable", opened),
        ("door", "force", "impossible", None),
        ("end", None, "reachable", opened),
    ]
    witness = [step("road", "skip") | {"remark": "point of no return"}]
    assert report["soft_locks"] == {
        "verdict": "found",
        "found": [{"node": "door", "path": "story.yaml", "line": 4, "witness": witness, "free_text": True}],
    }
    text = cli("analyze", "--only", "verdicts,soft-locks").stdout
    assert "door/force  needs `nerve` 1; the most possible here is 0" in text
    assert "road/skip [point of no return]" in text


def test_what_shuts_the_way_out_is_named_before_what_shuts_the_rest(lint):
    chores = [go(f"chore{n}", "cell", lose(f"rag{n}"), when=has(f"rag{n}")) for n in range(5)]
    market = [go("sell", "cell", lose("key")), go("keep", "cell")]
    nodes = {"market": market, "cell": [*chores, go("out", "end", when=has("key"))]}
    [finding] = lint(story(nodes, inventory=["key", *(f"rag{n}" for n in range(5))]), "soft-lock")
    assert finding.message.startswith("a player who reaches `cell` without `key`, ")


def test_an_empty_menu_too_far_to_work_back_from_is_found_by_playing_for_it(analyse):
    nodes = {f"mile{n}": [go("rest", f"mile{n + 1}"), go("run", f"mile{n + 1}", add("breath", -1))] for n in range(200)}
    nodes["mile200"] = [go("climb", "end", when=at_least("breath", -190))]
    locks = within(Budget(glance=0, listing=0, first_try=100, last_try=800), analyse(story(nodes))).soft_locks
    assert ([trap.node.id for trap in locks.found], locks.unsettled) == (["mile200"], ())


def test_the_value_that_keeps_the_player_from_the_missing_item_is_named(lint):
    stall = [
        go("hire", "stall", add("pence", -6), gain("punt"), when=at_least("pence", 6)),
        go("return", "stall", add("pence", 2), lose("punt"), when=has("punt")),
        go("idle", "stall"),
        go("cross", "end", when=has("punt")),
    ]
    [(message, *_)] = traps(lint, {"stall": stall}, traits={"pence": 7})
    assert message.startswith("a player who reaches `stall` without `punt` and with `pence` at 3 can never finish")


def test_a_shut_option_that_would_only_lead_back_into_the_trap_is_not_named(lint):
    def chores(target):
        return [go("rug", "cellar", mark("moved"), when=no_flag("moved")), go("pace", target)]

    nodes = {
        "hall": [go("lamp", "lit_hall", mark("lit"), when=no_flag("lit")), *chores("hall")],
        "lit_hall": chores("hall"),
        "cellar": [go("up", "hall"), LEAVE],
    }
    [(message, *_)] = traps(lint, nodes)
    assert message == "a player who reaches `hall` with the flag `moved` can never finish"


def test_a_plug_in_can_ask_for_a_verdict_and_for_uses(analyse):
    analysis = analyse(story(VAULT, inventory=["key"]))
    assert path(analysis.verdict("vault", "unlock").witness) == ["market/keep", "lane/on", "vault/unlock"]
    assert analysis.verdict("vault", "pick") is None
    assert [[at.text for at in spans] for spans in analysis.uses_of("key")] == [["key"], ["key"]]
