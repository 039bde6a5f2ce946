import pytest

TITLED = {"chapter_1.md": "# Chapter 1: The Ford\n\n" + "Mara crossed at dawn. " * 25}


def summary(number, text):
    return {f".webnovel/summaries/ch{number:04}.md": text}


def test_meta_under_two_keys_and_wrapped_twice(found, serial):
    findings = found(serial(1, state={"chapter_meta": {"1": {}, "0001": {"0001": {"hook": "A knock."}}}}))
    assert [(each.rule, each.span.text, each.chapter) for each in findings] == [
        ("duplicate-chapter-meta", "0001", 1),
        ("wrapped-chapter-meta", "0001", 1),
    ]


def test_one_habit_of_a_tool_is_one_finding(said, serial):
    meta = {"1": {}, "2": {}, "3": {}, "0001": {"0001": {}}, "0002": {"0002": {}}, "0003": {}}
    assert said(serial(3, state={"chapter_meta": meta})) == [
        "`chapter_meta` has chapter 1 under `1` and `0001`, and chapters 2-3 likewise",
        "the entry `0001` of `chapter_meta` is wrapped in its number twice, as in chapter 2, which hides what it says",
    ]


@pytest.mark.parametrize(
    ("second", "rule"), [({}, "uncommitted-chapter"), ({"2": "chapter_rejected"}, "rejected-chapter")]
)
def test_what_a_skipped_commit_leaves_out_is_folded_in(found, serial, second, rule):
    statuses = {"1": "chapter_committed", "3": "chapter_committed"} | second
    files = serial(
        3,
        state={"progress": {"current_chapter": 3, "chapter_status": statuses}},
        files=summary(1, "Mara sets out.") | summary(3, "Mara rests."),
        entities=[("mara", "Mara")],
        state_changes=[("mara", "coins", "1", "2", 1), ("mara", "coins", "7", "8", 3)],
    )
    [finding] = found(files)
    assert finding.rule == rule
    assert "there is no summary of chapter 2" in [place.message for place in finding.related]


def test_meta_and_index_that_share_a_mistake_are_one_finding(found, serial):
    state = {"chapter_meta": {"1": {"title": "The Mill", "word_count": 900}}}
    findings = found(serial(1, state=state, files=TITLED, chapters=[(1, "The Mill", 900)]))
    assert [each.rule for each in findings] == ["recorded-title-mismatch", "recorded-length-mismatch"]


def test_labels_of_ones_own_may_be_reworded(found, serial):
    state = {"chapter_meta": {"1": {"hook": {"type": "show of skill"}}}}
    assert found(serial(1, state=state, files=summary(1, "---\nhook_type: display of power\n---\nMara runs."))) == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_connection_point_is_a_continuity_point(found, serial, line_end):
    text = "## Plot Summary\nMara runs.\n## Foreshadowing\n## Connection Point\n".replace("\n", line_end)
    assert found(serial(1, state={}, files=summary(1, text)), "incomplete-summary") == []


def test_records_that_a_project_does_not_keep_are_not_missed(found, serial):
    assert found(serial(3, state={"chapter_meta": {}}, chapters=[])) == []


def test_forty_missing_summaries_are_one_finding(said, serial):
    files = summary(41, "Mara rests.") | summary(42, "## Plot Summary\n")
    assert said(serial(42, state={}, files=files)) == ["there is no summary of chapters 1-40 and 42"]


def test_summaries_are_the_same_by_their_plot(said, serial):
    files = {}
    for number, plot in enumerate(["Mara sets out.", "Mara rests.", "Mara  sets\nout."], 1):
        files |= summary(number, f"---\nchapter: {number}\n---\n## 剧情摘要\n{plot}\n## 承接点\nDay {number}.")
    assert said(serial(3, state={}, files=files)) == ["the summaries of chapters 1 and 3 are the same, word for word"]


@pytest.mark.parametrize(
    ("front", "wrong"),
    [
        ("chapter: 0010\nhook_type: Crisis Hook\nhook_strength: 强", []),
        ("hook_type: 悬念钩+危机钩（追兵）", []),
        ("hook_strength: 8", []),
        ("chapter: 0008", ["0008"]),
        ("hook_type: 渴望钩\nhook_strength: weak", ["渴望钩", "weak"]),
    ],
)
def test_a_summary_against_the_meta(found, serial, front, wrong):
    state = {"chapter_meta": {"0010": {"hook": {"type": "危机钩", "strength": "strong"}}}}
    files = serial(10, state=state, files=summary(10, f"---\n{front}\n---\nMara runs."))
    assert [each.span.text for each in found(files, "summary-mismatch")] == wrong


def test_a_broken_summary_is_said_and_not_missed(found, serial):
    [finding] = found(serial(1, state={}, files=summary(1, '---\ntime: "at "dawn""\n---\nMara runs.')))
    assert (finding.rule, finding.line) == ("unreadable-record", 2)


@pytest.mark.parametrize(
    ("title", "differs"),
    [("the ford", False), ("第1章 The Ford", False), ("Chapter 1", False), ("", False), ("The Mill", True)],
)
def test_titles(found, serial, title, differs):
    findings = found(serial(1, files=TITLED, chapters=[(1, title)]))
    assert [each.rule for each in findings] == ["recorded-title-mismatch"] * differs


@pytest.mark.parametrize(("length", "differs"), [(0, False), (100, False), (120, False), (40, True), (400, True)])
def test_lengths(found, serial, length, differs):
    findings = found(serial(1, files=TITLED, chapters=[(1, None, length)]))
    assert [each.rule for each in findings] == ["recorded-length-mismatch"] * differs


@pytest.mark.parametrize(("total", "differs"), [(350, False), (448, False), (200, True)])
def test_chinese_is_counted_with_or_without_spaces(found, serial, total, differs):
    state = {"progress": {"current_chapter": 1, "total_words": total}}
    findings = found(serial(1, prose={1: "她在黎明过河。\n\n" * 50}, state=state))
    assert [each.rule for each in findings] == ["wrong-total"] * differs


def test_a_row_is_named_and_its_chapter_pointed_at(found, serial):
    [finding] = found(serial(2, scenes=[(1, 1, 4), (2, 0, 0), (2, 2, 70)]))
    assert (
        finding.message == "a scene of chapter 2 runs to line 70, but the file has 3 lines (index.db, `scenes` row 3)"
    )
    assert (finding.path, finding.chapter, finding.related[0].path) == ("chapter_2.md", 2, ".webnovel/index.db")


def test_commits_tell_what_the_state_does_not(found, serial):
    commits = {
        f".story-system/commits/chapter_{number:03}.commit.json": {"meta": {"chapter": number, "status": status}}
        for number, status in {1: "accepted", 3: "rejected", 4: "accepted", 5: "accepted"}.items()
    }
    files = serial(6, state={}, files=commits)
    del files["chapter_4.md"]
    assert [(each.rule, each.chapter, each.span.text) for each in found(files)] == [
        ("rejected-chapter", 3, "rejected"),
        ("uncommitted-chapter", 2, "rejected"),
        ("record-without-chapter", 4, "accepted"),
    ]


@pytest.mark.parametrize(
    ("figures", "wrong"),
    [
        ({"average": 5.7, "peak": 9, "valley": 3}, []),
        ({"average": 5.6}, []),
        ({"average": 6}, []),
        ({"average": 0}, []),
        ({"average": 5.0, "peak": 8, "valley": 5}, ["5.0", "8", "5"]),
    ],
)
def test_figures_of_tension(found, serial, figures, wrong):
    curve = {"chapters": {"1": {"scenes": [{"tension": level} for level in (3, 5, 9)]} | figures}}
    assert [each.span.text for each in found(serial(1, files={"emotional-arc/tension-curve.json": curve}))] == wrong


def test_totals_of_beats_and_scores(said, serial):
    files = {
        "emotional-arc/beat-counter.json": {
            "total_beats": 9,
            "beats_by_chapter": {"1": {"count": 2}, "2": {"count": 3}},
        },
        "pacing_report.json": {"axes": [{"score": 0.5}, {"score": 0.8}], "overall_score": 0.9},
    }
    assert said(serial(2, files=files)) == [
        "`total_beats` is 9, but the sum of the chapters is 5",
        "`overall_score` is 0.9, but the mean of the axes is 0.65",
    ]


@pytest.mark.parametrize("lost", [(2,), (2, 3)])
def test_the_records_of_lost_chapters_are_listed_under_their_gap(found, serial, lost):
    files = serial(4, state={}, files={f".webnovel/summaries/ch000{n}.md": f"Day {n}." for n in range(1, 5)})
    for number in lost:
        del files[f"chapter_{number}.md"]
    [finding] = found(files, "chapter-gap", "record-without-chapter")
    assert finding.rule == "chapter-gap"
    assert [place.message for place in finding.related[1:]] == [
        f"chapter {number} has a summary, but no file" for number in lost
    ]
