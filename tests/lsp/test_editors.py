"""The set-ups that the manual gives."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lsp.stories import MANOR, ROOMS
from tests.stories import SOUND

FERRY = SOUND.replace(
    "- id: board\n          text: Jump aboard\n          next_node: homecoming",
    "- {id: board, text: 배에 탄다 🚢, next_node: homecoming}",
)


@pytest.mark.parametrize(
    ("name", "story", "typed_after", "marked"),
    [
        ("story.yaml", FERRY, "next_node: homecom", "homecomming"),
        ("story.ink", "Rain. 🚢 -> homecoming\n=== homecoming\nHome.\n-> END\n", "-> homecom", "homecomming"),
        ("story.twee", f"{MANOR}\n{ROOMS}".replace("Attic", "Homecoming"), "->Homecom", "Homecomming"),
    ],
    ids=["kleene", "ink", "twee"],
)
def test_neovim_goes_from_a_typo_to_its_finding(repository, write, tmp_path, name, story, typed_after, marked):
    if not (nvim := shutil.which("nvim")):
        pytest.skip("Neovim is not on PATH")
    if subprocess.run([nvim, "--clean", "--headless", "+if !has('nvim-0.11') | cquit | endif", "+quit"]).returncode:
        pytest.skip("the set-up needs Neovim 0.11 or newer")
    [set_up] = re.findall(r"```lua\n(.*?)```", (repository / "docs/editors.md").read_text("utf-8"), re.DOTALL)
    write({name: story, "storylint.yaml": "", "../init.lua": set_up})
    environment = {
        **os.environ,
        **{f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")},
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "STORY": name,
        "TYPED_AFTER": typed_after,
        "RESULT": str(tmp_path / "result.json"),
    }
    command = [nvim, "--headless", "-n", "-u", tmp_path / "init.lua", "-S", Path(__file__).with_name("neovim.lua")]
    subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, check=True, timeout=400)
    seen = json.loads((tmp_path / "result.json").read_text("utf-8"))
    assert seen == {"rule": "broken-link", "marked": marked, "lines": story.splitlines()}


def test_the_server_ends_when_its_editor_is_gone():
    ended = subprocess.run([sys.executable, "-m", "storylint", "lsp"], input=b"", capture_output=True, timeout=120)
    assert (ended.returncode, ended.stdout, ended.stderr) == (1, b"", b"")


def test_an_untrusted_workspace_can_set_nothing_in_vs_code(repository):
    manifest = json.loads((repository / "editors/vscode/package.json").read_text("utf-8"))
    restricted = manifest["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"]
    assert restricted == list(manifest["contributes"]["configuration"]["properties"])
