"""A package adds a format, and nothing in storylint names it."""

import json

import pytest

import storylint
from tests.lsp.conftest import serving
from tests.stories import SOUND, TYPO

WALK = {
    ".git/HEAD": "",
    "walk/start.sign": "use hills/ridge.sign\nuse chapter_1.txt\ngo ridge\n",
    "walk/hills/ridge.sign": "place ridge\ngo tarn\n",
    "walk/chapter_1.txt": "place inn\n",
    "other/lane.sign": "place lane\n",
}
LOST = [("walk/hills/ridge.sign", 2, "lost-walker")]


def faults(report):
    assert report.failures == []
    return [(each.path, each.line, each.rule) for each in report if each.severity != "note"]


def test_its_stories_are_found_beside_others_and_their_files_are_no_chapters(install, write, cli):
    install()
    write({**WALK, "s.yaml": SOUND})
    data = json.loads(cli("check", "--format", "json").stdout)
    assert data["stories"] == [
        {"kind": "scenario", "format": "signpost", "path": "other/lane.sign"},
        {"kind": "scenario", "format": "kleene", "path": "s.yaml"},
        {"kind": "scenario", "format": "signpost", "path": "walk/start.sign"},
    ]
    assert json.loads(cli("analyze", "other", "--format", "json").stdout)["stories"][0]["format"] == "signpost"


@pytest.mark.parametrize("path", ["walk", "walk/start.sign", "walk/hills", "walk/hills/ridge.sign"])
def test_any_path_in_a_story_means_the_whole_story(install, write, path):
    install()
    write({**WALK, "other/storylint.yaml": "nonsense: ["})
    report = storylint.check(path)
    assert (faults(report), report.stories) == (LOST, [("scenario", "walk/start.sign")])
    assert report.stories[0].format == "signpost"


def test_settings_leave_its_files_out(install, write):
    install()
    write({**WALK, "storylint.yaml": "exclude: [walk/]"})
    assert [story.path for story in storylint.check().stories] == ["other/lane.sign"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("go tarn ; storylint: ignore[lost-walker]\n", []),
        ("; storylint: ignore[lost-walker]\n; It is on the next map.\n\ngo tarn\n", []),
        ("go tarn\n; storylint: ignore-file[lost-walker]", []),
        ("go ridge ; storylint: ignore[lost-walker]\ngo tarn\n", ["unused-suppression", "lost-walker"]),
    ],
)
def test_a_comment_in_any_of_its_files_hides_a_finding(install, write, text, expected):
    install()
    write({**WALK, "walk/hills/ridge.sign": f"place ridge\n{text}"})
    assert [rule for _, _, rule in faults(storylint.check())] == expected


def test_a_baseline_hides_its_findings(install, write, cli):
    install()
    write(WALK)
    cli("check", "--write-baseline", "--baseline", "known.json")
    assert [cli("check", "walk/hills", *more).exit_code for more in ([], ["--baseline", "known.json"])] == [1, 0]


def test_a_rule_that_names_no_format_gets_only_kleene(install, write):
    install()
    write({"a.sign": "; storylint: ignore[dead-end]\n", "s.yaml": "# storylint: ignore[dead-end]\n" + SOUND})
    assert [each.path for each in storylint.check(select="says-nothing")] == ["s.yaml"]


def test_an_unreadable_story_is_no_all_clear(install, write):
    install()
    report = storylint.check(write({"a.sign": "use gone.sign\n"}))
    assert ([each.rule for each in report], [each.rule for each in report.unchecked]) == (["syntax-error"], ["*"])


def test_it_is_named_among_what_was_looked_for(install, write, cli):
    install()
    assert "`.sign` files, chapter files" in cli("check").stderr


@pytest.mark.parametrize(
    ("target", "told"),
    [
        ("signpost:FORMAT", "the format `signpost` crashed on cursed.sign: KeyError"),
        ("no_such_module", "the format `no_such_module` could not be loaded"),
        ("signpost:find", "must name a Format"),
        ("dataclasses:MISSING", "must name a Format"),
    ],
)
def test_a_broken_format_is_named_and_the_others_go_on(install, write, cli, target, told):
    install(target)
    write({"cursed.sign": "", "s.yaml": TYPO})
    result = cli("check")
    assert (result.exit_code, told in result.stderr, "broken-link" in result.stdout) == (2, True, True)


@pytest.mark.asyncio
async def test_an_editor_follows_it_across_files(install, write):
    install()
    folder, ridge = write(WALK), "walk/hills/ridge.sign"
    async with serving(None, folder.with_name("cache")) as editor:
        editor.folder = folder
        editor.open(ridge)
        assert await editor.settled(ridge) == [("lost-walker", "tarn")]
        editor.apply(ridge, (await editor.actions(ridge, "go |tarn"))["Ignore lost-walker here"])
        assert await editor.settled(ridge) == []
        editor.replace(ridge, "place ridge", "place fell")
        assert await editor.settled("walk/start.sign") == [("lost-walker", "ridge")]
        assert editor.messages == []


def test_its_files_are_shown(install, write, cli):
    install()
    write(WALK)
    assert (
        "scenario walk/start.sign\n  walk/start.sign\n  walk/hills/ridge.sign\n" in cli("check", "--show-files").stdout
    )
