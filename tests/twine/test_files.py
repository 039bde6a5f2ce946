"""Finding stories, and pointing into their files."""

import json

import pytest

import storylint
from tests.twine.stories import page, story_data, twee

BROKEN = {"Start": "[[Deck]] [[Hold]]", "Deck": "Wind."}


def stories(folder, *paths):
    report = storylint.check(*(paths or [folder]))
    assert report.failures == []
    return [story.path for story in report.stories], report


def test_a_project_spreads_over_neighbouring_folders(write):
    folder = write(
        {
            ".git/HEAD": "",
            "src/setup/data.twee": twee("SugarCube", {}, start="Quay"),
            "src/tools/widgets.tw": ':: Tools [widget]\n<<widget "to">><<link "on" _args[0]>><</link>><</widget>>',
            "src/story/quay.twee": ':: Quay\n<<to "Deck">>',
            "src/story/aboard/deck.twee": ":: Deck\nWind.",
        }
    )
    for path in (folder, folder / "src/story/aboard/deck.twee"):
        paths, report = stories(path)
        assert (paths, report.findings) == (["src/setup/data.twee"], [])


def test_two_stories_are_never_merged(write):
    folder = write(
        {
            "a.twee": twee("Harlowe", {"Start": "[[Deck]]"}),
            "b.twee": twee("Harlowe", {"Start": "[[Deck]]", "Deck": "Wind."}),
            "more/c.twee": ":: Start\n[[Hold]]\n\n:: Hold\nDark.",
        }
    )
    paths, report = stories(folder)
    assert paths == ["a.twee", "b.twee", "more/c.twee"]
    assert [(each.path, each.rule) for each in report if each.severity != "note"] == [("a.twee", "broken-link")]


def test_a_copy_is_left_out_and_said(write):
    rooms = ":: Deck\n[[Hold]]\n\n:: Hold\nDark."
    folder = write(
        {"story.twee": twee("Harlowe", {"Start": "[[Deck]]"}), "rooms.twee": rooms, "more/rooms.twee": rooms}
    )
    _, report = stories(folder)
    assert report.findings == []
    assert [(each.path, "repeats" in each.reason) for each in report.unchecked] == [("more/rooms.twee", True)]


def test_source_is_preferred_to_its_build(write):
    source = ":: StoryTitle\nTide\n\n" + twee("Harlowe", BROKEN)
    folder = write({"src/story.twee": source, "dist/index.html": page("Harlowe", BROKEN)})
    assert stories(folder)[0] == ["src/story.twee"]
    assert stories(folder / "dist")[0] == ["dist/index.html"]


def test_an_archive_holds_several_stories_and_a_web_page_none(write):
    archive = story_data("Harlowe", BROKEN) + "\n" + story_data("SugarCube", {"Start": "[[Hold]]", "Hold": "Dark."})
    about = "<p>Twine writes &lt;tw-storydata name=&gt;</p><script>const tag = '<tw-storydata name=a>'</script>"
    paths, report = stories(write({"archive.html": archive, "about.html": about}))
    assert paths == ["archive.html#1", "archive.html#2"]
    assert [each.rule for each in report] == ["broken-link"]


def test_a_finding_in_a_page_is_placed_through_the_escaping(write, cli):
    text = page("Harlowe", {"Start": "[[Deck]]", "Deck": 'She says "<b>go</b>" & you [[go->Tom\'s]] on.', "Z": ""})
    write({"story.html": text})
    [finding, _] = json.loads(cli("check", "--format", "json").stdout)["findings"]
    line = text.splitlines()[finding["line"] - 1]
    assert (line[finding["column"] - 1 : finding["end_column"] - 1], finding["passage"]) == ("Tom&#x27;s", "Deck")
    assert cli("check").stdout.splitlines()[:4:2] == [
        f"story.html:2:{finding['column']}: error[broken-link] there is no passage `Tom's` (in `Deck`)",
        '2 | She says "<b>go</b>" & you [[go->Tom\'s]] on.',
    ]


def test_names_in_a_page_keep_their_spaces_and_the_start_is_a_pid(lint):
    assert lint({"a.html": page("Harlowe", {"Deck ": "Wind.", "Quay": "[[on->Deck ]]"}, start="Quay")}) == []


def test_escapes_in_twee(lint):
    text = ':: Start\n<<link "on" "A [b] ">><</link>>\n\\:: Not a header\n\n:: A \\[b\\]\\  [x y] {"size":"1,1"}\nWind.'
    private = "\n\n:: Notes [Twine.private]\n[[Nowhere]]"
    assert lint({"story.twee": twee("SugarCube", {}) + text + private}) == []


@pytest.mark.parametrize("saved", [lambda text: text.replace("\n", "\r\n"), lambda text: "\ufeff" + text])
@pytest.mark.parametrize(("name", "build"), [("story.twee", twee), ("STORY.HTML", page)])
def test_as_windows_saves_it(lint, saved, name, build):
    passages = {"Start": "(if: $n is 1)\\\n[[[Deck]]]\n[[Hold]]", "Deck": "Wind."}
    findings = lint({name: saved(build("Harlowe", passages)).encode()}, "broken-link", "syntax-error")
    assert [each.span.text for each in findings] == ["Hold"]


def test_fix_mends_twee_and_never_a_page(write, cli):
    passages = {"Start": "[[on->deck]] [below|Hold]", "Deck": "Wind.", "Hold": "Dark."}
    published = page("SugarCube", passages, name="Another")
    folder = write({"story.twee": twee("SugarCube", passages), "page.html": published})
    cli("check", "--fix")
    assert "[[on->Deck]] [[below|Hold]]" in (folder / "story.twee").read_text()
    assert (folder / "page.html").read_text() == published


@pytest.mark.parametrize(("name", "build"), [("story.twee", twee), ("story.html", page)])
def test_a_comment_hides_only_what_is_in_its_own_passage(lint, name, build):
    passages = {
        "Start": "<!-- storylint: ignore[broken-link] -->\n[[Hold]] [[Deck]]",
        "Deck": "[[Mast]]",
        "Notes": "<!-- storylint: ignore[unreachable-node] -->\nFor later.",
    }
    assert [(each.rule, each.passage) for each in lint({name: build("Harlowe", passages)})] == [("broken-link", "Deck")]


def test_a_baseline_survives_a_new_export(write, cli):
    folder = write({"story.html": page("Harlowe", BROKEN)})
    assert cli("check").exit_code == 1
    cli("check", "--write-baseline")
    (folder / "story.html").write_text(page("Harlowe", {"Top [header]": "A line\nand another", **BROKEN}))
    assert cli("check", "--baseline", "storylint-baseline.json").exit_code == 0


def test_a_missing_start(lint):
    [finding] = lint({"story.twee": twee("Harlowe", {"Quay": "Wind."}, start="Quai")})
    assert (finding.rule, finding.span.text, finding.help) == ("broken-link", "Quai", "did you mean `Quay`?")
    assert [each.rule for each in lint({"story.twee": twee("Harlowe", {"Quay": "Wind."})})] == ["missing-start"]


def test_a_part_of_a_story_gets_no_error(write):
    _, report = stories(write({"tools.twee": ":: Shop\n<<if $gold>>[[Street]] [[Cellar]]<</if>>"}))
    assert report.findings == []
    assert "not known where the story starts" in report.unchecked[0].reason


@pytest.mark.parametrize(
    ("name", "text", "rule"),
    [
        ("a.html", page("Harlowe", BROKEN)[:-60], "syntax-error"),
        ("a.twee", ':: StoryData\n{"format": "Harlowe",}\n:: Start\nWind.', "syntax-error"),
        ("a.twee", twee("Harlowe", {"Start [x": "Wind."}), "syntax-error"),
        ("a.twee", twee("Harlowe", {"Start": "(if: true)[" * 5000}), "input-too-large"),
        ("a.twee", twee("SugarCube", {"Start": "<<if 1>>" * 500 + "<</if>>" * 500}), "input-too-large"),
        ("a.twee", twee("Harlowe", {f"p{n}": "" for n in range(20_001)}), "input-too-large"),
    ],
    ids=["cut off", "trailing comma", "open tags", "deep hooks", "deep macros", "many passages"],
)
def test_a_broken_file_gets_one_located_finding(lint, name, text, rule):
    [finding] = [each for each in lint({name: text}) if each.severity == "error"]
    assert finding.rule == rule
    assert finding.span.start > 0


def test_a_folder_of_settings_speaks_for_the_one_above_it(write):
    files = {
        "src/meta/data.twee": twee("SugarCube", {}),
        "src/rooms/start.twee": ":: Start\n<<goto $next>>",
        "src/events/storm.twee": ":: Storm\nRain.",
    }
    assert stories(write(files))[0] == ["src/meta/data.twee"]


def test_twee_that_was_built_from_a_project_is_left_out(write):
    rooms = {"Start": "[[Deck]]", "Deck": "[[Hold]]", "Hold": "Dark."}
    files = {
        "dist/all.twee": twee("Harlowe", rooms, ifid="A1"),
        "src/data.twee": twee("Harlowe", {}, ifid="A1"),
        "src/rooms.twee": "".join(f":: {name}\n{text}\n" for name, text in rooms.items()),
    }
    assert stories(write(files))[0] == ["src/data.twee"]


def test_a_passage_in_a_file_that_was_left_out_is_not_surely_missing(lint):
    rival = ":: StoryTitle\nDraft\n:: Start\n[[Hold]]\n:: Hold\nDark."
    findings = lint({"a/story.twee": twee("Harlowe", BROKEN), "b/draft.twee": rival}, "broken-link")
    assert [each.severity for each in findings] == ["warning"]


def test_an_overridden_file_of_a_library_is_no_second_story(write):
    fight = ":: Victory\nCheers. [[Deck]]\n:: Defeat\nJeers.\n"
    files = {
        "game/story.twee": twee("SugarCube", {"Start": "[[Battle]]", "Deck": "Wind."}),
        "game/fight.twee": fight.replace("Cheers", "Bells"),
        "engine/battle.twee": ":: Battle\n[[Victory]] [[Defeat]]\n",
        "engine/fight.twee": fight,
    }
    assert stories(write(files))[0] == ["game/story.twee"]
