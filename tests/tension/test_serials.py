"""Small serials with one fault or none, checked with every rule on tension and the axes at once."""

import json

import pytest

import storylint

RULES = (
    *("arc-range", "arc-edge", "missing-act-peak", "tension-fatigue", "tension-count-mismatch"),
    *("flat-escalation", "blurred-act-structure", "uneven-chapter-lengths", "monotone-register", "weak-momentum"),
)
ACTS = """
chapters: 12
acts:
  - {chapters: [1, 3], tension: [2, 5]}
  - {chapters: [4, 6], tension: [4, 7]}
  - {chapters: [7, 9], tension: [6, 9]}
  - {chapters: [10, 12], tension: [3, 6]}
"""
SOUND = (2.5, 3.5, 4.5, 4.5, 6.5, 5.5, 6.5, 7.5, 8.5, 5.5, 3.5, 3.5)
CHAPTERS = {
    "en": ("chapter_{}.md", "On day {} the ferry crossed."),
    "ko": ("{}화.md", "{}일째 되는 날에도 나룻배는 강을 건넜다."),
    "zh": ("第{}章.md", "第{}天，渡船照常过了河。"),
}
STATE_FILES = {
    "chapter state": lambda levels: {
        f"chapter-{n}-state.json": {"chapter": n, "tension_curve": [{"scene": 1, "level": level}]}
        for n, level in levels
    },
    "curve": lambda levels: {
        "tension-curve.json": {"chapters": {n: {"scenes": [{"tension": level}]} for n, level in levels}}
    },
    "context": lambda levels: {
        "emotional-context.json": {"previous_chapters": [{"chapter": n, "average_tension": x} for n, x in levels]}
    },
}


def serial(levels, language="en", place="tension", settings=ACTS):
    name, text = CHAPTERS[language]
    numbered = list(enumerate(levels, 1))
    files = {"storylint.yaml": settings}
    for n, level in numbered:
        declared = "" if place in STATE_FILES else f"{place}: {level}\n"
        files[name.format(n)] = f"---\n{declared}hook: twist\n---\n{text.format(n)}\n"
    if place in STATE_FILES:
        files |= {f"emotional-arc/{path}": json.dumps(data) for path, data in STATE_FILES[place](numbered).items()}
    return files


def changed(number, level):
    return [level if n == number else sound for n, sound in enumerate(SOUND, 1)]


def found(findings):
    return [(each.rule, each.severity, each.chapter) for each in findings]


@pytest.mark.parametrize("language", CHAPTERS)
@pytest.mark.parametrize("place", ["tension", "tension_level", *STATE_FILES])
def test_wherever_and_in_whatever_language_tension_is_declared(lint, language, place):
    assert found(lint(serial(SOUND, language, place), *RULES)) == []
    assert found(lint(serial(changed(3, 5.3), language, place), *RULES)) == [("arc-range", "warning", 3)]


@pytest.mark.parametrize("written", [1, 2, 3, 4, 8, 9, 10, 11])
def test_a_sound_book_in_progress_is_not_blamed(write, written):
    report = storylint.check(write(serial(SOUND[:written])), select=RULES)
    assert (report.findings, report.unchecked) == ([], [])


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        (changed(4, 3.9), [("arc-range", "warning", 4)]),
        (changed(3, 5), [("arc-edge", "note", 3)]),
        (changed(2, 9)[:4], [("arc-range", "warning", 2)]),
        (changed(12, 8), [("arc-range", "warning", 12)]),
        ([2.5, 3.5, 2.5, *changed(9, 7.5)[3:]], [("missing-act-peak", "note", 8)]),
    ],
)
def test_one_fault_gives_one_finding(lint, levels, expected):
    assert found(lint(serial(levels), *RULES)) == expected


def test_a_chapter_above_its_range_does_not_explain_a_fall(lint):
    settings = "acts: [{chapters: [1, 2], tension: [5, 10]}, {chapters: [3, 9], tension: [1, 3]}]"
    findings = lint(serial([9, 7, 5], settings=settings), "arc-range", "flat-escalation")
    assert found(findings) == [("arc-range", "warning", 3), ("flat-escalation", "note", 3)]


@pytest.mark.parametrize("level", [3, 5, 8])
def test_a_level_book_is_fatigue_and_nothing_more(lint, level):
    assert found(lint(serial([level] * 5, settings="chapters: 0"), *RULES)) == [("tension-fatigue", "warning", 5)]


def test_a_deviation_of_exactly_the_limit_passes(lint):
    assert lint(serial([3.1, 6.1] * 3), "tension-fatigue") == []


def test_the_resolution_may_wind_down(analyse):
    assert analyse(serial([2, 3, 3, 4, 5, 6, 7, 8, 9, 4, 3, 3])).axes.tension_escalation.score == 1


@pytest.mark.parametrize(("chapters", "count"), [("1-2", 0), ("3-3", 1), ("4-12", 0)])
def test_only_the_chapters_asked_for_are_reported(write, cli, chapters, count):
    write(serial(changed(3, 5.3)))
    result = cli("check", "--select", ",".join(RULES), "--chapters", chapters, "--format", "json")
    assert len(json.loads(result.stdout)["findings"]) == count


def test_through_gives_the_report_of_the_shorter_book(write, cli):
    def report(*arguments):
        sections = "chapters,tension,axes,guidance,recommendations"
        return json.loads(cli("analyze", "--only", sections, "--format", "json", *arguments).stdout)

    write(serial(changed(5, 2)[:7]))
    shorter = report()
    write(serial(changed(5, 2)))
    assert report("--through", 7) == shorter


def test_fatigue_in_the_report_has_the_fields_of_a_state_file(write):
    [story] = storylint.analyze(write(serial([8] * 5)), only="tension")["stories"]
    [fatigue] = story["tension"]["fatigue"]
    assert (fatigue["type"], fatigue["severity"]) == ("HIGH_TENSION_DURATION", "MEDIUM")
    assert fatigue["recommendation"].startswith("let readers rest")


@pytest.mark.parametrize("planned", [9, 10, 11, 13])
def test_tension_and_emotion_cut_a_book_into_the_same_acts(analyse, planned):
    story = analyse(serial([3], settings=f"chapters: {planned}\nemotion: {{low_point: 7}}"))
    assert [(act.first, act.last) for act in story.tension.acts] == list(story.emotion.frame.acts.values())
