"""Asks git which files it ignores.

A repository's configuration can name programs for git to run. So git is given an empty repository of our own, and
is shown only the real one's work tree, index and list of excluded files.
"""

import os
import shutil
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from storylint.source.files import Files

_ASKERS: WeakKeyDictionary[Files, Callable[[Path], frozenset[str]]] = WeakKeyDictionary()
"""A run, which has one `Files`, asks about each folder once."""


def ignored_under(folder: Path, files: Files) -> frozenset[str]:
    """Composed (NFC) paths; a folder stands for all that is in it. Empty where git is missing or gives no answer."""
    return _ASKERS.setdefault(files, cache(_ask))(folder)


def _ask(folder: Path) -> frozenset[str]:
    import subprocess
    import tempfile

    real = folder.resolve()
    tree = repository_root(real) or real
    if not (git := git_program()):
        return frozenset()
    try:
        with tempfile.TemporaryDirectory() as empty:
            for name in ("objects", "refs"):
                Path(empty, name).mkdir()
            Path(empty, "HEAD").write_bytes(b"ref: refs/heads/main\n")
            environment = plain_environment() | {"GIT_DIR": empty, "GIT_WORK_TREE": str(tree)}
            command = [git, "-c", "core.fsmonitor=", "ls-files", "-z", "--others", "--ignored", "--directory"]
            command += ["--exclude-standard"]
            if (index := git_folder(tree) / "index").is_file():
                environment["GIT_INDEX_FILE"] = str(index)
            if (excluded := git_folder(tree) / "info" / "exclude").is_file():
                command += [f"--exclude-from={excluded}"]
            answer = subprocess.run(command, cwd=real, env=environment, input=b"", capture_output=True, timeout=20)
    except (OSError, ValueError, subprocess.SubprocessError):
        return frozenset()
    names = os.fsdecode(answer.stdout).split("\0")
    return frozenset(unicodedata.normalize("NFC", str(folder / name)) for name in names if name)


def git_program() -> str | None:
    """None also for one that was found in the working folder, where Windows looks first."""
    program = shutil.which("git")
    return program if program and Path(program).is_absolute() else None


def plain_environment() -> dict[str, str]:
    """Without what would point git at a repository, as a hook's environment does."""
    return {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}


def repository_root(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if os.path.lexists(above / ".git")), None)


def git_folder(tree: Path) -> Path:
    """In a submodule or a second work tree, `.git` is a file that names it."""
    link = tree / ".git"
    return tree / os.fsdecode(link.read_bytes()).removeprefix("gitdir:").strip() if link.is_file() else link
