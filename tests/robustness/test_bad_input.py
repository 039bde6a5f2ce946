"""Bad input gets a located finding, and the file beside it is still checked."""

import json
import os
from pathlib import Path

import pytest

import storylint
from storylint.source import files as files_module
from tests.stories import SOUND, TYPO, chapter, serial

DEEP = 50_000
LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
MERGES = "a0: &a0 {k: 1}\n" + "".join(f"a{n}: &a{n} {{<<: [*a{n - 1}, *a{n - 1}]}}\n" for n in range(1, 60))
SCENARIOS = {
    "cut off": (SOUND[:150] + '\n          text: "Jump', "syntax-error"),
    "tabs": (SOUND.replace("    choice", "\tchoice"), "syntax-error"),
    "binary": (b"nodes:\n" + bytes(range(256)) * 20, "syntax-error"),
    "an alias in itself": (SOUND + "extra: &loop [*loop]\n", "syntax-error"),
    "aliases that multiply": (SOUND + LAUGHS, "input-too-large"),
    "merges that multiply": (SOUND + MERGES, "input-too-large"),
    "deep lists": (SOUND + f"extra: {'[' * DEEP}{']' * DEEP}\n", "input-too-large"),
    "deep blocks": (SOUND + f"extra: {'{a: ' * DEEP}1{'}' * DEEP}\n", "input-too-large"),
    "deep dashes": (SOUND + f"extra:\n  {'- ' * DEEP}x\n", "input-too-large"),
    "nodes as text": ("name: x\nstart_node: a\nnodes: none\nendings: {}\n", "schema-violation"),
}
STATES = {
    "cut off": ('{"progress": {"current_chapter": ', "syntax-error"),
    "empty": ("", "syntax-error"),
    "binary": (bytes(range(256)) * 20, "syntax-error"),
    "deep": ("[" * DEEP + "]" * DEEP, "input-too-large"),
}


def faults(report):
    assert report.failures == []
    return {(each.path, each.rule) for each in report if each.severity != "note"}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_bad_scenario(write, name):
    content, rule = SCENARIOS[name]
    write({"bad.yaml": content, "good.yaml": TYPO})
    assert faults(storylint.check()) == {("bad.yaml", rule), ("good.yaml", "broken-link")}


@pytest.mark.parametrize("name", STATES)
@pytest.mark.parametrize("path", [".webnovel/state.json", "meta/project.json", "emotional-arc/tension-curve.json"])
def test_a_bad_state_file(write, name, path):
    content, rule = STATES[name]
    write({path: content, **serial(1, 2, 4)})
    assert faults(storylint.check()) == {(path, rule), ("chapter_4.md", "chapter-gap")}


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        (bytes(range(256)) * 20, "syntax-error"),
        (chapter(2, "tension: [3"), "syntax-error"),
        (chapter(2, LAUGHS), "input-too-large"),
        (chapter(2, f"a: {'[' * DEEP}"), "input-too-large"),
    ],
    ids=range(4),
)
def test_a_bad_chapter(write, content, rule):
    write({**serial(1, 3, 5), "chapter_2.md": content})
    assert faults(storylint.check()) == {("chapter_2.md", rule), ("chapter_5.md", "chapter-gap")}


@pytest.mark.parametrize("unit", [">", "[", "*", "<!--", "- ", " ", "#", "“", "a", "第", "\n", "[[", "1", "**", "\\"])
def test_a_chapter_of_one_thing_repeated(write, unit):
    write({**serial(1, 3, 5), "chapter_2.md": f"{chapter(2)}\n{unit * DEEP}x\n"})
    assert ("chapter_5.md", "chapter-gap") in faults(storylint.check())


def test_a_pattern_built_to_backtrack(write):
    option = f"""\
        - id: try
          text: Try something
          next: improvise
          improvise_context: {{permits: ["(a+)+$", "(x|x)*y"], blocks: ["{"a" * 80}!", "{"x" * 80}"]}}
endings:"""
    write({"bad.yaml": SOUND.replace("endings:", option), "good.yaml": TYPO})
    assert ("good.yaml", "broken-link") in faults(storylint.check())


def test_a_file_past_the_limit_of_size(write, monkeypatch):
    monkeypatch.setattr(files_module, "MAX_FILE_BYTES", 5_000)
    write({"big.yaml": SOUND + "#" * 5_000, "good.yaml": TYPO})
    assert faults(storylint.check()) == {("big.yaml", "input-too-large"), ("good.yaml", "broken-link")}


def test_standard_input_past_the_limit_of_size(write, monkeypatch, cli):
    monkeypatch.setattr(files_module, "MAX_FILE_BYTES", 5_000)
    write({})
    assert "error[input-too-large]" in cli("check", "--stdin-filename", "s.yaml", input=SOUND + "#" * 5_000).stdout


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_that_loop_and_pipes(write):
    folder = write({"tales/good.yaml": TYPO})
    (folder / "tales/again").symlink_to("..")
    (folder / "self.yaml").symlink_to("self.yaml")
    os.mkfifo(folder / "pipe.yaml")
    assert {each for each in faults(storylint.check()) if each[0] != "self.yaml"} == {
        ("tales/good.yaml", "broken-link")
    }


def test_files_that_cannot_be_opened(write, monkeypatch, cli):
    # Permissions do not stop root, who often runs CI.
    def refuse(path, *arguments, allow=Path.open, **options):
        if path.name in ("locked.yaml", "chapter_2.md"):
            raise PermissionError(13, "Permission denied")
        return allow(path, *arguments, **options)

    write({"locked.yaml": SOUND, "good.yaml": TYPO, **serial(1, 2, 3)})
    monkeypatch.setattr(Path, "open", refuse)
    data = json.loads(cli("check", "--format", "json").stdout)
    told = {each["path"] for each in (*data["findings"], *data["unchecked"]) if "Permission denied" in str(each)}
    assert told == {"locked.yaml", "chapter_2.md"}
    assert "broken-link" in {each["rule"] for each in data["findings"]}
