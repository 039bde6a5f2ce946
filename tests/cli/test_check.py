import json

import pytest

from tests.stories import SOUND, TYPO, serial

WARNED = SOUND.replace("start_node: quay\n", "")


@pytest.mark.parametrize("form", ["text", "concise", "json", "sarif", "github"])
@pytest.mark.parametrize(
    ("text", "arguments", "status"),
    [
        (SOUND, (), 0),
        (TYPO, (), 1),
        (TYPO, ("--fail-on", "never"), 0),
        (TYPO, ("--ignore", "broken-link", "--ignore", "unreachable-ending"), 0),
        (WARNED, (), 0),
        (WARNED, ("--fail-on", "warning"), 1),
        ("nodes: [", (), 1),
        (SOUND, ("--select", "nonsense"), 2),
    ],
    ids=range(8),
)
def test_the_exit_status_is_the_same_in_every_format(write, cli, form, text, arguments, status):
    write({"s.yaml": text})
    assert cli("check", "--format", form, *arguments).exit_code == status


@pytest.mark.parametrize("command", ["check", "analyze"])
@pytest.mark.parametrize("arguments", [(), ("absent.yaml",), ("--no-such-flag",)])
def test_json_is_printed_on_a_wrong_call(write, cli, command, arguments):
    write({})
    result = cli(command, "--format", "json", *arguments)
    assert (result.exit_code, bool(json.loads(result.stdout)["error"])) == (2, True)


def test_no_story_says_what_was_looked_for(write, cli):
    write({"README.md": "# A tool\n", ".github/workflows/ci.yaml": "on: push\n"})
    result = cli("check")
    assert (result.exit_code, "`nodes:`" in result.stderr, "chapter" in result.stderr) == (2, True, True)
    assert cli("check", "--allow-no-story").exit_code == 0


@pytest.mark.parametrize(("wanted", "shown"), [("2-3", [2, 3]), ("2", [2]), ("3-", [3, 4]), ("-1", [1])])
def test_chapters_limits_what_is_shown(write, cli, wanted, shown):
    write(serial(1, 2, 3, 4, front_matter="tension: high"))
    data = json.loads(cli("check", "--format=json", f"--chapters={wanted}", "--select=schema-violation").stdout)
    assert [each["chapter"] for each in data["findings"]] == shown


@pytest.mark.parametrize("wanted", ["x", "5-2", "-", "1 2"])
def test_a_wrong_range_is_refused(write, cli, wanted):
    write(serial(1, 2))
    assert cli("check", f"--chapters={wanted}").exit_code == 2


def test_standard_input_stands_in_for_a_file_of_a_story(write, cli):
    write(serial(1, 3))
    assert "chapter-gap" in cli("check").stdout
    result = cli("check", "--stdin-filename", "chapter_2.md", input=serial(2)["chapter_2.md"])
    assert (result.exit_code, "chapter-gap" in result.stdout) == (0, False)


def test_standard_input_outranks_the_disk(write, cli):
    write({"s.yaml": SOUND})
    assert "s.yaml:11:22: error[broken-link]" in cli("check", "-", "--stdin-filename", "s.yaml", input=TYPO).stdout


def test_show_files_lists_chapters_in_order_and_what_was_skipped(write, cli):
    write({**serial(10, 2, 1), "chapter_2_backup.md": serial(2)["chapter_2.md"]})
    lines = cli("check", "--show-files").stdout.splitlines()
    assert [line.split()[1] for line in lines[1:]] == [
        "chapter_1.md",
        "chapter_2.md",
        "chapter_10.md",
        "chapter_2_backup.md:",
    ]


def test_timings_name_the_three_slowest_steps(write, cli):
    write({"s.yaml": SOUND})
    result = cli("check", "--timings", "--format", "json")
    assert json.loads(result.stdout)["stories"]
    assert ("reading" in result.stderr, result.stderr.splitlines()[-1].count(" ms)")) == (True, 3)


def test_rules_and_explain(cli):
    assert any(line.split()[:2] == ["dead-end", "error"] for line in cli("rules").stdout.splitlines())
    assert "## Fails" in cli("explain", "dead-end").stdout
    result = cli("explain", "deadend")
    assert (result.exit_code, "did you mean `dead-end`" in result.stderr) == (2, True)


def test_analyze_shows_only_what_is_asked_for(write, cli):
    write({"s.yaml": SOUND})
    [story] = json.loads(cli("analyze", "--only", "verdicts", "--format", "json").stdout)["stories"]
    assert set(story) == {"kind", "format", "path", "verdicts"}
    assert cli("analyze", "--only", "nonsense").exit_code == 2


def test_analyze_says_why_a_file_cannot_be_read(write, cli):
    write({"s.yaml": "nodes: ["})
    result = cli("analyze")
    assert (result.exit_code, "s.yaml:1:" in result.stdout) == (1, True)


@pytest.mark.parametrize("flag", ["--sarif-file", "--summary-file"])
def test_a_file_that_cannot_be_written_loses_no_finding(write, cli, flag):
    write({"s.yaml": TYPO})
    result = cli("check", "--format", "json", flag, "s.yaml/out")
    data = json.loads(result.stdout)
    assert (result.exit_code, "broken-link" in {each["rule"] for each in data["findings"]}) == (2, True)
    assert data["error"].startswith("s.yaml/out could not be written")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("chek", "did you mean `check`?"),
        ("s.yaml", "run `storylint check s.yaml`"),
        ("proofread", "the commands are `analyze`"),
        ("check --select broken", "`broken-link`"),
        ("check --select dead-end --ignore dead-end", "nothing would be checked"),
        ("check --baseline b.json --no-baseline", "do not go together"),
    ],
)
def test_a_wrong_call_says_what_to_do(write, cli, arguments, told):
    write({"s.yaml": TYPO})
    result = cli(*arguments.split())
    assert (result.exit_code, told in result.stderr) == (2, True)


def test_an_unreadable_chapter_is_told_whichever_rules_are_selected(write, cli):
    write({**serial(1, 3), "chapter_2.md": "\x01" * 50})
    assert "`chapter_2.md` could not be read" in cli("check", "--select", "leftover-note").stdout


def test_chapters_that_do_not_exist_get_no_all_clear(write, cli):
    write(serial(1, 2))
    told = ["none of the chapters" in cli("check", "--chapters", wanted).stdout for wanted in ("2-9", "3-9")]
    assert told == [False, True]
