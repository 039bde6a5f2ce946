import json

import pytest


def listing(*threads):
    return {"plot_threads": {"foreshadowing": list(threads)}}


@pytest.mark.parametrize(
    "plants",
    ["[{name: the key, due: 2}]", "[{id: the key, due: '2'}]", "{the key: 2}", "{the key: {due: 2}}", "[{the key: 2}]"],
)
def test_shapes_of_a_plant(said, serial, plants):
    assert said(serial(3, {1: f"plants: {plants}"})) == [
        "`the key` was due in chapter 2, and is still open at chapter 3"
    ]


def test_a_due_chapter_that_is_no_number(found, serial):
    findings = found(serial(2, {1: "plants: {the key: soon}"}), "schema-violation")
    assert [each.span.text for each in findings] == ["soon"]


@pytest.mark.parametrize(
    ("thread", "severities"),
    [
        ({"planted_chapter": 1, "target_chapter": 3, "status": "部分回收", "回收_chapter": 2}, ["warning"]),
        ({"set_chapter": [1, 2], "carry_to": [2, 3], "phase": "advanced"}, ["warning"]),
        ({"chapter": "第1章", "due_chapter": "3"}, ["warning"]),
        ({"planted_chapter": 1, "target_chapter": 4}, []),
        ({"planted_chapter": 1, "target_chapter": 3, "status": "已回收"}, []),
        ({"planted_chapter": 1, "target_chapter": 3, "phase": "paid_off"}, []),
        ({"planted_chapter": 1, "target_chapter": 3, "resolved_chapter": "3-4"}, []),
        ({"planted_chapter": 1, "target_chapter": 3, "resolved": True}, []),
        ({"planted_chapter": 1, "target_chapter": 0, "resolved_chapter": 0}, []),
    ],
)
def test_shapes_of_recorded_foreshadowing(found, serial, thread, severities):
    assert [each.severity for each in found(serial(4, state=listing({"content": "the key"} | thread)))] == severities


def test_a_default_due_chapter_is_only_a_note(found, serial):
    state = listing({"content": "the key", "planted_chapter": 1, "target_chapter": 101})
    findings = found(serial(0, state=state | {"progress": {"current_chapter": 102}}), "overdue-foreshadowing")
    assert [each.severity for each in findings] == ["note"]


def test_novel_dev_plans(found, serial):
    files = {
        "meta/project.json": {"title": "Ford", "current_chapter": 4},
        "plot/foreshadowing.json": {
            "foreshadowing": [
                {"content": "late", "plant_chapter": 1, "payoff_chapter": 3, "status": "hinting"},
                {"content": "paid", "plant_chapter": 1, "payoff_chapter": 3, "status": "paid_off"},
                {"description": "early", "setup_chapter": 3, "payoff_chapter": 2, "status": "active"},
            ]
        },
        "plot/hooks.json": {
            "mystery_hooks": [{"content": "who", "plant_chapter": 1, "reveal_chapter": 2, "status": "active"}],
            "dramatic_questions": [{"question": "whether", "introduced_chapter": 1, "answered_chapter": 2}],
        },
    }
    assert [(each.rule, each.message.split("`")[1]) for each in found(serial(4, files=files))] == [
        ("overdue-foreshadowing", "late"),
        ("payoff-before-plant", "early"),
        ("overdue-foreshadowing", "who"),
    ]


def test_an_early_payoff_shows_both_places(found, serial):
    [finding] = found(serial(3, {1: "pays_off: The-Key", 3: "plants: the key"}))
    assert (finding.rule, finding.severity) == ("payoff-before-plant", "error")
    assert [place.path for place in (finding, *finding.related)] == ["chapter_1.md", "chapter_3.md"]


def test_an_early_payoff_in_the_summaries(found, serial):
    files = {".webnovel/summaries/ch0001.md": "- [回收] 铜钥匙", ".webnovel/summaries/ch0002.md": "- [埋设] 铜钥匙"}
    assert [each.rule for each in found(serial(2, state={}, files=files))] == ["payoff-before-plant"]


def test_a_plant_and_its_payoff_may_share_a_chapter(found, serial):
    assert found(serial(2, {1: "plants: key\npays_off: key"})) == []


def test_front_matter_pays_off_a_recorded_thread(found, serial):
    state = listing({"id": "fs_1", "content": "the key", "planted_chapter": 1, "target_chapter": 2})
    assert found(serial(3, {2: "pays_off: [fs_1]"}, state=state)) == []


def test_a_misspelt_payoff_is_one_finding(found, serial):
    front = {1: "plants: {the brass key: 2}", 2: "pays_off: the bras key"}
    [finding] = found(serial(3, front, files={"storylint.yaml": "chapters: 3"}))
    assert (finding.rule, finding.help) == ("payoff-without-plant", "did you mean `the brass key`?")


@pytest.mark.parametrize(("planned", "rules"), [(2, ["unresolved-foreshadowing"]), (9, []), (0, [])])
def test_open_at_the_end(found, serial, planned, rules):
    files = serial(2, {1: "plants: the key"}, files={"storylint.yaml": f"chapters: {planned}"})
    assert [each.rule for each in found(files)] == rules


def test_an_epilogue_finishes_a_story(lint):
    files = {"chapter_1.md": "---\nplants: the key\n---\nShe hid it.\n", "epilogue.md": "Years passed.\n"}
    assert [each.path for each in lint(files, "unresolved-foreshadowing")] == ["chapter_1.md"]


@pytest.mark.parametrize("allowed", [True, False])
def test_a_complete_project_may_allow_orphans(found, serial, allowed):
    threads = {
        "foreshadowing": [{"content": "key", "plant_chapter": 1}],
        "rules": {"allow_orphan_foreshadowing": allowed},
    }
    files = {"meta/project.json": {"title": "Ford", "status": "complete"}, "plot/foreshadowing.json": threads}
    assert [each.rule for each in found(serial(2, files=files))] == ["unresolved-foreshadowing"] * (not allowed)


def test_a_loop_is_closed_by_its_id(analyse, serial):
    events = [
        ("e1", 1, "open_loop_created", json.dumps({"content": "who knocked"})),
        ("e2", 1, "open_loop_created", json.dumps({"content": "the map"})),
        ("e3", 2, "open_loop_closed", json.dumps({"closed_loop_id": "e1"})),
        ("e4", 2, "open_loop_closed", "{}"),
    ]
    records = analyse(serial(2, story_events=events)).continuity
    assert [each.thread.title for each in records.open_threads] == ["the map"]


@pytest.mark.parametrize(
    ("labels", "rules"),
    [
        (["Quest"] * 6, ["strand-streak"]),
        (["quest"] * 3 + ["quest+fire"] + ["quest"] * 3, []),
        (["quest"] * 3 + [None] + ["quest"] * 3, []),
        (["quest", "constellation"] * 5, []),
        (["quest", "constellation"] * 5 + ["quest"], ["neglected-strand"]),
        (["quest", "fire"] * 8, ["neglected-strand"]),
    ],
)
def test_strand_limits(found, serial, labels, rules):
    history = [{"chapter": number, "strand": label} for number, label in enumerate(labels, 1)]
    files = serial(len(labels), state={"strand_tracker": {"history": history}})
    assert [each.rule for each in found(files, "strand-streak", "neglected-strand")] == rules


@pytest.mark.parametrize(
    ("debt", "expected"),
    [
        ((5, 10, 14.64, "active"), []),
        ((5, 10, 13.31, "active"), []),
        ((5, 10, 20.74, "active", 0.2), []),
        ((5, 10, 14.0, "active"), [("wrong-debt-interest", "warning")]),
        ((5, 10, 25.94, "active"), [("wrong-debt-interest", "warning")]),
        ((5, 10, 10, "active"), [("wrong-debt-interest", "note")]),
        ((4, 10, 10, "active"), [("overdue-debt", "warning")]),
        ((4, 10, 14.64, "overdue"), [("overdue-debt", "warning")]),
        ((2, 10, 0, "paid"), []),
        ((2, 10, 12, "written_off"), []),
    ],
)
def test_debts(found, serial, debt, expected):
    findings = found(serial(5, chase_debt=[(1, 1, *debt)]), "overdue-debt", "wrong-debt-interest")
    assert [(each.rule, each.severity) for each in findings] == expected


def test_a_debt_that_is_partly_repaid_has_no_fixed_amount(found, serial):
    assert found(serial(5, chase_debt=[(1, 1, 9, 10, 3, "active")], debt_events=[(1, "partial_payment")])) == []


@pytest.mark.parametrize(("status", "overdue"), [("未回收", True), ("已兑现", False), ("fulfilled", False)])
def test_a_due_chapter_in_chinese_numerals(said, serial, status, overdue):
    thread = {"content": "the key", "target_chapter": "第三章", "status": status}
    expected = ["`the key` was due in chapter 3, and is still open at chapter 4"] * overdue
    assert said(serial(4, state={"plot_threads": {"foreshadowing": [thread]}})) == expected
