import codecs
import subprocess
from pathlib import Path

import pytest

from tests.stories import SOUND, TYPO


@pytest.mark.parametrize(
    ("bom", "encoding", "remark"),
    [
        (b"", "utf-8", "café 🙂"),
        (codecs.BOM_UTF8, "utf-8", "café"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "마지막 배"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "最后一班"),
        (b"", "utf-16-le", "café"),
        (b"", "cp949", "마지막 배가 떠난다"),
        (b"", "gb18030", "最后一班渡船要开了"),
        (b"", "cp1252", "café"),
    ],
)
def test_a_fix_changes_only_the_bytes_at_fault(write, cli, bom, encoding, remark):
    def saved(text):
        return bom + f"# {remark}\n{text}".replace("\n", "\r\n").encode(encoding)

    path = write({"s.yaml": saved(TYPO.replace("type: death", "type: deaht"))}) / "s.yaml"
    path.chmod(0o640)
    assert cli("check", "--fix").exit_code == 0
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (saved(SOUND), 0o640)
    written = path.stat().st_mtime_ns
    assert "Mended" not in cli("check", "--fix").stderr
    assert path.stat().st_mtime_ns == written


def test_a_link_with_two_twins_is_left_alone(write, cli):
    text = TYPO + "  homecommings: {type: victory, narrative: Twice home.}\n"
    path = write({"s.yaml": text}) / "s.yaml"
    assert (cli("check", "--fix").exit_code, path.read_text()) == (1, text)


def test_a_suppressed_fault_is_left_alone(write, cli):
    text = "# storylint: ignore-file[broken-link]\n" + TYPO
    path = write({"s.yaml": text}) / "s.yaml"
    cli("check", "--fix")
    assert path.read_text() == text


def test_the_diff_applies_to_a_file_with_a_byte_order_mark(write, cli):
    path = write({"s.yaml": "\ufeff" + SOUND.replace("start_node: quay", "start_node: Quay")}) / "s.yaml"
    subprocess.run(["git", "apply"], input=cli("check", "--diff").stdout_bytes, check=True)
    assert path.read_text() == "\ufeff" + SOUND


def test_the_diff_changes_nothing_and_applies(write, cli):
    path = write({"s.yaml": TYPO}) / "s.yaml"
    result = cli("check", "--diff")
    assert (result.exit_code, path.read_text()) == (1, TYPO)
    subprocess.run(["git", "apply"], input=result.stdout_bytes, check=True)
    assert (path.read_text(), cli("check", "--diff").exit_code) == (SOUND, 0)


def test_a_fix_that_would_break_the_file_is_not_made(write, cli):
    code = """
        from storylint.plugin import *

        @rule("rash")
        def rash(story: ScenarioAnalysis):
            at = story.scenario.span
            yield Fault("rash", at, fix=Fix("Break it", (Edit(at, "["),)))
    """
    path = write({"s.yaml": SOUND, "mine/rash.py": code}) / "s.yaml"
    cli("check", "--fix", "--rules-dir", "mine")
    assert path.read_text() == SOUND


def test_an_interrupted_fix_loses_nothing(write, cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    folder = write({"s.yaml": TYPO})
    monkeypatch.setattr(Path, "replace", interrupt)
    assert cli("check", "--fix", "--no-cache").exit_code == 130
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"s.yaml": TYPO}


def test_a_fix_goes_through_a_link(write, cli):
    folder = write({"real.txt": TYPO})
    (folder / "s.yaml").symlink_to("real.txt")
    cli("check", "s.yaml", "--fix")
    assert ((folder / "s.yaml").is_symlink(), (folder / "real.txt").read_text()) == (True, SOUND)


def test_standard_input_is_mended_to_standard_output(write, cli):
    folder = write({})
    assert cli("check", "--fix", "--stdin-filename", "s.yaml", input=TYPO).stdout == SOUND
    assert list(folder.iterdir()) == []


def test_a_read_only_file_is_left_alone_and_the_others_are_mended(write, cli):
    write({"a.yaml": TYPO, "b.yaml": TYPO})
    Path("a.yaml").chmod(0o444)
    result = cli("check", "--fix")
    assert (Path("a.yaml").read_text(), Path("b.yaml").read_text()) == (TYPO, SOUND)
    assert (result.exit_code, "a.yaml:11:22: error[broken-link]" in result.stdout) == (2, True)
    assert "a.yaml could not be written: the file is read-only" in result.stderr


def fork(written, existing, sibling="stranded"):
    """The first option links to `written`, the second to `sibling`."""
    text = SOUND.replace("next_node: homecoming", f"next_node: {written}").replace("homecoming:", f"{existing}:")
    return text.replace("next_node: stranded", f"next_node: {sibling}")


@pytest.mark.parametrize(
    "files",
    [
        {"s.yaml": fork("mate_lies", "mate_dies")},
        {"s.yaml": fork("the_trial", "the_trail")},
        {"s.yaml": fork("bites_dog", "dog_bites")},
        {"s.yaml": fork("la_puerta", "la_puerto")},
        {"s.yaml": fork("열린_문으로", "열린_물으로")},
        {"s.yaml": fork("find_rosk", "find_rose").replace("The last ferry", "Rosk's ferry")},
        {"s.yaml": fork("homecomming", "homecoming", sibling="homecoming")},
        {"s.yaml": TYPO, "storylint.yaml": "draft: true"},
    ],
)
def test_a_link_that_may_be_meant_is_only_given_a_suggestion(write, cli, files):
    path = write(files) / "s.yaml"
    assert "did you mean" in cli("check", "--fix").stdout
    assert path.read_text() == files["s.yaml"]


@pytest.mark.parametrize(
    ("written", "meant"), [("Mate-Dies", "mate_dies"), ("mateDeis", "mateDies"), ("집 앞", "집_앞")]
)
def test_a_link_that_cannot_be_meant_is_mended(write, cli, written, meant):
    path = write({"s.yaml": fork(written, meant)}) / "s.yaml"
    assert (cli("check", "--fix").exit_code, path.read_text()) == (0, fork(meant, meant))


def test_a_key_that_is_another_word_is_only_given_a_suggestion(write, cli):
    text = SOUND.replace("text: Let it go", "test: luck")
    path = write({"s.yaml": text}) / "s.yaml"
    assert ("did you mean `text`" in cli("check", "--fix").stdout, path.read_text()) == (True, text)
