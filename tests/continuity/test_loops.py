"""webnovel-writer's loops, as its event log, its list and its summaries hold them."""

import json

import pytest


def commit(chapter, *events):
    accepted = [{"event_type": f"open_loop_{kind}", "subject": who, "payload": said} for kind, who, said in events]
    return {
        f".story-system/commits/chapter_00{chapter}.commit.json": {"extraction_result": {"accepted_events": accepted}}
    }


def listing(*threads):
    return {"plot_threads": {"foreshadowing": list(threads)}}


@pytest.mark.parametrize(
    ("expected", "due"),
    [
        *((4, 4), ("第四章", 4), ("预计第3-5章揭晓", 5), ("3章内", 5), ("by chapter 6", 6), ("within 2 chapters", 4)),
        *(("第二卷", None), ("第1章的伏笔", None), ("等他上了岛，船夫当年的那一句警告才会显出分量来（见第3章）", None)),
    ],
)
def test_the_expected_payoff_is_the_due_chapter(analyse, serial, expected, due):
    events = [("e1", 2, "open_loop_created", json.dumps({"content": "谁敲的门", "expected_payoff": expected}))]
    [thread] = analyse(serial(3, story_events=events)).continuity.ledger.threads
    assert (thread.due and thread.due.chapter) == due


@pytest.mark.parametrize(
    ("opened", "closed", "subject", "is_closed"),
    [
        ({"content": "the knock"}, {"unanswered_question": "the knock"}, "ada", True),
        ({"description": "the knock"}, {"content": "the knock"}, "ada", True),
        ({"loop_type": "mystery", "description": "the knock"}, {"content": "mystery：the knock"}, "ada", True),
        ({"content": "the knock"}, {}, "the knock", True),
        ({}, {}, "pim", True),
        ({"content": "the knock"}, {"content": "the map"}, "pim", False),
    ],
)
def test_what_closes_a_loop(analyse, serial, opened, closed, subject, is_closed):
    files = commit(1, ("created", "pim", opened)) | commit(2, ("closed", subject, closed))
    [thread] = analyse(serial(2, state={}, files=files)).continuity.ledger.threads
    assert thread.closed == is_closed


def test_the_log_counts_beside_the_list(said, serial):
    loops = [("created", "pim", {"content": title, "expected_payoff": 2}) for title in ("the knock", "the map")]
    state = listing({"content": "the war", "target_chapter": 90}, {"content": "the map", "status": "resolved"})
    assert said(serial(3, state=state, files=commit(1, *loops)), "overdue-foreshadowing") == [
        "`the knock` was due in chapter 2, and is still open at chapter 3"
    ]


@pytest.mark.parametrize(
    ("state", "count"),
    [({}, 1), (listing({"content": "北方的战事"}), 1), (listing({"content": "半夜敲门的人是谁"}), 0)],
)
def test_a_plant_that_only_a_summary_knows(found, serial, state, count):
    files = {".webnovel/summaries/ch0001.md": "## 伏笔\n- [埋设] 有人半夜敲门\n- [推进] 旧地图"}
    assert [each.line for each in found(serial(1, state=state, files=files), "untracked-foreshadowing")] == [2] * count


@pytest.mark.parametrize(("aliases", "count"), [([], 1), ([("阿禾", "a_he")], 0)])
def test_an_entity_with_only_an_id(found, serial, aliases, count):
    files = serial(1, prose={1: "阿禾走下渡船，天已经黑透了。"}, entities=[("a_he", "a_he")], aliases=aliases)
    assert len(found(files, "unnamed-entity")) == count


def test_an_english_id_that_the_prose_spells_out_is_a_name(found, serial):
    files = serial(1, prose={1: "Pim Tarrow left."}, entities=[("pim_tarrow", "pim_tarrow"), ("char_07", "char_07")])
    assert [each.message.split("`")[1] for each in found(files, "unnamed-entity")] == ["char_07"]
