import random

from tests.scenario.stories import (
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
    related,
    set_flag,
    story,
)


def test_improvising_redirects_and_entries_all_reach_a_node(faults):
    nodes = {
        "hall": [improvise(discovery="nook"), go("yard"), go("hall", gain("key"))],
        "nook": [go("home")],
        "yard": node(go("home"), gate=has("key"), redirect="moat"),
        "moat": [go("home")],
        "roof": [go("home")],
    }
    assert faults(story(nodes, external={"entries": ["roof"]})) == []


def test_an_island_is_one_finding_at_its_head(faults):
    [finding] = faults(story({"hall": [go("home")], "deep": [go("home")], "head": [go("deep")]}))
    assert brief([finding]) == [("unreachable-node", "warning", "head")]
    assert finding.message == "no link leads to `head`, which cuts off 1 node"
    assert related(finding) == ["deep"]


def test_an_island_that_is_a_ring_is_reported_at_its_first_node(faults):
    [finding] = faults(story({"hall": [go("home")], "east": [go("west")], "west": [go("east"), go("home")]}))
    assert finding.message == "the only links to `east` come from nodes behind it, which cuts off 1 node"


def test_an_ending_behind_an_orphan_makes_it_an_error(faults):
    [finding] = faults(story({"hall": [go("home")], "vault": [go("rich")]}, ["home", "rich"]))
    assert brief([finding]) == [("unreachable-node", "error", "vault")]
    assert finding.message.endswith("which cuts off the ending `rich`")


def test_an_ending_is_reported_itself_when_its_cause_is_not_shown(lint):
    files = story({"hall": [go("home")], "vault": [go("rich")]}, ["home", "rich"])
    assert brief(lint(files, "unreachable-ending")) == [("unreachable-ending", "error", "rich")]


def test_what_only_an_orphan_gives_is_blamed_on_the_orphan(faults):
    nodes = {"hall": [go("home"), go("home", when=has("key"))], "shed": [go("hall", gain("key"))]}
    assert brief(faults(story(nodes))) == [("unreachable-node", "error", "shed")]


def test_a_gate_that_no_one_passes_is_reported_with_the_reason(faults):
    nodes = {
        "hall": [go("home"), go("ledge")],
        "ledge": node(go("peak"), gate=at_least("nerve", 9)),
        "peak": [go("home")],
    }
    [finding] = faults(story(nodes, initial_character={"traits": {"nerve": 2}}))
    assert brief([finding]) == [("unreachable-node", "warning", "ledge")]
    assert "`nerve` 9" in finding.message
    assert "free text could still open the way" in finding.message
    assert "peak" in related(finding)


def test_an_ending_that_free_text_might_open_is_a_warning(lint):
    nodes = {"hall": [go("home"), go("peak", when=at_least("nerve", 9))]}
    files = story(nodes, ["home", "peak"], initial_character={"traits": {"nerve": 2}})
    assert brief(lint(files, "unreachable-ending")) == [("unreachable-ending", "warning", "peak")]


def test_a_redirect_that_no_one_takes_says_so(faults):
    nodes = {
        "hall": [go("yard", gain("key"))],
        "yard": node(go("home"), gate=has("key"), redirect="moat"),
        "moat": [go("home")],
    }
    assert [finding.message for finding in faults(story(nodes))] == [
        "no player can enter `moat`: it is for players whom `yard` turns away, and it turns away none"
    ]


def test_a_shut_gate_on_the_start_is_one_finding(faults):
    files = story({"hall": node(go("home"), gate=at_least("nerve", 9))}, initial_character={"traits": {"nerve": 2}})
    assert [finding.rule for finding in faults(files)] == ["gated-start"]


def test_a_long_chain_needs_no_recursion(analyse):
    nodes = {f"n{i}": [go(f"n{i + 1}", set_flag(f"f{i + 1}"), when=flag(f"f{i}"))] for i in range(1100)}
    attribution = analyse(story(nodes, ["n1100"])).structure.attribution
    assert len(attribution.shut_by("flag:f0")) == 1100


def test_the_graph_has_an_arc_for_each_link_that_can_be_followed(analyse):
    nodes = {"hall": [go("yard"), go("yard"), go("nowhere")], "yard": node(go("home"), redirect="hall")}
    assert list(analyse(story(nodes)).structure.graph.edges()) == [("hall", "yard"), ("hall", "yard"), ("yard", "home")]


def random_story(dice):
    names, flags = [f"n{i}" for i in range(6)], ["red", "green", "blue"]

    def condition(depth=0):
        if depth < 2 and dice.random() < 0.3:
            return combined(dice.choice(["all", "any", "none"]), condition(depth + 1), condition(depth + 1))
        return dice.choice([flag, flag, no_flag])(dice.choice(flags))

    def effects():
        chosen = (dice.choice(flags) for _ in range(dice.randrange(2)))
        return [dice.choice([set_flag(each), set_flag(each), block("clear_flag", flag=each)]) for each in chosen]

    def maybe(value):
        return value if dice.random() < 0.4 else None

    def place():
        options = [go(dice.choice([*names, "home"]), *effects(), when=maybe(condition())) for _ in range(2)]
        return node(*options, gate=maybe(condition()), redirect=maybe(dice.choice(names)), on_enter=effects())

    return story({"start": [go("n0"), go("n1", *effects())], **{name: place() for name in names}})


def test_what_is_called_shut_or_certain_agrees_with_the_prover_on_random_stories(analyse):
    dice = random.Random(7)
    shut = settled = 0
    for _ in range(30):
        analysis = analyse(random_story(dice))
        structure, proofs = analysis.structure, analysis.proofs
        linked = {edge.link.target for edge in structure.edges}
        for name in structure.graph:
            if structure.attribution.of_place(name):
                shut += 1
                assert proofs.place(name).verdict == "impossible"
            else:
                assert name in linked
        for variable, reads in structure.usage.reads.items():
            for read in reads:
                option, is_set = read.site.option, analysis.verdicts.is_always_set(variable, read.site)
                if option and option.guard is read.test and is_set and not read.needs_true:
                    settled += 1
                    assert proofs.option(read.site.node, option).verdict == "impossible"
    assert shut > 30
    assert settled > 0
