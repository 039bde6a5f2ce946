import json
import shutil

import jsonschema
import pytest

from storylint.output import github
from tests.stories import SOUND, TYPO


def many_links(count, name="gone"):
    options = "".join(
        f"        - {{id: o{n}, text: Go, next_node: {json.dumps(f'{name}{n}')}}}\n" for n in range(count)
    )
    return SOUND.replace("endings:", f"{options}endings:")


@pytest.fixture
def examples(write, repository):
    shutil.copytree(repository / "scenarios", write({"my 100% 이야기.yaml": many_links(1, "{0}[x](1)")}) / "scenarios")


def test_json_keeps_to_its_schema(examples, cli, repository):
    data = json.loads(cli("check", "--format", "json").stdout)
    jsonschema.validate(data, json.loads((repository / "schemas/check-output.schema.json").read_text()))
    assert any(finding["witness"] for finding in data["findings"])


def test_sarif_keeps_to_the_official_schema(examples, cli, corpus):
    data = json.loads(cli("check", ".", corpus / "scenarios/zork_mini.yaml", "--format", "sarif").stdout)
    jsonschema.validate(data, json.loads((corpus / "sarif-schema-2.1.0.json").read_text()))
    assert len(data["runs"][0]["results"]) > 10


def test_sarif_has_what_github_needs(examples, cli):
    [run] = json.loads(cli("check", "--format", "sarif").stdout)["runs"]
    rules, results = run["tool"]["driver"]["rules"], run["results"]
    assert run["columnKind"] == "unicodeCodePoints"
    assert all(rule["help"]["text"] and len(rule["fullDescription"]["text"]) <= 1024 for rule in rules)
    assert all(rules[each["ruleIndex"]]["id"] == each["ruleId"] and len(each["locations"]) == 1 for each in results)
    link = next(each for each in results if each["ruleId"] == "broken-link")
    assert link["locations"][0]["physicalLocation"]["artifactLocation"] == {
        "uri": "my%20100%25%20%EC%9D%B4%EC%95%BC%EA%B8%B0.yaml"
    }
    assert r"{{0}}\[x\](1)" in link["message"]["text"]
    trap = next(each for each in results if each["ruleId"] == "soft-lock")
    steps = trap["codeFlows"][0]["threadFlows"][0]["locations"]
    assert any("no return" in step["location"]["message"]["text"] for step in steps)


def test_sarif_paths_start_at_the_repository_root(write, cli, monkeypatch):
    monkeypatch.chdir(write({".git/HEAD": "", "tales/s.yaml": TYPO}) / "tales")
    assert '"uri": "tales/s.yaml"' in cli("check", "--format", "sarif").stdout


def test_annotations_are_escaped(write, cli):
    write({"a,b: 100%.yaml": many_links(1, "x%0A\n::stop-commands::y ##[error]")})
    lines = cli("check", "--select", "broken-link", "--format", "github").stdout.splitlines()
    assert len(lines) == 2
    assert lines[0].startswith("::error file=a%2Cb%3A 100%25.yaml,line=15,endLine=15,col=")
    assert ("x%250A" in lines[0], "##[" in lines[0]) == (True, False)


def test_annotations_keep_within_the_caps_worst_first(write, cli):
    write({"::a.yaml": many_links(14), "0.yaml": SOUND.replace("start_node: quay\n", "")})
    lines = cli("check", "--select", "broken-link,missing-start", "--format", "github").stdout.splitlines()
    assert [line.split()[0] for line in lines if line.lstrip().startswith("::")] == ["::error"] * 10 + ["::warning"]
    assert sum("error[broken-link]" in line for line in lines) == 4


def test_the_summary_lists_everything_as_plain_text(write, cli):
    folder = write({"s.yaml": many_links(14, "`|<img src=x>\\|[a](http://b)@c")})
    cli("check", "--select", "broken-link", "--summary-file", "summary.md")
    rows = [line for line in (folder / "summary.md").read_text().splitlines() if line.startswith("| error")]
    assert len(rows) == 14
    for row in rows:
        assert row.replace("\\|", "").count("|") == 5
        assert not any(word in "".join(row.split("`")[::2]) for word in ("img", "http", "@"))


def test_a_summary_too_long_for_github_is_cut(write, cli, monkeypatch):
    monkeypatch.setattr(github, "_SUMMARY_BYTES", 1000)
    folder = write({"s.yaml": many_links(30)})
    cli("check", "--summary-file", "summary.md")
    text = (folder / "summary.md").read_text()
    assert (len(text) < 1100, "more do not fit here" in text) == (True, True)
