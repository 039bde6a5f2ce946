import json

import pytest

import storylint
from storylint.manuscript.axes.momentum import ChapterEnding, momentum

RULES = ("flat-escalation", "blurred-act-structure", "uneven-chapter-lengths", "monotone-register", "weak-momentum")
SAGGING = {
    "tension": [5, 6, 7, 5],
    "hook": ["twist", "question", "twist", "none"],
    "emotional_beat": ["comic", "tragic", "tragic", "tragic"],
}


def test_guidance_is_bare_and_lowest_first(write, book, cli):
    write(book(**SAGGING))
    assert cli("analyze", "--only", "guidance").stdout.splitlines() == [
        "PACING GUIDANCE (cross-chapter arc issues to address in this chapter):",
        "- [emotional_beat_variety score=0.50] Follow these 3 tragic chapters with some warmth or unexpected humour.",
        "  Context: Ch4 is tragic, which makes 3 in a row",
        "- [tension_escalation score=0.58] "
        "Raise the stakes above their earlier high, with a threat that stays unresolved.",
        "  Context: Ch4 tension drops from 7.0 to 5.0",
    ]


def test_guidance_is_empty_while_all_is_well(write, book, cli):
    write(book(**SAGGING))
    result = cli("analyze", "--only", "guidance", "--through", 3)
    assert (result.exit_code, result.stdout) == (0, "")


def test_a_score_of_exactly_the_threshold_passes(analyse, book):
    axes = analyse(book(hook=["twist"] * 7 + ["none"] * 3)).axes
    assert (axes.narrative_momentum.score, axes.guidance()) == (0.7, [])


def test_json_holds_the_report(write, book, cli):
    write(book(**SAGGING))
    [story] = json.loads(cli("analyze", "--only", "axes", "--format", "json").stdout)["stories"]
    report = story["pacing"]
    assert {axis["name"]: axis["score"] for axis in report["axes"]} == {
        "tension_escalation": 0.58,
        "act_structure": 1,
        "chapter_length_consistency": 1,
        "emotional_beat_variety": 0.5,
        "narrative_momentum": 0.75,
    }
    assert (report["chapter_numbers"], report["overall_score"]) == ([1, 2, 3, 4], 0.766)
    assert report["priority_fix"] == report["axes"][3]["recommendation"]


def test_what_cannot_be_judged_has_a_reason_and_no_score(analyse, book):
    report = analyse(book(words=[10])).axes.report()
    assert (report["overall_score"], report["priority_fix"]) == (None, "")
    assert [(axis["score"], bool(axis["not_judged"])) for axis in report["axes"]] == [(None, True)] * 5


def test_each_weak_axis_is_one_note(lint, book):
    assert sorted((each.rule, each.severity, each.chapter) for each in lint(book(**SAGGING), *RULES)) == [
        ("flat-escalation", "note", 4),
        ("monotone-register", "note", 4),
    ]


@pytest.mark.parametrize(("hooks", "count"), [([False, None, None, None], 0), ([False, False, None, None], 1)])
def test_unsure_endings_lower_the_score_but_cause_no_note(analyse, book, hooks, count):
    story = analyse(book(words=[100] * 4))
    axis = momentum([ChapterEnding(n, hook, None, True, story.numbered[n].at) for n, hook in enumerate(hooks, 1)], None)
    assert axis.score < 0.5
    assert len(list(story.axes.faults(axis, 0.7, "{}"))) == count


def test_no_note_rests_on_the_estimate_for_a_stub(lint, book):
    assert lint(book(words=[40] * 4), "flat-escalation") == []
    assert len(lint(book(words=[100] * 4), "flat-escalation")) == 1


def test_an_axis_that_is_unsure_says_nothing(write, book):
    report = storylint.check(write(book(words=[100] * 3)), select=["monotone-register"])
    assert (report.findings, report.unchecked) == ([], [])


def test_an_estimated_opening_has_the_benefit_of_the_doubt(lint, book):
    uneasy = "She was worried, and the dark house seemed strange. " + "The cart went on along the road. " * 6
    files = {f"chapter_{n}.md": uneasy * 3 for n in (1, 2, 3)}
    assert lint(files, "blurred-act-structure") == []
    [axis] = [each for each in storylint.analyze()["stories"][0]["pacing"]["axes"] if each["name"] == "act_structure"]
    assert axis["score"] < 0.7


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"tension": [3, 3, 6]}, "no inciting incident stands out in chapters 1-2, where tension peaks at 3.0"),
        ({"tension": [7, 6, 5]}, "tension does not build over the book: it drops from 6.0 to 5.0 in chapter 3"),
        ({"words": [5, 5, 10]}, "chapter lengths are uneven: chapter 3 has 10 words, 100% over the median of 5"),
        ({"emotional_beat": ["comic"] * 3}, "too many chapters in a row feel the same: chapters 1-3 are all comic"),
        ({"hook": ["twist", "none", "none"]}, "too few chapters end on a hook, and chapter 3 has none"),
    ],
)
def test_the_notes_speak_plainly(lint, book, columns, message):
    assert [each.message for each in lint(book(**columns), *RULES)] == [message]


@pytest.mark.parametrize("name", ["cranford", "libriscribe-bear-in-the-garage", "libriscribe-failed-run"])
def test_real_books_get_only_notes(corpus, name):
    report = storylint.check(corpus / "manuscripts" / name, select=RULES)
    assert (report.failures, report.unchecked) == ([], [])
    assert {each.severity for each in report.findings} <= {"note"}
