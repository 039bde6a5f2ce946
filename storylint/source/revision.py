"""Unpacks a git revision into a folder of our own.

A repository's configuration can name programs for git to run. So git is given a repository of our own, with a copy of
the real one's refs, and is shown only its objects. Nothing in the real one is written.
"""

import mimetypes
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from storylint.source.git import git_folder, git_program, plain_environment
from storylint.source.limits import MAX_FILE_BYTES
from storylint.translation.message import tr

_SHARED = ("refs", "packed-refs", "reftable", "logs", "shallow")
_OF_WORK_TREE = ("HEAD", "ORIG_HEAD", "FETCH_HEAD", "MERGE_HEAD")
_FORMATS = {"extensions.objectformat": ("sha1", "sha256"), "extensions.refstorage": ("files", "reftable")}
_MEDIA = ("image/", "audio/", "video/", "font/")


class RevisionError(Exception):
    pass


class _Blob(NamedTuple):
    id: bytes
    name: str
    size: int
    is_link: bool


def unpack(tree: Path, revision: str, scratch: Path) -> Path:
    """Gives the folder in `scratch` that stands for the work tree. Raises RevisionError."""
    target = scratch / "tree" / (tree.name or "root")
    (target / ".git").mkdir(parents=True)
    try:
        git = _Git(tree, scratch / "git", target / ".git" / "index")
        commit = git.commit(revision)
        git.run("read-tree", commit)  # So that a file which is both tracked and ignored still counts.
        git.write(list(git.blobs(commit)), target)
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        raise RevisionError(
            tr(
                "git could not read `{revision}`; if this is a partial clone, fetch the files of that revision first",
                revision=revision,
            )
        ) from error
    return target


class _Git:
    def __init__(self, tree: Path, own: Path, index: Path) -> None:
        if not (program := git_program()):
            raise RevisionError(tr("--since needs git, which is not installed"))
        self._program, self._own = program, own
        real = git_folder(tree)
        link = real / "commondir"
        common = real / os.fsdecode(link.read_bytes()).strip() if link.is_file() else real
        (own / "refs").mkdir(parents=True)
        for source in (*(common / name for name in _SHARED), *(real / name for name in _OF_WORK_TREE)):
            if source.is_dir():
                shutil.copytree(source, own / source.name, symlinks=True, dirs_exist_ok=True)
            elif source.is_file():
                shutil.copyfile(source, own / source.name)
        self._environment = plain_environment() | {
            "GIT_DIR": str(own),
            "GIT_OBJECT_DIRECTORY": str(common / "objects"),
            "GIT_INDEX_FILE": str(index),
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        self._adopt_formats(common / "config")

    def commit(self, revision: str) -> str:
        try:
            return self.run("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").decode().strip()
        except (subprocess.CalledProcessError, ValueError):
            if (self._own / "shallow").is_file():
                raise RevisionError(
                    tr(
                        "this is a shallow clone, which lacks `{revision}`; run `git fetch --unshallow`,"
                        " or give actions/checkout `fetch-depth: 0`",
                        revision=revision,
                    )
                ) from None
            raise RevisionError(
                tr(
                    "git knows no revision `{revision}` here; name a commit, a tag, or a branch such as `origin/main`",
                    revision=revision,
                )
            ) from None

    def blobs(self, commit: str) -> Iterator[_Blob]:
        for entry in filter(None, self.run("ls-tree", "-r", "-z", "-l", "--full-tree", commit).split(b"\0")):
            head, _, name = entry.partition(b"\t")
            mode, kind, id, size = head.split()
            parts = os.fsdecode(name).lower().replace("\\", "/").split("/")
            if kind == b"blob" and {"", "..", ".git"}.isdisjoint(parts) and not Path(parts[0]).drive:
                yield _Blob(id, os.fsdecode(name), int(size), mode == b"120000")

    def write(self, blobs: list[_Blob], target: Path) -> None:
        """A link is left out, and a picture or the like is left empty."""
        command = [self._program, "cat-file", "--batch"]
        pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(
            command, cwd=self._own, env=self._environment, stdin=pipe, stdout=pipe, stderr=nothing
        ) as git:
            assert git.stdin
            assert git.stdout
            for blob in (blob for blob in blobs if not blob.is_link):
                path = target / blob.name
                path.parent.mkdir(parents=True, exist_ok=True)
                is_read = blob.size <= MAX_FILE_BYTES and not (mimetypes.guess_type(path.name)[0] or "").startswith(
                    _MEDIA
                )
                path.write_bytes(_content(blob, git.stdin, git.stdout) if is_read else b"")

    def run(self, *arguments: str) -> bytes:
        command = [self._program, *arguments]
        return subprocess.run(
            command, cwd=self._own, env=self._environment, stdin=subprocess.DEVNULL, capture_output=True, check=True
        ).stdout

    def _adopt_formats(self, config: Path) -> None:
        """How objects and refs are stored is all that is taken from the real configuration."""
        if not config.is_file():
            return
        listed = self.run("config", "--no-includes", "--list", "--file", str(config)).decode(errors="replace")
        pairs = (line.partition("=")[::2] for line in listed.splitlines())
        formats = "".join(
            f"{key.partition('.')[2]} = {value}\n" for key, value in pairs if value in _FORMATS.get(key, ())
        )
        (self._own / "config").write_text(f"[core]\nrepositoryformatversion = 1\n[extensions]\n{formats}", "utf-8")


def _content(blob: _Blob, requests: IO[bytes], answers: IO[bytes]) -> bytes:
    requests.write(blob.id + b"\n")
    requests.flush()
    size = int(answers.readline().rpartition(b" ")[2])
    return answers.read(size + 1)[:size]
