import pytest

import storylint

ACT = "acts: [{chapters: [1, 10], tension: [2, 5]}]"
MINE = ("arc-range", "arc-edge", "missing-act-peak", "tension-fatigue", "tension-count-mismatch", "short-chapter")


def told(findings):
    return [(each.severity, each.message) for each in findings]


def test_a_mean_just_above_the_range_is_out_of_it(lint):
    files = {"storylint.yaml": ACT, "chapter_1.md": "---\ntension: [3, 5, 8]\n---\nA.\n\n***\n\nB.\n\n***\n\nC.\n"}
    [finding] = lint(files, *MINE)
    assert told([finding]) == [("warning", "chapter 1 has a tension of 5.33, above the range of act 1 (2-5)")]
    assert (finding.line, finding.estimated, finding.related[0].path) == (2, False, "storylint.yaml")


def test_the_end_of_a_range_is_within_it_but_at_its_edge(lint, serial):
    assert told(lint({"storylint.yaml": ACT, **serial(5, 3, 2.2)}, *MINE)) == [
        ("note", "the tension of chapters 1 and 3 is at the edge of act 1's range (2-5)")
    ]


def test_many_chapters_out_of_range_are_one_finding(lint, serial):
    assert told(lint({"storylint.yaml": ACT, **serial(6, 9, 6, 9, 6, 9)}, "arc-range")) == [
        ("warning", "the tension of chapters 1-6 is above the range of act 1 (2-5)")
    ]


def test_an_estimate_out_of_range_is_a_note_with_its_evidence(lint, prose):
    [finding] = lint({"storylint.yaml": ACT, "chapter_1.md": f"# Chapter 1\n\n{prose('tense')}"}, *MINE)
    assert (finding.rule, finding.severity, finding.estimated) == ("arc-range", "note", True)
    assert (finding.related[1].line, finding.related[1].message) == (3, "`screamed` raises the estimate")


def test_the_usual_ranges_give_one_note_for_each_act(lint, serial):
    assert told(lint({"storylint.yaml": "chapters: 8", **serial(8, 9, 5, 2)}, *MINE)) == [
        ("note", "the tension of chapters 1-2 is above the usual range for act 1 (2-5)"),
        ("note", "the tension of chapter 4 is below the usual range for act 2 (4-7)"),
    ]


def test_no_act_is_guessed_without_a_planned_length(write, serial):
    report = storylint.check(write({"storylint.yaml": "chapters: 0", **serial(9, 1)}), select="arc-range")
    assert (report.findings, [each.rule for each in report.unchecked]) == ([], ["arc-range"])


@pytest.mark.parametrize(
    ("settings", "ranges"),
    [
        ("chapters: 10", [(1, 3, "2-5"), (4, 5, "4-7"), (6, 8, "6-9"), (9, 10, "3-6")]),
        (
            "acts: [{chapters: [1]}, {chapters: [2, 5]}, {chapters: [6, 9]}]",
            [(1, 1, "2-5"), (2, 5, "4-7"), (6, 9, "3-9")],
        ),
        ("chapters: 40\nacts: [{chapters: [1, 10]}]", [(1, 10, "2-5")]),
        ("chapters: 3", []),
    ],
)
def test_acts_take_the_range_of_their_place(analyse, serial, settings, ranges):
    acts = analyse({"storylint.yaml": settings, **serial(3)}).tension.acts
    assert [(act.first, act.last, act.shown_range) for act in acts] == ranges


@pytest.mark.parametrize(
    ("levels", "messages"),
    [
        ((3, 7, 8, 5), []),
        ((3, 7), []),
        (
            (3, 5, 6, 9),
            [
                "act 2 has no twist, revelation or crisis around its middle",
                "act 3 holds the climax, but none of its scenes reaches a crisis",
                "act 4 is the resolution, but ends at high tension",
            ],
        ),
    ],
)
def test_finished_acts_need_their_peaks(lint, serial, levels, messages):
    acts = "acts: [{chapters: [1]}, {chapters: [2]}, {chapters: [3]}, {chapters: [4]}]"
    files = {"storylint.yaml": acts, **serial(*levels), "chapter_1.md": "---\ntension: 3\nhook: question\n---\nWho?"}
    assert [each.message for each in lint(files, "missing-act-peak")] == messages


@pytest.mark.parametrize(
    ("levels", "messages"),
    [
        ((7, 8, 9, 7, 8), ["tension stays at 7 or above for 5 chapters running (chapters 1-5)"]),
        ((9, 3, 4, 3, 4, 3.5, 9), ["tension stays between 3 and 4 for 5 chapters running (chapters 2-6)"]),
        ((9, 4, 4, 4, 4, 4, 9), ["tension stays at 4 for 5 chapters running (chapters 2-6)"]),
        ((5, 6, 5, 6, 5, 6), ["tension varies little over chapters 1-6 (5.0 to 6.0, deviation 0.5)"]),
        ((1, 9, *(5, 6) * 5), ["tension varies little over chapters 3-12 (5.0 to 6.0, deviation 0.5)"]),
        ((8, 8, 8, 8), []),
        ((8, 8, 8, 8, 2, 8), []),
    ],
)
def test_fatigue(lint, serial, levels, messages):
    assert told(lint(serial(*levels), "tension-fatigue")) == [("warning", message) for message in messages]


def test_a_missing_chapter_breaks_a_run(lint, serial):
    assert lint(serial(1, 8, 8, 8) | serial(8, 8, first=6), "tension-fatigue") == []


@pytest.mark.parametrize(("declared", "severity"), [(4, "note"), (5, "warning")])
def test_fatigue_warns_only_when_declared_values_alone_show_it(lint, serial, prose, declared, severity):
    files = serial(*[8] * declared) | {f"chapter_{declared + 1}.md": prose("tense")}
    assert [each.severity for each in lint(files, "tension-fatigue")] == [severity]


@pytest.mark.parametrize(
    ("levels", "momentum"),
    [((5.3, 4.8, 5.2), "stable"), ((6, 3, 3), "falling"), ((9, 2, 3, 5), "rising"), ((2, 9), "neutral")],
)
def test_momentum(analyse, serial, levels, momentum):
    assert analyse(serial(*levels)).tension.momentum(len(levels)) == momentum


def test_values_that_do_not_fit_the_scenes_give_each_their_mean(lint, analyse):
    files = {"chapter_1.md": "---\ntension: [2, 4, 9]\n---\nA.\n\n***\n\nB.\n"}
    assert told(lint(files, *MINE)) == [("warning", "3 tension values are listed, but the chapter has 2 scenes")]
    [chapter] = analyse(files).tension.chapters
    assert ([scene.level for scene in chapter.scenes], chapter.peak, chapter.valley) == ([5, 5], 9, 2)


def test_a_state_file_may_part_scenes_in_its_own_way(lint):
    state = '{"tension_curve": [{"level": 2}, {"level": 4}]}'
    assert lint({"chapter_1.md": "A.", "emotional-arc/chapter-1-state.json": state}, *MINE) == []


def test_a_short_chapter_is_noted_and_not_judged(lint):
    files = {"storylint.yaml": ACT, "chapter_1.md": "# Chapter 1\n\nMurder! Blood! She screamed in terror."}
    assert told(lint(files, *MINE)) == [
        ("note", "chapter 1 has only 38 characters of prose, too few to judge its pacing")
    ]


def test_the_curve_is_drawn_against_the_ranges(write, cli, serial):
    write({"storylint.yaml": ACT, **serial(3, 4, 8)})
    assert cli("analyze", "--only=tension").stdout.splitlines()[3:] == [
        "  chapter  mean  1   2   3   4   5   6   7   8   9   10",
        "  1        3.0       [...*.......]                         act 1",
        "  2        4.0       [.......*...]",
        "  3        8.0       [...........]           *             above its range",
        "  * declared   o estimated   [...] the act's range",
        "",
        "  Act 1 (chapters 1-10): your range 2-5, mean 5.0.",
        "  Momentum over chapters 1-3: rising.",
    ]


@pytest.mark.parametrize(
    ("settings", "levels", "advice"),
    [
        (
            "chapters: 0",
            (8, 6, 3),
            [("tension is falling over chapters 1-3", "turn it upward before readers drift away")],
        ),
        ("chapters: 8", (3, 4), [("chapter 3 opens act 2", "aim for a tension of 4-7")]),
        ("chapters: 3", (8, 6, 3), []),
    ],
)
def test_recommendations_on_tension(write, serial, settings, levels, advice):
    [story] = storylint.analyze(write({"storylint.yaml": settings, **serial(*levels)}), only="recommendations")[
        "stories"
    ]
    assert [
        (each["message"], each["action"]) for each in story["recommendations"] if each["type"] == "TENSION"
    ] == advice


def test_recommendations_on_beats_and_endings(write):
    chapters = {f"chapter_{n}.md": "---\nbeats: []\nhook: twist\n---\nOn." for n in (1, 2, 3)}
    [story] = storylint.analyze(write({"storylint.yaml": "genre: romance", **chapters}), only="recommendations")[
        "stories"
    ]
    assert [each["message"] for each in story["recommendations"] if each["type"] != "PACING"] == [
        "there has been no `heart-flutter` for 3 chapters",
        "chapters 1-3 all end on the same type of hook (twist)",
    ]


def test_the_classics_keep_their_order_and_get_few_notes(corpus):
    means = []
    for book in ("cranford", "hound-of-the-baskervilles", "treasure-island"):
        folder = corpus / "manuscripts" / book
        assert [each.severity for each in storylint.check(folder, select=MINE).findings] in ([], ["note"])
        chapters = storylint.analyze(folder, only="chapters")["stories"][0]["chapters"]
        means.append(sum(chapter["average_tension"] for chapter in chapters) / len(chapters))
    assert 2 < means[0] < means[1] < means[2] < 7
    assert means[2] - means[0] > 2


def test_many_tiring_stretches_are_one_finding(lint, serial):
    assert told(lint(serial(*(8, 8, 8, 8, 8, 1) * 6), "tension-fatigue")) == [
        ("warning", "tension stays at 7 or above for long stretches, which end at chapters 5, 11, 17, 23, 29 and 35")
    ]
