import shutil
import subprocess

import pytest


@pytest.fixture(autouse=True)
def compile_only_what_is_used(monkeypatch):
    """pip would compile every module of every library."""
    monkeypatch.setenv("PIP_COMPILE", "false")


@pytest.fixture(scope="session")
def git():
    def git(folder, *arguments, check=True):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        return subprocess.run(["git", *identity, *arguments], cwd=folder, check=check, capture_output=True, text=True)

    return git


@pytest.fixture(scope="session")
def snapshot(repository, tmp_path_factory, git):
    """A git repository of the working tree as it is now, committed or not."""
    folder = tmp_path_factory.mktemp("snapshot")
    for name in ("storylint", "rules", "schemas"):
        shutil.copytree(repository / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.py", "README.md", ".pre-commit-hooks.yaml", "action.yml"):
        shutil.copy(repository / name, folder)
    for arguments in (("init",), ("add", "."), ("commit", "-m", "Snapshot")):
        git(folder, *arguments)
    return folder
