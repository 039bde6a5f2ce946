import pytest

import storylint


@pytest.mark.parametrize(
    ("kind", "least", "most"), [("micro-moment", 5, 10), ("crack", 15, 30), ("confession", 30, 60)]
)
def test_durations_include_their_ends(said, serial, kind, least, most):
    files = serial(";".join(f"{kind} {seconds}s" for seconds in (least - 1, least, most, most + 1)))
    assert said(files, "beat-duration") == [
        f"this beat lasts {seconds} seconds, but a {kind} takes {least} to {most}" for seconds in (least - 1, most + 1)
    ]


def test_a_turning_point_is_held_to_the_timecodes(said):
    part = "# [00:00 - 00:90] THE TURN\n\n[[emotion: turning-point {}s]]\nShe stays.\n\n"
    script = f"[[EPISODE 1]]\n\n{part.format(70)}===\n\n[[EPISODE 2]]\n\n{part.format(90)}"
    assert said({"a.fountain": script}, "beat-duration") == [
        "this beat lasts 70 seconds, but a turning point takes the whole episode"
    ]


def test_a_gap_in_the_b_story_is_one_finding(said, serial):
    files = serial("micro; crack", "", "", "", "", "micro; crack")
    assert said(files) == ["the B-story is absent from episodes 2-5"]


def test_the_finer_gaps_show_when_the_b_story_goes_on(said, serial):
    files = serial("micro; crack", "confession", "", "micro", "micro")
    assert sorted(said(files)) == ["no mask cracks in episodes 2-5", "there is no micro-moment in episodes 2-3"]


def test_a_missing_episode_may_hold_the_beat(said, serial):
    files = serial("micro", "", "", "", "", "")
    del files["episode_4.md"]
    assert said(files, "b-story-gap") == []


def test_the_state_fills_a_gap(said, serial):
    state = {"emotional_state": {"relationship": {"markers_hit": ["First laugh (Ep 3)"]}}}
    assert said(serial("micro", "", "", "", "", state=state), "b-story-gap") == []


def test_cracks_in_the_state_are_judged_as_far_as_it_reaches(said, serial):
    state = {"episode": 7, "emotional_state": {"ines": {"cracks_shown": ["Ep 1: flinches", "Ep 6: weeps"]}}}
    assert said(serial(*[""] * 12, state=state)) == ["no mask cracks in episodes 2-5"]


def test_each_character_cracks_at_their_own_pace(said, serial):
    cracks = {"ines": {"cracks_shown": ["Ep 1: a", "Ep 3: c"]}, "pim": {"cracks_shown": ["Ep 2: b"]}}
    assert said(serial("crack", "crack", "crack", state={"emotional_state": cracks}), "crowded-cracks") == [
        "this crack of `ines` comes only 2 episodes after the last"
    ]


def test_an_unfinished_act_can_have_too_many_but_not_too_few(said, serial):
    rules = ("confession-count", "turning-point-count")
    assert said(serial("micro", "micro", settings="chapters: 12"), *rules) == []
    assert sorted(
        said(serial("confession;" * 4 + "turning-point", "turning-point", settings="chapters: 12"), *rules)
    ) == [
        "act I (episodes 1-3) has 2 turning points, where an act takes one",
        "act I (episodes 1-3) has 4 confessions, where an act takes 2 to 3",
    ]


def test_a_finished_act_can_have_too_few(said, serial):
    files = serial("confession", "micro", "micro", "micro", settings="chapters: 12")
    assert said(files, "confession-count", "turning-point-count") == [
        "act I (episodes 1-3) has 1 confession, where an act takes 2 to 3",
        "act I (episodes 1-3) has no turning point",
    ]


def test_no_act_is_guessed_and_that_is_said(write, serial):
    report = storylint.check(write(serial(*["micro"] * 8)), select=["confession-count"])
    assert report.findings == []
    assert [each.reason for each in report.unchecked] == [
        "the acts are not known: set `chapters` or `acts` in the settings"
    ]


def test_a_beat_in_the_hook_does_not_amplify_the_cliffhanger(said):
    files = {
        "storylint.yaml": "emotion:\n  cliffhangers: [{episode: 1, major: true}, {episode: 9, major: true}]",
        "episode_1.md": "# Episode 1\n\n## THE HOOK\n\n<!-- emotion: micro -->\nThe rope parts.",
    }
    assert said(files, "misplaced-beat", "unamplified-cliffhanger") == [
        "no emotional beat leads into the major cliffhanger of episode 1",
        "this micro-moment stands in the hook, which goes by too fast for it",
    ]
