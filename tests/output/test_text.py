from pathlib import Path

import pytest
from wcwidth import wcswidth

from storylint.model.fault import Step
from storylint.output.excerpt import excerpt
from storylint.output.phrases import playthrough
from storylint.source.text import Source
from tests.stories import SOUND, TYPO

NOTES = SOUND.replace(
    "text: Jump aboard",
    "text: Jump aboard\n          consequence: [{type: set_flag, flag: wet}, {type: set_flag, flag: late}]",
)


def test_a_finding_is_shown_under_its_line(write, cli):
    write({"s.yaml": SOUND + "name: Again\n"})
    assert cli("check", "--select", "duplicate-key").stdout == (
        "s.yaml:18:1: error[duplicate-key] `name` is defined twice, and this one replaces the first\n"
        "   |\n"
        "18 | name: Again\n"
        "   | ^^^^\n"
        "   = see: line 1: first defined here\n"
        "   = help: rename one of them, or join the two\n"
        "\n"
        "Checked 1 story: 1 error.\n"
    )


@pytest.mark.parametrize("before", ["", "\t", "마지막 배 ", "渡船，" * 80, "word " * 80, "🙂e\u0301 ", "\x1b[2J"])
@pytest.mark.parametrize("after", ["", "。" * 200])
def test_carets_line_up(before, after):
    line, carets = excerpt(Source(Path("x"), f"{before}부두{after}\n").span(len(before), len(before) + 2))
    assert carets == " " * wcswidth(line[: line.index("부두")]) + "^^^^"
    assert wcswidth(line) <= 100


def test_notes_fold_to_a_line_for_each_rule(write, cli):
    write({"s.yaml": NOTES})
    folded, listed = (cli("check", "--select", "flag-never-checked", *more).stdout for more in ((), ("--notes",)))
    assert (folded.count("note["), "(and 1 more)" in folded, "^" in folded) == (1, True, False)
    assert (listed.count("note["), "^" in listed) == (2, True)


def test_concise_has_a_line_for_each_finding(write, cli):
    write({"s.yaml": NOTES})
    lines = cli("check", "--select", "flag-never-checked", "--format", "concise").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["s.yaml:11:48:", "s.yaml:11:77:", "Checked"]


def test_colour_is_for_terminals_and_yields_to_no_color(write, cli):
    write({"s.yaml": TYPO})
    assert "\x1b[" not in cli("check").stdout
    assert "\x1b[" in cli("check", env={"FORCE_COLOR": "1"}).stdout
    assert "\x1b[" not in cli("check", env={"FORCE_COLOR": "1", "NO_COLOR": "1"}).stdout


@pytest.mark.parametrize(
    "arguments",
    [
        *(("check", "--notes", "--format", form) for form in ("text", "concise", "json", "sarif", "github")),
        ("check", "--show-files"),
        ("check", "--diff"),
        ("analyze",),
        ("analyze", "--format", "json"),
    ],
)
def test_story_text_sends_no_control_sequences(write, cli, arguments):
    text = TYPO.replace("next_node: stranded", r'next_node: "\e[2J\x9b1m\u202e"').replace("quay", r'"q\e[1m"', 2)
    write({"s\x1b[31m.yaml": text})
    output = cli(*arguments).output
    assert "31m" in output
    assert not set(output) & set("\x1b\x9b\u202e")


def test_a_long_playthrough_keeps_its_point_of_no_return():
    steps = [Step(f"n{n}", "on", remark="point of no return" if n == 50 else None) for n in range(100)]
    assert "n7/on > ... > n50/on [point of no return] > ... > n92/on" in playthrough(steps)
    assert playthrough([Step("mill", "grind")] * 500) == "mill/grind x500"
