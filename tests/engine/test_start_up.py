"""What a run imports is most of what a short one costs."""

import subprocess
import sys

import pytest

import storylint
from storylint import plugin
from storylint.engine.registry import load_registry
from storylint.manuscript.layout import places
from storylint.source.files import Files
from tests.novelists.documents import prose

LOADED = """
import contextlib, sys, storylint
with contextlib.suppress(storylint.StorylintError):
    assert not storylint.check().failures
print(*sys.modules)
"""
SCENARIO = "start_node: a\nnodes:\n  a: {narrative: Rain.}\n"

COMMAND = """
import atexit, sys
from storylint.cli import main
atexit.register(lambda: print(*sys.modules))
main()
"""


def loaded_by_the_command():
    command = sys.executable, "-c", COMMAND, "check", "--no-cache"
    return set(subprocess.run(command, capture_output=True, text=True).stdout.splitlines()[-1].split())


def test_with_no_story_the_command_loads_no_finding_reader_or_output(write):
    write({"main.py": "pass"})
    ours = {name.removeprefix("storylint.") for name in loaded_by_the_command()}
    needless = "model.fault model.finding model.manuscript model.story settings.reading cli.own_output output.text"
    assert "engine.discovery" in ours
    assert ours.isdisjoint(needless.split())


@pytest.mark.parametrize(
    ("files", "needless"),
    [
        (
            {"main.py": "pass"},
            ("storylint_rules.", "storylint.analysis", "storylint.manuscript.layout.survey", "ruamel"),
        ),
        ({"story.yaml": SCENARIO}, ("storylint_rules.pacing.", "storylint_rules.ink.", "storylint.manuscript.beats")),
        (
            {"chapter_1.md": "Rain fell."},
            ("storylint_rules.kleene.", "storylint_rules.branching.", "storylint.program"),
        ),
    ],
)
def test_a_run_loads_only_what_its_stories_need(write, files, needless):
    write(files)
    modules = subprocess.run([sys.executable, "-c", LOADED], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in modules if name.startswith(needless)] == []


def test_a_sound_scenario_needs_no_spelling_library(write, repository):
    write({"story.yaml": (repository / "scenarios/sound/lost_property.yaml").read_bytes()})
    modules = loaded_by_the_command()
    assert "jsonschema" in modules
    assert "rapidfuzz" not in modules


def test_a_folder_of_rules_holds_none_for_other_stories_than_it_declares():
    formats = {"manuscript": (), "scenario": ("*",)}
    for rule in load_registry().rules.values():
        if stories := getattr(sys.modules[rule.check.__module__.rpartition(".")[0]], "STORIES", None):
            assert rule.formats == formats.get(stories, (stories,)), rule.id


def test_no_two_built_in_rules_share_an_id(repository):
    files = [path for path in (repository / "rules").rglob("*.py") if path.name != "__init__.py"]
    assert len(load_registry().rules) == sum(path.read_text(encoding="utf-8").count("\n@rule(") for path in files)


def test_folders_with_no_file_of_interest_are_not_weighed(write, monkeypatch):
    weighed = []
    inner_place = places.inner_place
    monkeypatch.setattr(places, "inner_place", lambda *given: weighed.append(given[-1]) or inner_place(*given))
    folder = write({"src/a/b/main.py": "", "src/a/c/book/chapter_1.md": "Rain fell.", "src/a/d/e/s.yaml": SCENARIO})
    assert [story.path for story in storylint.check().stories] == ["src/a/c/book", "src/a/d/e/s.yaml"]
    assert {each.name for each in weighed if folder in each.parents} == {"src", "a", "c", "book"}


def test_every_name_of_the_plug_in_api_can_be_imported():
    assert all(hasattr(plugin, name) for name in plugin.__all__)
    assert all(hasattr(storylint, name) for name in storylint.__all__)
    assert not hasattr(plugin, "Nothing")
    assert not hasattr(storylint, "Nothing")


def test_a_heap_of_tiny_texts_is_not_opened_and_hides_no_story(write, monkeypatch):
    stubs = {f"plan/chapter_{number}.md": "To do." for number in (1, 2, 4)}
    labels = {f"labels/{number}.txt": "0 0.5 0.5" for number in range(400)}
    write({".git/HEAD": "", **labels, **stubs, "labels/tale.md": "\n\n".join(prose(1, 40)), "s.yaml": SCENARIO})
    load, opened = Files._load, []
    monkeypatch.setattr(Files, "_load", lambda files, path: opened.append(path.suffix) or load(files, path))
    report = storylint.check()
    assert ".txt" not in opened
    assert "chapter-gap" in {finding.rule for finding in report}
    assert "labels/tale.md" in {each.path for each in (*report.stories, *report.unchecked)}
