import json

import pytest

import storylint
from storylint.plugin import rule

HELD = "1 piece of advice on craft is not shown; --notes shows it."


def chapters(*fronts):
    return {f"chapter_{n}.md": f"---\n{front}\n---\nOn day {n} the ferry ran.\n" for n, front in enumerate(fronts, 1)}


SAGGING = chapters("tension: 7", "tension: 6", "tension: 5")


def test_text_counts_advice_and_leaves_it_out(write, cli):
    write(SAGGING)
    result = cli("check", "--ignore", "arc-range")
    assert (result.exit_code, result.stdout.splitlines()) == (0, ["Checked 1 story: nothing found.", HELD])


def test_annotations_and_the_step_summary_do_too(write, cli, tmp_path):
    write(SAGGING)
    printed = cli("check", "--format", "github", "--summary-file", tmp_path / "summary.txt").stdout
    for text in (printed, (tmp_path / "summary.txt").read_text()):
        assert HELD in text
        assert "flat-escalation" not in text


@pytest.mark.parametrize(
    "flags",
    ["--notes", "--select pacing", "--format concise", "--format sarif", "--format github --notes", "--fail-on note"],
)
def test_flags_that_show_advice(write, cli, flags):
    write(SAGGING)
    result = cli("check", *flags.split())
    assert "flat-escalation" in result.stdout
    assert "not shown" not in result.stdout
    assert result.exit_code == (flags == "--fail-on note")


@pytest.mark.parametrize("entry", ["flat-escalation: note", "pacing: note", "flat-escalation: {threshold: 0.5}"])
def test_to_name_the_rule_in_the_settings_is_to_ask(write, cli, entry):
    write({**SAGGING, "storylint.yaml": f"rules:\n  {entry}\n"})
    assert "note[flat-escalation]" in cli("check").stdout


def test_json_says_which_findings_are_advice(write, cli):
    write({**SAGGING, "chapter_4.md": "---\ntension: 4\n---\nThe the ferry ran to to the quay and the the end.\n"})
    findings = json.loads(cli("check", "--format", "json").stdout)["findings"]
    flags = {each["rule"]: each["advice"] for each in findings}
    assert (flags["flat-escalation"], flags["doubled-word"]) == (True, False)


@pytest.mark.parametrize(
    ("id", "front", "settings", "expected"),
    [
        ("missing-cliffhanger", "hook: none", "chapters: 8", ("note", True, True)),
        ("missing-cliffhanger", "hook: none", "genre: thriller", ("warning", False, False)),
        ("beat-excess", "beats: {heart-flutter: 4}", "genre: romance", ("note", True, False)),
        ("arc-range", "tension: 9", "chapters: 8", ("note", True, True)),
        ("arc-range", "tension: 9", "acts: [{chapters: [1, 4]}, {chapters: [5, 8]}]", ("note", True, False)),
        ("incomplete-emotion-plan", "tension: 3", "emotion: {anchors: {Pim: cub}}", ("note", True, False)),
    ],
)
def test_to_choose_a_target_is_to_ask_for_advice_on_it(write, id, front, settings, expected):
    report = storylint.check(write({**chapters(front), "storylint.yaml": settings}))
    assert [(each.severity, each.advice, each.held_back) for each in report if each.rule == id] == [expected]


def test_a_target_asks_for_no_other_advice(write, cli):
    write({**SAGGING, "storylint.yaml": "genre: thriller"})
    assert "flat-escalation" not in cli("check").stdout


def test_a_baseline_holds_advice_too(write, cli):
    write(SAGGING)
    cli("check", "--write-baseline", "--baseline", "base.json")
    assert cli("check", "--notes", "--baseline", "base.json").stdout.count("1 in the baseline")


def test_advice_never_hides_a_slip_that_folds_into_it(write, cli):
    source = """
from storylint.plugin import Fault, ManuscriptAnalysis, rule

@rule("local-taste", "note", advice=True)
def taste(story: ManuscriptAnalysis):
    yield Fault("too wet", story.chapters[0].at, explains=("rain",))

@rule("local-slip", "note")
def slip(story: ManuscriptAnalysis):
    yield Fault("a lost umbrella", story.chapters[0].at, because=("rain",))
"""
    write({**chapters("tension: 5"), "own/weather.py": source})
    assert "note[local-taste]" in cli("check", "--rules-dir", "own").stdout


def test_a_rule_cannot_name_an_unknown_target():
    with pytest.raises(ValueError, match="weather"):
        rule("too-wet", advice="weather")


def overdue(count):
    plants = ", ".join(f"{{name: key {n}, due: 2}}" for n in range(count))
    return chapters(f"plants: [{plants}]", "tension: 4", "tension: 5")


@pytest.mark.parametrize(("count", "related"), [(3, [0, 0, 0]), (4, [4])])
def test_many_threads_overdue_in_one_file_are_one_finding(lint, count, related):
    assert [len(each.related) for each in lint(overdue(count), "overdue-foreshadowing")] == related


def test_a_baseline_still_knows_each_overdue_thread(write, cli):
    write(overdue(4))
    assert "4 threads are still open after the chapters in which they were due" in cli("check").stdout
    cli("check", "--write-baseline", "--baseline", "base.json")
    write(overdue(5))
    assert "`key 4` was due in chapter 2" in cli("check", "--baseline", "base.json").stdout


@pytest.mark.parametrize("name", ["cranford", "hound-of-the-baskervilles", "treasure-island"])
def test_the_classics_are_given_no_advice_unasked(corpus, name):
    report = storylint.check(corpus / "manuscripts" / name).without_unasked_advice()
    assert {each.rule for each in report} <= {"unbalanced-quote"}
