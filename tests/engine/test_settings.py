import pytest

import storylint
from tests.stories import SOUND, TYPO


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ("genr: romance", "1:1: there is no key `genr` here (did you mean `genre`?)"),
        ("chapters: many", "1:11: `chapters` must be the planned number of chapters (0 if unknown), not `many`"),
        ("language: fr", "1:11: `language` must be `en`, `ko` or `zh`, not `fr`"),
        ("rules:\n  dead-ends: off", "2:3: there is no rule `dead-ends` (did you mean `dead-end`?)"),
        ("rules:\n  dead-end: warn", "2:13: `dead-end` must be `off`, `note`, `warning` or `error`"),
        ("ignore:\n  old/: [nonsense]", "2:10: there is no rule `nonsense`"),
        ("acts:\n  - chapters: [9, 2]", "2:15: `chapters` runs backwards, from 9 to 2"),
        ("acts:\n  - chapters: [1, 5]\n  - chapters: [5, 9]", "3:15: chapter 5 is in two acts"),
        ("genre: a\ngenre: b", "2:1: `genre` is defined twice"),
        ("- genre", "1:1: this file must be a block of keys and values"),
        ("genre: [", "1:"),
    ],
)
def test_bad_settings_are_located(write, cli, settings, told):
    write({"s.yaml": SOUND, "storylint.yaml": settings})
    result = cli("check")
    assert result.exit_code == 2
    assert f"storylint.yaml:{told}" in result.stderr


@pytest.mark.parametrize(("level", "severities"), [("off", []), ("false", []), ("note", ["note"]), ("on", ["error"])])
def test_a_rule_is_set_by_one_word(lint, level, severities):
    findings = lint({"s.yaml": TYPO, "storylint.yaml": f"rules: {{broken-link: {level}, unreachable-ending: off}}"})
    assert [each.severity for each in findings if each.rule == "broken-link"] == severities


def test_the_nearest_settings_hold(write):
    write({"a/s.yaml": TYPO, "b/s.yaml": TYPO, "storylint.yaml": "rules: {broken-link: note}", "b/storylint.yaml": ""})
    report = storylint.check(select=["broken-link"])
    assert [(each.path, each.severity) for each in report] == [("a/s.yaml", "note"), ("b/s.yaml", "error")]


def test_select_outranks_the_settings(lint):
    assert len(lint({"s.yaml": TYPO, "storylint.yaml": "rules: {broken-link: off}"}, "broken-link")) == 1


def test_what_the_host_does_is_read(analyse):
    host = analyse(
        {"s.yaml": SOUND, "storylint.yaml": "external: {entries: shop, variables: [a, b]}"}
    ).settings.external
    assert [[name.text for name in names] for names in (host.entries, host.variables)] == [["shop"], ["a", "b"]]
    assert (host.is_declared, analyse({"storylint.yaml": ""}).settings.external.is_declared) == (True, False)


def test_a_run_says_that_external_does_nothing_for_kleene(write, cli):
    write({"s.yaml": SOUND, "storylint.yaml": "external: {variables: [gold]}"})
    assert "storylint.yaml: not checked: `external` here does nothing for a Kleene scenario" in cli("check").stdout
    report = cli("analyze")
    assert report.exit_code == 0 and "storylint.yaml: not checked: `external` here does nothing" in report.stdout
    write({"t.ink": "VAR gold = 0\n{gold} coins.\n-> END\n"})
    assert storylint.check().unchecked == []
