import json

import pytest

import storylint
from tests.stories import SOUND, TYPO


def test_check_gives_located_findings(write):
    write({"s.yaml": TYPO, "t.yaml": SOUND})
    report = storylint.check(["s.yaml", "t.yaml"], select="broken-link")
    assert [(f.rule, f.severity, f.path, f.line, f.column, f.end_column) for f in report] == [
        ("broken-link", storylint.Severity.ERROR, "s.yaml", 11, 22, 33)
    ]
    assert report.stories == [("scenario", "s.yaml"), ("scenario", "t.yaml")]


def test_analyze_gives_what_the_command_prints(write, cli):
    write({"s.yaml": SOUND})
    assert json.loads(json.dumps(storylint.analyze("s.yaml"))) == json.loads(cli("analyze", "--format", "json").stdout)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({}, "no story found"),
        ({"paths": "absent"}, "no file or folder absent"),
        ({"select": ["dead-ned"]}, "`dead-end`"),
    ],
)
def test_a_wrong_call_raises(write, arguments, told):
    write({})
    with pytest.raises(storylint.StorylintError, match=told):
        storylint.check(**arguments)


def test_a_file_that_does_not_parse_is_never_an_all_clear(write):
    write({"s.yaml": "nodes: ["})
    assert [(each.path, each.rule) for each in storylint.check(select=["dead-end"]).unchecked] == [("s.yaml", "*")]
