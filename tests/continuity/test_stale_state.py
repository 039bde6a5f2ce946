import pytest

import storylint

META = {"hook": {"type": "crisis"}}
SCENES = {"scenes": [{"tension": 4}]}


def arc(name, content):
    return {f"emotional-arc/{name}.json": content}


@pytest.mark.parametrize(
    "records",
    [
        lambda n: {".webnovel/state.json": {"progress": {"current_chapter": n}}},
        lambda n: {".webnovel/state.json": {"current_chapter": str(n)}},
        lambda n: {".webnovel/state.json": {"metadata": {"current_chapter": n}}},
        lambda n: {"meta/project.json": {"title": "Ford", "current_chapter": n}},
        lambda n: {"narrative_graph.json": {"last_chapter_processed": n}},
        lambda n: arc("tension-curve", {"chapters": {"1": SCENES, str(n): SCENES}}),
        lambda n: arc("beat-counter", {"beats_by_chapter": {str(n): {"count": 2}}}),
        lambda n: arc("emotional-context", {"previous_chapters": [{"chapter": n}, {"chapter": 1}]}),
        lambda n: arc(f"chapter-{n}-state", {"chapter": n}),
    ],
)
@pytest.mark.parametrize(("reached", "words"), [(3, "stops at chapter 3"), (4, None), (6, "files end at 4")])
def test_each_state_file_is_held_against_the_chapters(found, serial, records, reached, words):
    findings = found(serial(4, files=records(reached)))
    expected = [("stale-state", next(iter(records(reached))), True)] if words else []
    assert [(each.rule, each.path, words in each.message) for each in findings] == expected


def test_a_project_file_may_name_the_next_chapter(found, serial):
    assert found(serial(4, files={"meta/project.json": {"title": "Ford", "current_chapter": 5}})) == []


def test_the_arc_files_are_one_finding(found, serial):
    files = arc("tension-curve", {"chapters": {"2": SCENES}}) | arc("chapter-1-state", {"chapter": 1})
    [finding] = found(serial(4, files=files))
    assert [place.path for place in (finding, *finding.related)] == list(reversed(files))


@pytest.mark.parametrize(
    "curve",
    [
        {"estimated": True, "chapters": {"1": SCENES}},
        {"chapters": {"9": SCENES | {"estimated": True}}},
        {"chapters": {"1": SCENES, "2": SCENES | {"estimated": True, "average": 9}}},
        {"chapters": {"1": SCENES | {"generated": ["scenes"]}}},
    ],
)
def test_tracked_values_are_never_stale(found, serial, curve):
    assert found(serial(4, files=arc("tension-curve", curve))) == []


def test_what_follows_from_abandoned_state_is_folded_in(found, serial):
    state = {
        "progress": {"current_chapter": 2},
        "chapter_meta": {"0001": META, "0002": META},
        "plot_threads": {"foreshadowing": [{"content": "the key", "planted_chapter": 1, "target_chapter": 9}]},
    }
    summaries = {f".webnovel/summaries/ch000{n}.md": f"Day {n}." for n in (1, 2)}
    [finding] = found(serial(42, state=state, files=summaries))
    assert finding.rule == "stale-state"
    assert sorted(place.message for place in finding.related) == [
        "`chapter_meta` has no entry for chapters 3-42",
        "`the key` was due in chapter 9, and is still open at chapter 42",
        "there is no summary of chapters 3-42",
    ]


def test_what_was_lacking_before_the_state_stopped_stands_apart(said, serial):
    files = serial(5, state={"progress": {"current_chapter": 2}}, files={".webnovel/summaries/ch0002.md": "Day 2."})
    assert said(files)[1:] == ["there is no summary of chapter 1"]


def test_records_of_chapters_past_the_files_are_folded_in(found, serial):
    summaries = {f".webnovel/summaries/ch000{n}.md": f"Day {n}." for n in range(1, 5)}
    findings = found(serial(2, state={"progress": {"current_chapter": 4, "total_words": 9000}}, files=summaries))
    assert [(each.rule, len(each.related)) for each in findings] == [("stale-state", 2)]


def test_state_without_chapters_is_unchecked(write, serial, continuity_rules):
    report = storylint.check(write(serial(0, state={"progress": {"current_chapter": 9}})), select=continuity_rules)
    assert report.findings == []
    assert [each.rule for each in report.unchecked] == ["stale-state"]


def test_a_chapter_number_that_is_none_is_no_all_clear(found, serial):
    findings = found(serial(2, state={"progress": {"current_chapter": "soon"}}))
    assert [(each.rule, each.span.text) for each in findings] == [("unreadable-record", "soon")]


def test_through_cuts_the_records_with_the_chapters(analyse, serial):
    thread = {"content": "the key", "planted_chapter": 1, "target_chapter": 2, "resolved_chapter": 5}
    late = {"content": "the map", "planted_chapter": 4}
    state = {"chapter_meta": {"1": META, "6": META}, "plot_threads": {"foreshadowing": [thread, late]}}
    records = analyse(serial(6, front={5: "dies: Tobin"}, state=state), through=3).continuity
    assert (records.drifts, list(records.meta), records.ledger.fates) == ([], [1], ())
    assert [(each.thread.title, each.overdue_by) for each in records.open_threads] == [("the key", 1)]
