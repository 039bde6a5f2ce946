import json

import pytest

import storylint

STORY = """
    name: Two faults
    start_node: gate
    nodes:
      gate:
        narrative: A gate.
        choice:
          options:
            - {id: through, text: Go through, next_node: nowhere}
            - {id: wait, text: Wait, next_node: ditch}
      ditch: {narrative: A ditch.}
      # storylint: ignore[no-such-rule]
"""
WATCHED = {"broken-link", "dead-end", "invalid-suppression"}


def found(write, settings="", **options):
    report = storylint.check(write({"s.yaml": STORY, "storylint.yaml": settings}), **options)
    return {each.rule: each.severity for each in report if each.rule in WATCHED}


@pytest.mark.parametrize(
    ("settings", "options", "expected"),
    [
        ("", {"select": "reading"}, {"invalid-suppression"}),
        ("", {"ignore": "reading"}, {"broken-link", "dead-end"}),
        ("", {"select": "reading", "ignore": "invalid-suppression"}, set()),
        ("", {"select": "invalid-suppression", "ignore": "reading"}, {"invalid-suppression"}),
        ("rules: {reading: off}", {}, {"broken-link", "dead-end"}),
        ("rules: {invalid-suppression: on, reading: off}", {}, WATCHED),
        ("rules: {reading: off}", {"select": "reading"}, {"invalid-suppression"}),
        ("rules: {invalid-suppression: off}", {"select": "reading"}, set()),
        ("ignore: {s.yaml: [reading]}", {}, {"broken-link", "dead-end"}),
    ],
)
def test_a_group_stands_for_its_rules_and_a_rule_outranks_it(write, settings, options, expected):
    assert set(found(write, settings, **options)) == expected


def test_a_group_takes_a_severity(write):
    assert found(write, "rules: {reading: error}")["invalid-suppression"] == "error"
    assert found(write, "rules: {invalid-suppression: note, reading: error}")["invalid-suppression"] == "note"


@pytest.mark.parametrize(
    ("settings", "options", "told"),
    [
        ("", {"select": "pacng"}, "no rule or group `pacng`; did you mean `pacing`"),
        ("rules: {pacng: off}", {}, "did you mean `pacing`"),
        ("rules: {pacing: {most: 3}}", {}, "1:18: `pacing` is a group of rules"),
    ],
)
def test_a_slip_is_named(write, settings, options, told):
    with pytest.raises(storylint.StorylintError, match=told):
        found(write, settings, **options)


def test_the_list_of_rules_shows_groups_and_formats(cli):
    rules = {each["id"]: each for each in json.loads(cli("rules", "--format", "json").stdout)["rules"]}
    shown = [(rules[id]["group"], rules[id]["formats"]) for id in ("syntax-error", "gated-start", "weak-hook")]
    assert shown == [("reading", ["*"]), ("kleene", ["kleene"]), ("pacing", [])]
