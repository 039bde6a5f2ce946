"""Installed outside the checkout, storylint behaves as it does inside."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.stories import SOUND

PLUG_IN = {
    "house/pyproject.toml": """
        [project]
        name = "house-style"
        version = "1"
        [project.entry-points."storylint.rules"]
        house = "house_style"
    """,
    "house/house_style.py": '''
        from storylint.plugin import Fault, ScenarioAnalysis, rule

        @rule("untitled-node", "error")
        def untitled_node(story: ScenarioAnalysis):
            """A node has no title."""
            for node in story.scenario.nodes.values():
                if node.title is None:
                    yield Fault(f"`{node.id}` has no title", node.span)
    ''',
}


class Environment:
    def __init__(self, folder):
        self.scripts = folder / ("Scripts" if sys.platform == "win32" else "bin")

    def install(self, requirement):
        subprocess.run([self.scripts / "python", "-m", "pip", "install", requirement], check=True, capture_output=True)

    def storylint(self, *arguments):
        return subprocess.run([self.scripts / "storylint", *arguments], capture_output=True, encoding="utf-8")


def assert_same_output(environment, cli, command, story, form, *more):
    arguments = (command, story, "--format", form, "--no-cache", *more)
    installed = environment.storylint(*arguments)
    assert (installed.stderr, installed.stdout) == ("", cli(*arguments).stdout)


def needed_files(snapshot):
    """All but the translators' sources."""
    folders = {"storylint": "storylint", "rules": "storylint_rules", "schemas": "storylint_schemas"}
    return {
        f"{package}/{path.relative_to(snapshot / folder).as_posix()}"
        for folder, package in folders.items()
        for path in (snapshot / folder).rglob("*")
        if path.is_file() and path.suffix not in (".po", ".pot")
    }


def test_every_library_that_is_imported_is_declared(repository):
    text = "".join(
        path.read_text("utf-8") for name in ("storylint", "rules") for path in (repository / name).rglob("*.py")
    )
    imported = set(
        re.findall(r"(?m)^ *(?:from (?=[\w.]+ import )|import (?=[\w.]+(?: as \w+)?(?:  #.*)?$))(\w+)", text)
    )
    libraries = {name for name in imported - sys.stdlib_module_names if not name.startswith("storylint")}
    project = tomllib.loads((repository / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {canonicalize_name(Requirement(each).name) for each in project["dependencies"]}
    declared |= {"lsprotocol", "lxml"}  # They come with pygls and python-docx.
    homes = packages_distributions()
    assert "click" in libraries
    assert {name for name in libraries if declared.isdisjoint(map(canonicalize_name, homes[name]))} == set()


def test_installed_from_a_wheel_it_gives_the_same_findings(
    snapshot, repository, tmp_path, write, cli, make_environment
):
    """The wheel is built from the source archive, so a data file that any way of installing lacks is missed here."""
    write({})
    source = shutil.copytree(snapshot, tmp_path / "source", ignore=shutil.ignore_patterns(".git"))
    environment = Environment(make_environment(tmp_path / "environment"))
    subprocess.run([sys.executable, "-m", "build", "-n", "-o", tmp_path, source], check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert needed_files(snapshot) - set(archive.namelist()) == set()
    environment.install(wheel)
    assert_same_output(environment, cli, "check", repository / "scenarios/faulty", "json")
    assert_same_output(environment, cli, "analyze", repository / "scenarios/faulty/the-salt-road", "html")
    assert_same_output(environment, cli, "check", repository / "scenarios/faulty/the-salt-road", "text", "--lang", "ko")


def test_installed_from_git_it_gives_the_same_findings_and_takes_a_plug_in(
    snapshot, repository, tmp_path, write, cli, make_environment
):
    folder = write({"s.yaml": SOUND, **PLUG_IN})
    environment = Environment(make_environment(tmp_path / "environment"))
    environment.install(f"git+{snapshot.as_uri()}")
    assert_same_output(environment, cli, "check", repository / "scenarios/faulty/the-salt-road", "text", "--lang", "zh")
    environment.install(folder / "house")
    result = environment.storylint("check", "s.yaml")
    assert result.returncode == 1
    assert "s.yaml:4:3: error[untitled-node] `quay` has no title" in result.stdout
    assert "A node has no title." in environment.storylint("explain", "untitled-node").stdout
