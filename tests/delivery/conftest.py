import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def install_no_libraries(monkeypatch):
    """They are borrowed from this environment, as are pip and setuptools. `.ci/run` installs the real ones."""
    monkeypatch.setenv("PIP_NO_DEPS", "true")
    monkeypatch.setenv("PIP_IGNORE_INSTALLED", "true")
    monkeypatch.setenv("PIP_NO_BUILD_ISOLATION", "false")  # pip reads this one backwards.
    monkeypatch.setenv("PIP_COMPILE", "false")
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "true")


@pytest.fixture(scope="session")
def libraries():
    return [path for path in sys.path if path.endswith("site-packages")]


@pytest.fixture(scope="session")
def make_environment(libraries):
    """Makes a virtual environment that borrows the libraries of this one."""

    def make(folder):
        venv.create(folder, symlinks=os.name == "posix")
        packages = Path(sysconfig.get_path("purelib", "venv", vars={"base": folder}))
        (packages / "borrowed.pth").write_text("\n".join(libraries))
        return folder

    return make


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
