import json

import pytest

from storylint import StorylintError
from tests.stories import SOUND, TYPO

CRASH = """
    @rule("clumsy")
    def clumsy(story: ScenarioAnalysis):
        yield Fault("half done", story.scenario.span)
        raise KeyError("oops")
"""
OPTIONS = """
    @rule("local-long")
    def long(story: ScenarioAnalysis, *, most_words: int = 3, banned: tuple[str, ...] = ()):
        yield Fault(f"{most_words} {banned}", story.scenario.span)
"""


def local(code):
    return "    from storylint.plugin import *\n" + code


def test_a_crash_is_named_and_the_other_rules_run(write, cli):
    write({"s.yaml": TYPO, "mine/clumsy.py": local(CRASH)})
    result = cli("check", "--rules-dir", "mine", "--format", "json", "--select", "clumsy,broken-link")
    data = json.loads(result.stdout)
    assert result.exit_code == 2
    assert "the rule `clumsy` crashed on s.yaml: KeyError: 'oops' (at clumsy.py:" in data["error"]
    assert [each["rule"] for each in data["findings"]] == ["broken-link"]
    assert data["unchecked"] == [{"path": "s.yaml", "rule": "clumsy", "reason": "the rule crashed"}]


@pytest.mark.parametrize(
    ("code", "told"),
    [("import no_such_module", "could not be loaded"), (local(CRASH.replace('"clumsy"', '"dead-end"')), "id is taken")],
)
def test_a_plug_in_that_does_not_load_is_named(write, cli, code, told):
    write({"s.yaml": TYPO, "mine/bad.py": code})
    result = cli("check", "--rules-dir", "mine")
    assert (result.exit_code, told in result.stderr, "broken-link" in result.stdout) == (2, True, True)


def test_options_come_from_the_settings(check_with):
    settings = "rules:\n  local-long: {severity: error, most-words: 7, banned: [very]}"
    [finding] = check_with(OPTIONS, {"s.yaml": SOUND, "storylint.yaml": settings})
    assert (finding.message, finding.severity) == ("7 ('very',)", "error")


@pytest.mark.parametrize(
    ("option", "told"),
    [
        ("most_words: many", "2:16: `most_words` must be a whole number"),
        ("banned: [1]", "`banned` must be a list, each entry text"),
        ("most_word: 2", "has no option `most_word` .did you mean `most_words`"),
    ],
)
def test_a_wrong_option_is_located(check_with, option, told):
    with pytest.raises(StorylintError, match=told):
        check_with(OPTIONS, {"s.yaml": SOUND, "storylint.yaml": f"rules:\n  local-long: {{{option}}}"})


def test_local_rules_load_only_when_asked_for(write, cli):
    code = "from pathlib import Path\nPath('ran').touch()\n"
    folder = write({"s.yaml": SOUND, "rules/mine.py": code, "storylint.yaml": "rules: {local-long: error}"})
    assert cli("check").exit_code == 0
    assert not (folder / "ran").exists()
    assert cli("check", "--rules-dir", "rules").exit_code == 0
    assert (folder / "ran").exists()
    assert not (folder / "rules/__pycache__").exists()


def test_a_plug_in_may_import_its_types_only_for_the_type_checker(write, cli):
    code = """\
        from __future__ import annotations
        from typing import TYPE_CHECKING
        from storylint.plugin import Fault, rule
        if TYPE_CHECKING:
            from collections.abc import Iterator
            from storylint.plugin import ScenarioAnalysis

        @rule("local-count")
        def count(story: ScenarioAnalysis, *, word: str = "nodes") -> Iterator[Fault]:
            yield Fault(f"{len(story.scenario.nodes)} {word}", story.scenario.start.span)
        """
    write({"s.yaml": SOUND, "mine/count.py": code, "storylint.yaml": "rules: {local-count: {word: place}}"})
    result = cli("check", "--rules-dir", "mine", "--select", "local-count")
    assert (result.exit_code, "warning[local-count] 1 place" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("parameters", "told"),
    [
        ("story: Scenario", "the first parameter of `local-odd` must be"),
        ("", "the first parameter of `local-odd` must be"),
        ("story, *, most: int", "the option `most` of `local-odd` needs a default"),
        ("story: 'Tale'", "name 'Tale' is not defined"),
    ],
)
def test_a_rule_that_could_never_run_is_named_when_it_is_loaded(write, cli, parameters, told):
    code = f"from storylint.plugin import *\n@rule('local-odd')\ndef odd({parameters}): return []"
    write({"s.yaml": TYPO, "mine/odd.py": code})
    result = cli("check", "--rules-dir", "mine")
    assert (result.exit_code, "broken-link" in result.stdout) == (2, True)
    assert "the plug-in `odd.py` could not be loaded" in result.stderr
    assert told in result.stderr
