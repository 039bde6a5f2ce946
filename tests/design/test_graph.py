import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

AWKWARD = ["end", 'say "hi"', "a\\N", "<b>x</b> &amp;", "a|b]-->c", "`x` *y* _z_", "direction LR", "%% x", "#35;", "문"]


@pytest.fixture
def faulty(tale):
    locked = {"next_node": "vault", "precondition": {"type": "has_item", "item": "key"}}
    return tale({"a": ["win", "win", locked, "stop", "lost"], "vault": ["win"], "stop": []})


@pytest.fixture
def awkward(tale):
    return tale({name: [{"id": name, "next_node": "win"}] for name in AWKWARD})


def test_mermaid_marks_what_is_dead(write, cli, faulty):
    write(faulty)
    lines = [line.strip() for line in cli("graph", "story.yaml").stdout.splitlines()]
    assert [line for line in lines if "classDef" not in line] == [
        "flowchart TD",
        'n1[["a<br>(start)"]]',
        'n2["vault<br>(unreachable)"]',
        'n3["stop<br>(dead end)"]',
        'n4(["win<br>(victory)"])',
        'n5["lost<br>(missing)"]',
        'n1 -->|"o1 or o2"| n4',
        'n1 -.-x|"o3 (impossible)"| n2',
        'n1 -->|"o4"| n3',
        'n1 -->|"o5"| n5',
        'n2 -.-x|"o1"| n4',
        "class n2 unreachable",
        "class n3 dead_end",
        "class n5 missing",
        "linkStyle 1,4 stroke:#999999",
    ]


def test_mermaid_labels_hold_only_plain_words_and_lose_nothing(write, cli, awkward):
    write(awkward)
    labels = re.findall(r'^  n\d+\[+"(.*?)<br>', cli("graph", "story.yaml").stdout, re.MULTILINE)
    assert all(re.fullmatch(r"(?:[\w ]|#\d+;)+", label) and "direction " not in label for label in labels)
    assert [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels] == AWKWARD


def test_dot_escapes(write, cli, awkward):
    write(awkward)
    drawn = cli("graph", "story.yaml", "--format", "dot").stdout
    assert all(label in drawn for label in (r'"say \"hi\"\n', r'"a\\N\n', "&amp;amp;"))


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_every_id_as_written(write, cli, awkward):
    write(awkward)
    drawn = cli("graph", "story.yaml", "--format", "dot").stdout_bytes
    svg = ElementTree.fromstring(subprocess.run(["dot", "-Tsvg"], input=drawn, capture_output=True, check=True).stdout)
    texts = [box.findtext("{*}text") for box in svg.iterfind(".//{*}g") if box.get("class", "").startswith("node")]
    assert sorted(texts) == sorted([*AWKWARD, "win"])


def test_the_output_file_chooses_the_format(write, cli, faulty):
    folder = write(faulty)
    assert cli("graph", "story.yaml", "-o", "story.gv").exit_code == 0
    assert (folder / "story.gv").read_text().startswith("digraph")


def test_the_scenario_is_never_overwritten(write, cli, faulty):
    folder = write(faulty)
    assert cli("graph", "story.yaml", "-o", "./story.yaml").exit_code == 2
    assert (folder / "story.yaml").read_text() == faulty["story.yaml"]


@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ({"a.yaml": "nodes: {a: [\n"}, 1, "a.yaml:"),
        ({"a.yaml": "nodes: {}\n", "b.yaml": "nodes: {}\n"}, 2, "name one of a.yaml and b.yaml"),
        ({"chapter_1.md": "# One\n\nRain.\n", "chapter_2.md": "# Two\n\nSnow.\n"}, 2, "is a manuscript"),
        ({}, 2, "no story found"),
    ],
)
def test_what_cannot_be_drawn_is_said(write, cli, files, status, words):
    write(files)
    result = cli("graph", ".")
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr


def test_every_node_of_a_trap_is_marked(write, cli, tale):
    write(tale({"a": ["win", "pit"], "pit": ["cave"], "cave": ["pit"]}))
    assert "  class n2,n3 soft_lock\n" in cli("graph", "story.yaml").stdout


def test_a_file_that_ends_in_svg_gets_a_picture_with_every_id_as_text(write, cli, awkward):
    write(awkward)
    assert cli("graph", "story.yaml", "-o", "map.SVG").exit_code == 0
    boxes = [each for each in ElementTree.parse("map.SVG").iterfind("{*}g") if each.get("class").startswith("node")]
    assert sorted(box.findtext("{*}text") for box in boxes) == sorted([*AWKWARD, "win"])


def test_another_kind_of_picture_is_refused(write, cli, faulty):
    folder = write(faulty)
    assert (cli("graph", "story.yaml", "-o", "map.png").exit_code, (folder / "map.png").exists()) == (2, False)
