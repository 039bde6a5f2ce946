import pytest
from lsprotocol import types

from tests.stories import SOUND, TYPO

pytestmark = pytest.mark.asyncio(loop_scope="session")
BROKEN = [("broken-link", "homecomming")]
RULE = """
    from storylint.plugin import Fault, ScenarioAnalysis, rule

    @rule("local-name")
    def name(story: ScenarioAnalysis):
        yield Fault("it has a name", story.scenario.span)
"""
UNCHECKED = [("not-checked", "name: The Last Ferry")]
OWN = [("local-name", "The Last Ferry")]


async def test_unsaved_settings_apply_and_their_faults_show_in_them(start):
    editor = await start({"s.yaml": TYPO, "storylint.yaml": "rules: {}"}, "storylint.yaml")
    assert await editor.settled("s.yaml") == BROKEN
    editor.replace("storylint.yaml", "{}", "{broken-link: off}")
    assert await editor.settled("s.yaml") == [("unreachable-ending", "homecoming")]
    editor.replace("storylint.yaml", "off}", "off, unreachable-en: off}")
    assert await editor.settled("storylint.yaml") == [("schema-violation", "unreachable-en")]
    assert editor.faults("s.yaml") == [("unreachable-ending", "homecoming")]
    editor.replace("storylint.yaml", "-en:", "-ending:")
    assert [await editor.settled(name) for name in ("storylint.yaml", "s.yaml")] == [[], []]


async def test_bad_settings_stop_only_their_own_stories(start):
    editor = await start({"one/s.yaml": TYPO, "one/storylint.yaml": "rules: [", "two/s.yaml": TYPO})
    editor.open("one/s.yaml")
    assert [rule for rule, _ in await editor.settled("one/storylint.yaml")] == ["syntax-error"]
    assert [editor.faults("one/s.yaml"), editor.faults("two/s.yaml")] == [UNCHECKED, BROKEN]
    editor.open("one/storylint.yaml", "rules: {}")
    assert [await editor.settled(name) for name in ("one/storylint.yaml", "one/s.yaml")] == [[], BROKEN]


async def test_the_baseline_applies_and_a_damaged_one_is_reported(start, write, cli):
    write({"s.yaml": TYPO})
    cli("check", "--write-baseline")
    editor = await start({"storylint.yaml": "baseline: storylint-baseline.json"}, "s.yaml")
    editor.replace("s.yaml", "next_node: stranded", "next_node: strandid")
    assert await editor.settled("s.yaml") == [("broken-link", "strandid")]
    editor.open("storylint-baseline.json", "{")
    assert [rule for rule, _ in await editor.settled("storylint-baseline.json")] == ["syntax-error"]
    assert editor.faults("s.yaml") == UNCHECKED
    editor.close("storylint-baseline.json")
    assert await editor.settled("s.yaml") == [("broken-link", "strandid")]


async def test_a_crash_is_told_once_and_again_if_it_comes_back(start):
    crashing = RULE.replace(
        'yield Fault("it has a name", story.scenario.span)', 'yield from story.scenario.nodes["quay"].narrative[20:]'
    )
    editor = await start({"s.yaml": SOUND, "rules/r.py": crashing}, "s.yaml", options={"rulesDirs": ["rules"]})
    for old, new, told in (
        ("Jump", "Leap", 1),
        ("Leap", "Hop", 1),
        (" is casting off", "", 1),
        ("ferry.", "ferry is casting off now.", 2),
    ):
        editor.replace("s.yaml", old, new)
        await editor.settle()
        assert len(editor.messages) == told
    assert editor.diagnostics("s.yaml")[0].message == "this story is not checked for `local-name`: the rule crashed"
    editor.messages.clear()


async def test_own_rules_load_only_when_the_editor_asks(start):
    editor = await start({"s.yaml": SOUND, "rules/r.py": RULE, "storylint.yaml": "rules: {local-name: warning}"})
    assert await editor.settled("s.yaml") == []
    for folders, expected in ((["rules"], OWN), ([], [])):
        settings = {"storylint": {"rulesDirs": folders}}
        editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings))
        assert await editor.settled("s.yaml") == expected


async def test_a_missing_folder_or_a_broken_rule_is_told_once_and_stops_nothing(start):
    files = {"s.yaml": SOUND, "rules/r.py": RULE, "rules/bad.py": "import nothing_of_the_kind"}
    editor = await start(files, "s.yaml", options={"rulesDirs": ["rules", "gone"]})
    await editor.settle()
    editor.replace("s.yaml", "Let it go", "Wave")
    assert await editor.settled("s.yaml") == OWN
    missing, broken = editor.messages
    assert missing == "storylint: there is no folder of rules at gone"
    assert broken.startswith("storylint: the plug-in `bad.py` could not be loaded")
    editor.messages.clear()
