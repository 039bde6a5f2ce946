import pytest

MARA = [("mara", "Mara")]


def history(*steps):
    return [("mara", "rank", *step) for step in steps]


@pytest.mark.parametrize(
    ("ended", "starts", "breaks"),
    [
        ("25", "20", True),
        ("25", "25.0", False),
        ("mate", "cook", True),
        ("练气三层", "练气五层", True),
        ("筑基初期", "筑基后期", True),
        ("level 3", "third level", False),
        ("练气三层", "练气3层（刚突破）", False),
        ("金丹", "金丹一层", False),
        ("Wounded", "badly wounded", False),
        ("离开渡口——北方荒原", "北方荒原——离开渡口后", False),
        ("operational", "正式运营", False),
        ("mate", "unknown", False),
        ("she has begun to doubt every word that her brother ever wrote home", "full of suspicion", False),
    ],
)
def test_rewording_is_no_break(found, serial, ended, starts, breaks):
    files = serial(2, entities=MARA, state_changes=history(("cadet", ended, 1), (starts, "admiral", 2)))
    assert [each.rule for each in found(files)] == ["broken-state-chain"] * breaks


def test_changes_follow_by_chapter_not_by_row(found, serial):
    assert found(serial(2, entities=MARA, state_changes=history(("mate", "captain", 2), ("cadet", "mate", 1)))) == []


def test_a_value_may_go_back_and_forth(found, serial):
    steps = history(
        ("well", "hurt", 1), ("hurt", "well", 1), ("well", "hurt", 1), ("hurt", "well again", 2), ("well", "hurt", 3)
    )
    assert found(serial(3, entities=MARA, state_changes=steps)) == []


def test_one_replay_that_breaks_two_hundred_links_is_one_finding(found, serial):
    changes = [("mara", f"skill {field}", "1", "2", chapter) for chapter in range(1, 22) for field in range(10)]
    [finding] = found(serial(22, entities=MARA, state_changes=[*changes, ("mara", "skill 0", "2", "3", 22)]))
    assert (finding.rule, finding.chapter) == ("replayed-state-change", 2)
    assert "recorded again for chapters 2-21" in finding.message


def test_copies_within_chapters_are_one_finding(found, serial):
    steps = history(*[("cadet", "mate", 1)] * 3, *[("mate", "captain", 2)] * 2)
    [finding] = found(serial(2, entities=MARA, state_changes=steps))
    assert (finding.rule, "3 exact copies" in finding.message) == ("duplicate-state-change", True)


def commit(number, old, new, status="accepted"):
    deltas = [{"entity_id": "mara", "field": "rank", "old": old, "new": new}]
    content = {"meta": {"chapter": number, "status": status}, "extraction_result": {"state_deltas": deltas}}
    return {f".story-system/commits/chapter_{number:03}.commit.json": content}


def test_commits_stand_in_for_the_index(found, serial):
    commits = commit(1, "cadet", "mate") | commit(2, "cook", "captain") | commit(3, "page", "king", "rejected")
    [finding] = found(serial(3, state={}, files=commits))
    assert (finding.rule, finding.path, finding.line) == ("broken-state-chain", list(commits)[1], 8)


def test_a_change_in_both_the_index_and_a_commit_is_one_change(found, serial):
    files = serial(1, files=commit(1, "cadet", "mate"), entities=MARA, state_changes=history(("cadet", "mate", 1)))
    assert found(files) == []


def test_a_stamp_of_the_chapter_is_no_chain(found, serial):
    changes = [("mara", "location.last_chapter", "0", "1", 1), ("mara", "location.last_chapter", "2", "3", 3)]
    assert found(serial(3, entities=[("mara", "Mara")], state_changes=changes)) == []


def test_summaries_and_scenes_copied_with_the_changes_are_the_same_finding(found, serial):
    summaries = {
        f".webnovel/summaries/ch000{n}.md": "Mara is made mate." if n < 4 else "She sails." for n in range(1, 6)
    }
    steps = history(*(("cadet", "mate", chapter) for chapter in (1, 2, 3)))
    findings = found(serial(5, files=summaries, entities=MARA, state_changes=steps, scenes=[(2, 1, 90), (5, 1, 90)]))
    assert sorted((each.rule, each.chapter) for each in findings) == [
        ("duplicate-summary", 5),
        ("replayed-state-change", 2),
        ("scene-past-end", 5),
    ]
