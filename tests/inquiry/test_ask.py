import json

import pytest


@pytest.fixture
def ask(cli):
    def ask(path, condition):
        result = cli("ask", path, condition, "--format", "json")
        assert result.exit_code == 0, result.output
        answer = json.loads(result.stdout)
        steps = answer["witness"] and [step["text"] for step in answer["witness"]]
        return answer["answer"], answer["reason"] if steps is None else steps

    return ask


def test_every_format_answers_alike(shop, ask):
    path = shop()
    assert ask(path, "gold == 2") == ("possible", [])
    assert ask(path, "gold < 0") == ("possible", ["buy"])
    assert ask(path, "has(ring) and gold + 1 > -2") == ("possible", ["buy", "work"])
    assert ask(path, 'at("wedding") and not chose(market/work)') == ("possible", ["buy", "marry"])
    assert ask(path, "visited(home) and visited(market)") == ("possible", ["leave"])
    assert ask(path, "gold < -4") == (
        "impossible",
        "`gold` is never below -4".replace("gold", "$" * ("twee" in path) + "gold"),
    )
    assert ask(path, "at(wedding) and not chose(buy)") == (
        "impossible",
        "`at(wedding)` and `not chose(buy)` never hold together",
    )


@pytest.mark.parametrize(
    ("condition", "carets", "hint"),
    [
        ("glod < 0", "^^^^", "gold`?"),
        ("at(weding)", "   ^^^^^^", "did you mean `wedding`?"),
        ("chose(market/wrok)", "      ^^^^^^^^^^^", "did you mean `market/work`?"),
        ("has(rign)", "    ^^^^", "did you mean `ring`?"),
        ("visted(home)", "^^^^^^", "did you mean `visited`?"),
        ("wedding", "^^^^^^^", "write `visited(wedding)`"),
        ("gold = 2", "     ^", "write `==`"),
        ("gold > 1 && true", "         ^^", "write `and`"),
        ("0 < gold < 3", "         ^", "join two"),
        ("gold >", "      ^", "should follow"),
        ("gold + 1", "^^^^^^^^", "no condition"),
        ("at(home", "^^", "and then `)`"),
        ('"gold > 1', "^", "never closed"),
        ("", "^", "should follow"),
    ],
)
def test_a_slip_is_pointed_at_and_never_answered(shop, cli, condition, carets, hint):
    result = cli("ask", shop(), condition)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"storylint:   {carets}\n" in result.stderr
    assert hint in result.stderr


@pytest.mark.parametrize("condition", ["(" * 500 + "gold", "not " * 400 + "gold", "gold > 1 and " * 900 + "true"])
def test_a_vast_condition_is_refused(shop, cli, condition):
    assert "at most" in cli("ask", shop(), condition).stderr


def test_a_scenario_s_untested_and_fractional_numbers_can_be_asked_about(write, ask):
    text = """
        name: Wait
        initial_character: {traits: {calm: 0.5}, relationships: {calm: 1}}
        initial_world: {time: 60, current_location: quay}
        start_node: quay
        nodes:
          quay:
            narrative: Fog.
            choice:
              options:
                - id: wait
                  text: Wait
                  next_node: home
                  consequence:
                    - {type: modify_trait, trait: calm, delta: 0.25}
                    - {type: advance_time, amount: 1, unit: hours}
                    - {type: move_to, location: inn}
        endings:
          home: {type: victory, narrative: Home.}
    """
    write({"story.yaml": text})
    assert ask("story.yaml", "trait.calm == 0.75 and time == 3660 and location == inn") == ("possible", ["Wait"])
    assert ask("story.yaml", "relationship.calm - trait.calm < 0.3") == ("possible", ["Wait"])
    assert ask("story.yaml", "trait.calm > 0.8") == ("impossible", "`trait.calm` is never above 0.75")


def test_a_thread_s_end_and_a_fallback_are_no_waits(write, ask):
    text = """
        VAR n = 0
        ~ n = 1
        <- aside
        ~ n = 2
        * [Go] -> gate
        == aside
        * [Look] -> END
        == gate
        ~ n = 3
        * {false} [Never] -> END
        * -> after
        == after
        ~ n = 4
        -> END
    """
    write({"story.ink": text})
    assert [ask("story.ink", f"n == {n}")[0] for n in (1, 2, 3, 4)] == ["impossible", "possible"] * 2
    assert "never waits or stops there" in ask("story.ink", "at(gate)")[1]
    assert ask("story.ink", "visited(gate)") == ("possible", ["Go"])


def test_a_knot_is_visited_through_its_stitches_and_labels(write, ask):
    write({"story.ink": "* [A] -> inn.bar\n* [B] -> mill.door\n== inn\n-> END\n= bar\n* [Sit] -> END\n"
           "== mill\nNever.\n- (door) -> END\n"})  # fmt: skip
    assert ask("story.ink", "at(inn)") == ask("story.ink", "visited(inn.bar)") == ("possible", ["A"])
    assert ask("story.ink", "visited(mill)") == ask("story.ink", "visited(mill.door)") == ("possible", ["B"])


def test_what_the_game_may_set_is_never_impossible(write, ask):
    write({"story.ink": "VAR luck = 0\n* [Go] -> END\n", "storylint.yaml": "external: {variables: [luck]}"})
    assert ask("story.ink", "luck > 5") == ("undecided", "it depends on what the game does outside the story")


def test_an_unreachable_place_is_blamed_on_what_shuts_it(write, ask):
    write({"story.ink": "VAR n = 0\n* [Up]\n  ~ n++\n- * {n > 3} [Top] -> top\n* [Down] -> END\n== top\n-> END\n"})
    assert ask("story.ink", "visited(top)")[1].endswith("which needs `n > 3`; the most possible here is 1")


def test_a_misspelt_text_is_no_answer(write, cli, ask):
    write({"story.ink": 'VAR mood = "calm"\n* [Shout]\n  ~ mood = "furious"\n- -> END\n'})
    assert ask("story.ink", 'mood == "furious"') == ("possible", ["Shout"])
    assert "did you mean `furious`?" in cli("ask", "story.ink", 'mood == "furios"').stderr


def test_it_takes_one_story_that_can_be_played(write, cli):
    write({"a/one.ink": "-> END\n", "a/two.ink": "Hello. -> END\n", "b/bad.ink": "{\n", "c/chapter_1.md": "Rain.\n"})
    assert "name one of `a/one.ink` and `a/two.ink`" in cli("ask", "a", "true").stderr
    assert "b/bad.ink:1:" in cli("ask", "b/bad.ink", "true").stderr
    assert "manuscript" in cli("ask", "c", "true").stderr


def test_the_answer_is_a_sentence_wherever_play_stops(write, cli):
    write({"story.ink": "VAR g = 0\nVAR lit = false\n-> hall\n== hall\n* [Go]\n  ~ g = 1\n  ~ lit = true\n  ->->\n"})
    assert cli("ask", "story.ink", "g == 1 and lit").stdout.startswith(
        "possible: a player can have `g` at 1 and `lit` true\n"
    )
    assert cli("ask", "story.ink", "not lit").stdout.startswith("possible: a player can be at `hall` with `lit` false")


def test_the_reason_says_how_near_a_number_comes_beside_the_rest(write, ask):
    write({"story.ink": "VAR n = 0\nVAR lit = false\n* [Up]\n  ~ n = 9\n* [On]\n  ~ n = 2\n  ~ lit = true\n- -> END\n"})
    assert ask("story.ink", "lit and n > 5") == ("impossible", "with `lit`, `n` is never above 2")
    assert ask("story.ink", "lit and n > 20") == ("impossible", "`n` is never above 9")
    assert ask("story.ink", "lit and chose(Up)")[1].endswith("never hold together, though each can alone")


def test_a_choice_goes_by_its_label_or_by_what_the_player_reads(write, ask, cli):
    write({"story.ink": "-> pier\n== pier\n* (swim) [Dive in] -> END\n* [Wait] -> END\n"})
    assert ask("story.ink", "chose(swim)") == ask("story.ink", "chose(pier/Dive in)") == ("possible", ["Dive in"])
    assert "there are `pier/swim` and `pier/Wait`" in cli("ask", "story.ink", "chose(zzz)").stderr


def test_a_text_that_is_compared_with_a_number_is_a_slip(write, ask, cli):
    story = 'VAR mood = "calm"\nVAR tally = "none"\n* [Shout]\n  ~ mood = "wild"\n  ~ tally = 4\n- -> END\n'
    write({"story.ink": story})
    assert "this is a text, and no number" in cli("ask", "story.ink", "mood > 3").stderr
    assert ask("story.ink", "tally > 3") == ("possible", ["Shout"])
