"""Runs the action's steps as GitHub's runner would, on this machine."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.stories import SOUND, TYPO
from tests.twine.stories import page, twee


@pytest.fixture
def action(snapshot):
    return YAML(typ="safe").load(snapshot / "action.yml")


def test_the_steps_annotate_summarise_and_fail(action, snapshot, write, git, make_environment, tmp_path, monkeypatch):
    folder = write({"my tales/s.yaml": TYPO, "sound/s.yaml": SOUND})
    install, check = action["runs"]["steps"]
    summary = tmp_path / "summary.md"
    runner = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTIONS": "true",
        "GITHUB_ACTION_PATH": str(shutil.copytree(snapshot, tmp_path / "action")),
        "GITHUB_STEP_SUMMARY": str(summary),
    }

    def run(step, given):
        inputs = {name: given.get(name, each["default"]) for name, each in action["inputs"].items()}
        filled = {
            name: re.sub(r"\$\{\{ inputs\.([\w-]+) \}\}", lambda found: inputs[found[1]], value)
            for name, value in step.get("env", {}).items()
        }
        call = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        return subprocess.run(call, env={**runner, **filled}, capture_output=True, text=True)

    make_environment(tmp_path / "storylint")
    assert run(install, {}).returncode == 0

    result = run(check, {"paths": "my tales\nsound\n", "sarif-file": "out/found.sarif"})
    assert result.returncode == 1
    assert result.stdout.startswith("::error file=my tales/s.yaml,line=11,")
    assert "| error | broken-link | `my tales/s.yaml:11:22` |" in summary.read_text()
    assert json.loads((folder / "out/found.sarif").read_text())["runs"][0]["results"]

    assert run(check, {"fail-on": "never"}).returncode == 0
    assert run(check, {"paths": "$(touch made)", "select": '"; touch made; "'}).returncode == 2
    assert run(check, {"paths": "--fix"}).returncode == 2
    assert not (folder / "made").exists()

    cli = tmp_path / "storylint/bin/storylint"
    write({"storylint.yaml": "baseline: old.json"})
    subprocess.run([cli, "check", "--write-baseline"], check=True, capture_output=True)
    assert run(check, {}).returncode == 0

    fare = "VAR coins = 2\n* {coins >= 2} [Pay] -> aboard\n* [Walk] -> END\n== aboard\nWe sail. -> END\n"
    git(folder, "init")
    for text in (fare, fare.replace(">= 2", ">= 3")):
        write({"ink/fare.ink": text, "ink/storylint.yaml": "expect: [possible: at(aboard)]"})
        git(folder, "add", "--all")
        git(folder, "commit", "-m", "Next")
    result = run(check, {"since": "HEAD~1"})
    assert result.returncode == 1
    assert re.findall(r"^::(error|warning) file=([^,]+),.*?title=([\w-]+)::", result.stdout, re.M) == [
        ("error", "ink/storylint.yaml", "expectation-failed"),
        ("warning", "ink/fare.ink", "route-closed"),
    ], result.stdout

    passages = {"Start": "<<if $fare is 1>>[[Abord]]<</if>>", "Aboard": "We sail."}
    write(
        {"twine/a/ferry.twee": twee("SugarCube", passages), "twine/Tide.html": page("Harlowe", {"Start": "[[Quay]]"})}
    )
    result = run(check, {"paths": "twine"})
    errors = re.findall(r"^::error file=([^,]+),line=(\d+),.*?title=([\w-]+)::", result.stdout, re.M)
    assert sorted(errors) == [("twine/Tide.html", "2", "broken-link"), ("twine/a/ferry.twee", "5", "broken-link")]

    result = run(check, {"since": "nope"})
    assert (result.returncode, "::error" in result.stdout, "no revision `nope`" in result.stdout) == (2, True, True)
    git(tmp_path, "clone", "--depth=1", folder.as_uri(), "shallow")
    monkeypatch.chdir(tmp_path / "shallow")
    result = run(check, {"since": git(folder, "rev-parse", "HEAD~1").stdout.strip()})
    assert (result.returncode, "::error" in result.stdout, "fetch-depth: 0" in result.stdout) == (2, True, True)


@pytest.mark.parametrize("has_newer", [True, False])
def test_the_action_looks_past_an_old_python(action, write, has_newer):
    newer = {"cache/Python/3.12.1/x64/bin/python3": '#!/bin/sh\n[ "$2" = -c ] || { echo "newer $3"; exit 7; }\n'}
    folder = write({"bin/python3": "#!/bin/sh\nexit 1\n"} | (newer if has_newer else {}))
    for program in folder.rglob("python3"):
        program.chmod(0o755)
    runner = {"PATH": str(folder / "bin"), "RUNNER_TEMP": str(folder), "RUNNER_TOOL_CACHE": str(folder / "cache")}
    call = [shutil.which("bash"), "-eo", "pipefail", "-c", action["runs"]["steps"][0]["run"]]
    result = subprocess.run(call, env=runner, capture_output=True, text=True)
    assert ("newer venv" if has_newer else "needs Python 3.11 or newer") in result.stdout
    assert result.returncode == (7 if has_newer else 2)


def test_no_expression_is_part_of_a_script(action):
    assert [step["name"] for step in action["runs"]["steps"] if "${{" in step["run"]] == []


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_example_workflow_and_knows_the_inputs(repository, write, git):
    workflow = (repository / "docs/examples/workflow.yml").read_text()
    git(write({"action.yml": (repository / "action.yml").read_text(), ".github/workflows/w.yml": workflow}), "init")
    result = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")
    write({".github/workflows/w.yml": workflow.replace("fail-on:", "fail-at:")})
    assert "fail-at" in subprocess.run(["actionlint"], capture_output=True, text=True).stdout
