import json

import pytest

import storylint
from tests.stories import SOUND, TYPO, serial

NAMED = {"storylint.yaml": "baseline: storylint-baseline.json"}


def test_a_fingerprint_survives_moved_lines_and_another_working_folder(write, monkeypatch):
    folder = write({"tales/s.yaml": TYPO})
    before = [each.fingerprint for each in storylint.check()]
    write({"tales/s.yaml": "# Notes\n\n" + TYPO})
    monkeypatch.chdir(folder / "tales")
    assert [each.fingerprint for each in storylint.check()] == before != []


def test_like_faults_get_fingerprints_of_their_own(lint):
    findings = lint({"a/s.yaml": TYPO, "b/s.yaml": TYPO}, "broken-link")
    assert len({each.fingerprint for each in findings}) == 2


def test_a_baseline_hides_old_faults_wherever_they_move_and_shows_new_ones(write, cli):
    write({"s.yaml": TYPO, **NAMED})
    assert cli("check", "--write-baseline").exit_code == 0
    write({"s.yaml": "# Notes\n\n" + TYPO})
    result = cli("check")
    assert (result.exit_code, "in the baseline" in result.stdout, "broken-link" in result.stdout) == (0, True, False)
    assert cli("check", "--no-baseline").exit_code == 1
    write({"s.yaml": TYPO.replace("next_node: stranded", "next_node: nowhere")})
    assert [each.span.text for each in storylint.check(select=["broken-link"])] == ["nowhere"]


def test_one_more_chapter_with_an_old_kind_of_fault_is_new(write, cli):
    write({**serial(*range(1, 9), front_matter="hook: none"), "storylint.yaml": "genre: thriller\nbaseline: b.json"})
    cli("check", "--write-baseline")
    write({**serial(9, front_matter="hook: none"), **serial(10, front_matter="hook: twist")})
    assert {each.chapter for each in storylint.check(select=["missing-cliffhanger"])} == {9}


def test_writing_for_one_story_keeps_the_others(write, cli):
    write({"a.yaml": TYPO, "b.yaml": TYPO, **NAMED})
    cli("check", "--write-baseline")
    write({"a.yaml": SOUND})
    cli("check", "a.yaml", "--write-baseline")
    write({"a.yaml": TYPO})
    assert [each.path for each in storylint.check(select=["broken-link"])] == ["a.yaml"]


def test_a_file_that_cannot_be_read_is_never_hidden(write, cli):
    write({"s.yaml": "nodes: [", **NAMED})
    cli("check", "--write-baseline")
    assert cli("check").exit_code == 1


def test_a_version_1_baseline_opens(write):
    entry = {"story": "s.yaml", "path": "s.yaml", "rule": "duplicate-key", "message": "", "id": "c24fd842d284cc1ff707"}
    write(
        {
            "s.yaml": SOUND + "name: Again\n",
            "storylint-baseline.json": json.dumps({"version": 1, "findings": [entry]}),
            **NAMED,
        }
    )
    report = storylint.check(select=["duplicate-key"])
    assert (report.findings, report.baselined) == ([], 1)


@pytest.mark.parametrize(
    ("text", "told"),
    [('{"version": 2}', "newer storylint"), ("{", "in the baseline"), ('{"version": 1}', "has no `findings`")],
)
def test_a_baseline_that_cannot_be_used_stops_the_run_and_is_kept(write, cli, text, told):
    folder = write({"s.yaml": TYPO, "storylint-baseline.json": text, **NAMED})
    for arguments in ((), ("--write-baseline",)):
        result = cli("check", *arguments)
        assert (result.exit_code, told in result.stderr) == (2, True)
    assert (folder / "storylint-baseline.json").read_text() == text


def test_a_baseline_follows_a_renamed_story_but_does_not_cover_a_copy(write, cli):
    folder = write({"s.yaml": TYPO, **NAMED})
    cli("check", "--write-baseline")
    write({"t.yaml": TYPO})
    assert [each.path for each in storylint.check(select=["broken-link"])] == ["t.yaml"]
    (folder / "s.yaml").unlink()
    assert storylint.check().findings == []


def test_a_baseline_follows_a_renamed_chapter(write, cli):
    folder = write({**serial(1, 2, 4), **NAMED})
    cli("check", "--write-baseline")
    (folder / "chapter_4.md").rename("chapter_04.md")
    assert storylint.check(select=["chapter-gap"]).findings == []


def test_writing_forgets_a_deleted_story(write, cli):
    folder = write({"s.yaml": TYPO, "t.yaml": TYPO, **NAMED})
    cli("check", "--write-baseline")
    (folder / "s.yaml").unlink()
    cli("check", "--write-baseline")
    entries = json.loads((folder / "storylint-baseline.json").read_text())["findings"]
    assert {entry["story"] for entry in entries} == {"t.yaml"}


@pytest.mark.parametrize(("estimated", "is_shown"), [(True, False), (False, True)])
def test_only_an_estimate_may_move_to_another_chapter(write, cli, estimated, is_shown):
    code = f"""\
        from storylint.plugin import *

        @rule("local-sag")
        def sag(story):
            yield Fault("the end sags", story.chapters[-1].at, subject="end", estimated={estimated})
        """
    write({**serial(1, 2), **NAMED, "mine/sag.py": code})
    cli("check", "--rules-dir", "mine", "--write-baseline")
    write(serial(3))
    assert ("the end sags" in cli("check", "--rules-dir", "mine").stdout) is is_shown


def test_writing_keeps_the_entries_of_a_file_that_cannot_be_read_just_now(write, cli):
    for text in (TYPO, TYPO + "  : ["):
        write({"s.yaml": text, **NAMED})
        cli("check", "--write-baseline")
    write({"s.yaml": TYPO})
    assert storylint.check().findings == []
