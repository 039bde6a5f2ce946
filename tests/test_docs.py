"""The manual says what the product does."""

import re

import pytest

import storylint
from storylint.cli import cli as command_line
from tests.stories import SOUND
from tools import field_reference
from tools.rule_reference import PAGE, reference


def pages(repository):
    return [repository / "README.md", *sorted((repository / "docs").glob("*.md"))]


def test_the_rule_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run `python tools/rule_reference.py`"


def test_the_fields_of_conditions_and_consequences_are_current():
    page = field_reference.PAGE.read_text(encoding="utf-8")
    assert page == field_reference.reference(), "run `python tools/field_reference.py`"
    assert "| `trait_minimum` | `trait`, `minimum` (number) | |" in page


def links(page):
    """Each file that it links to, with the anchor if there is one."""
    found = re.findall(r"\]\(([\w./-]*)(?:#([^)]+))?\)", page.read_text("utf-8"))
    return {((page.parent / path if path else page).resolve(), anchor) for path, anchor in found}


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_to_files_and_headings(repository):
    sources = [*pages(repository), *repository.glob("README.*.md"), repository / "benchmarks/README.md"]
    assert [
        (page.name, path.name, anchor)
        for page in sources
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ] == []


def test_the_readme_lists_every_page(repository):
    readme, *others = pages(repository)
    assert {page.resolve() for page in others} <= {path for path, _ in links(readme)}


@pytest.mark.parametrize(
    ("page", "command"),
    [
        ("README.md", "check scenarios/faulty/heist.yaml"),
        ("docs/first-steps.md", "check scenarios/faulty/the-salt-road"),
        ("docs/serials.md", "analyze scenarios/sound/eleven-minutes --only brief --through 3"),
    ],
)
def test_the_output_shown_is_printed(repository, cli, monkeypatch, page, command):
    monkeypatch.chdir(repository)
    shown = re.search(r"```text\n(.*?)```", (repository / page).read_text("utf-8"), re.DOTALL)[1]
    assert set(shown.splitlines()) <= set(cli(*command.split()).stdout.splitlines())


def test_the_manual_stays_short(repository):
    sources = [*pages(repository), *repository.glob("README.*.md")]
    assert sum(len(page.read_text("utf-8").split()) for page in sources) <= 20_900


def test_every_flag_is_documented(repository):
    manual = "".join(page.read_text("utf-8") for page in pages(repository))
    commands = [command_line.get_command(None, name) for name in command_line.list_commands(None)]
    flags = [option.opts for command in commands for option in command.params if option.opts[0].startswith("-")]
    assert [names for names in flags if not any(name in manual for name in names)] == []


def test_ci_calls_the_readmes_test_command(repository):
    [command] = [line for line in (repository / "README.md").read_text("utf-8").splitlines() if "bin/pytest" in line]
    assert command in (repository / ".ci/run").read_text()


def test_the_example_rule_and_settings_work(repository, write, cli):
    def example(page, language):
        return re.search(rf"```{language}\n(.*?)```", (repository / "docs" / page).read_text("utf-8"), re.DOTALL)[1]

    story = SOUND.replace("Let it go", "Let it go " * 5)
    write(
        {
            "s.yaml": story,
            "mine/r.py": example("writing-rules.md", "python"),
            "storylint.yaml": example("settings.md", "yaml"),
        }
    )
    assert "warning[local-long-option] `stay` has more than 12 words" in cli("check", "--rules-dir", "mine").stdout


def test_sound_examples_are_sound_and_faulty_ones_are_not(repository):
    sound, faulty = (storylint.check(repository / "scenarios" / name) for name in ("sound", "faulty"))
    assert [(each.path, each.rule) for each in sound if each.severity != "note"] == []
    for report in (sound, faulty):
        assert {story.kind for story in report.stories} == {"scenario", "manuscript"}
        assert (report.failures, report.unchecked) == ([], [])
    for story in faulty.stories:
        assert any(each.path.startswith(story.path) and each.severity == "error" for each in faulty)
