import os
import subprocess
import sys

from tests.stories import TYPO, serial
from tests.twine.stories import page, twee


def test_the_hook_through_real_pre_commit(snapshot, write, git, libraries, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(libraries))
    monkeypatch.setenv("VIRTUALENV_NO_SEED", "true")
    revision = git(snapshot, "rev-parse", "HEAD").stdout.strip()
    config = f"repos:\n- repo: {snapshot}\n  rev: {revision}\n  hooks: [{{id: storylint}}]\n"
    folder = write({".pre-commit-config.yaml": config})
    git(folder, "init")
    subprocess.run([sys.executable, "-m", "pre_commit", "install", "--install-hooks"], check=True, capture_output=True)

    def commit():
        git(folder, "add", "--all")
        result = git(folder, "commit", "-m", "Next", check=False)
        return result.returncode, result.stdout + result.stderr

    status, output = commit()
    assert (status, "No story here yet" in output) == (0, True), output

    write(serial(1, 2, 3))
    status, output = commit()
    assert (status, "chapter-gap" in output) == (0, False), output

    (folder / "chapter_2.md").unlink()
    status, output = commit()
    assert (status, "warning[chapter-gap]" in output) == (0, True), output

    write({"s.yaml": TYPO})
    status, output = commit()
    assert (status, "s.yaml:11:22: error[broken-link]" in output) == (1, True), output

    (folder / "s.yaml").unlink()
    write({"ink/main.ink": "INCLUDE inn.ink\nVAR gold = 2\n-> inn\n", "ink/inn.ink": "== inn\n* [Drink] -> inn\n"})
    status, output = commit()
    assert (status, "ink/inn.ink:2:1: error[runtime-error]" in output) == (1, True), output

    write({"ink/inn.ink": "== inn\n* [Drink]\n~ gold -= 3\n-> END\n", "storylint.yaml": "expect: [never: gold < 0]"})
    status, output = commit()
    assert (status, "storylint.yaml:1:17: error[expectation-failed]" in output) == (1, True), output

    (folder / "storylint.yaml").unlink()
    passages = {"Start": "<<if $fare is 1>>[[Abord]]<</if>>", "Aboard": "We sail."}
    write({"twee/ferry.twee": twee("SugarCube", passages), "Tide.html": page("Harlowe", {"Start": "[[Quay]]"})})
    status, output = commit()
    assert (status, "twee/ferry.twee:5:20: error[broken-link]" in output) == (1, True), output
    assert "there is no passage `Quay`" in output
