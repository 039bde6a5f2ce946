import functools
import gc
import itertools
import json
import os
import subprocess
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

import storylint
from storylint.cli import cli as command_line
from storylint.engine import cache
from storylint.engine.run import Request, Run

REPOSITORY = Path(__file__).parent.parent
_serial_numbers = itertools.count()


def pytest_configure():
    """Messages follow the locale, also in the processes that fixtures start."""
    os.environ["LANGUAGE"] = "en"


def pytest_collection_finish():
    """Paces the collector as the command does, and spares it the test modules."""
    gc.freeze()
    gc.set_threshold(200_000, 50, 100)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Finding a story looks at the folders above it, so these are kept small, and the nearest hold no other test's."""
    folder = tmp_path_factory.getbasetemp().joinpath("tests", *f"{next(_serial_numbers):04}", "own", "test")
    folder.mkdir(parents=True)
    return folder


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("STORYLINT_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))
    # Many tests start storylint as a process, and each would compile it again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    for name in ("NO_COLOR", "FORCE_COLOR", "GITHUB_ACTIONS", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session", autouse=True)
def code_stamped_once():
    """Each run in this process would look at all our files again. Those of plug-ins are still looked at."""
    stamp = cache._stamp
    ours = functools.cache(stamp)
    folders = (f"{REPOSITORY}/storylint/", f"{REPOSITORY}/rules/")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "_stamp", lambda path: (ours if path.startswith(folders) else stamp)(path))
        yield


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def corpus():
    folder = REPOSITORY.parent / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the corpus of real stories is not beside this checkout")
    return folder


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into a fresh working folder. Text is dedented and loses a first blank line; bytes go as they are."""
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)

    def write(files):
        for name, content in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(
                content if isinstance(content, bytes) else textwrap.dedent(content).removeprefix("\n").encode()
            )
        return folder

    return write


@pytest.fixture
def lint(write):
    """The findings of the given rules, or of all."""

    def lint(files, *rules):
        report = storylint.check(write(files), select=rules)
        assert report.failures == []
        return report.findings

    return lint


@pytest.fixture
def analyse(write):
    def analyse(files, **request):
        run = Run(Request((write(files),), **request))
        stories = [story for _, story in run.stories()]
        assert run.report.failures == []
        [story] = stories
        return story

    return analyse


@pytest.fixture
def few_random_games(monkeypatch):
    """The report's thousand would be most of the time, and they run the same code."""
    for name, limit in (("_GAMES", 30), ("_LONGEST_GAME", 200), ("_BLOCKS_IN_ALL", 5_000)):
        monkeypatch.setattr(f"storylint.branching.inquiry.sampling.{name}", limit)


@pytest.fixture
def cli():
    return lambda *arguments, **options: CliRunner().invoke(command_line, [str(each) for each in arguments], **options)


@pytest.fixture
def commit(write):
    """Writes the files, and commits the working folder."""

    def commit(files):
        write(files)
        for command in (
            "init -q",
            "add -A",
            "-c user.name=A -c user.email=a@example.org commit -q --allow-empty -m Draft",
        ):
            subprocess.run(["git", *command.split()], check=True)

    return commit


@pytest.fixture
def since(write, commit, cli):
    """What `check --since` finds, as JSON, once the first files are committed and the second written over them."""

    def since(before, after, *arguments):
        commit(before)
        write(after)
        report = json.loads(cli("check", "--since", "HEAD", "--format", "json", *arguments).stdout)
        assert "error" not in report
        return report["findings"]

    return since
