from pathlib import Path

import pytest

from storylint.source.directives import markdown_directives, yaml_directives
from storylint.source.text import Source
from storylint.source.yaml import parse_yaml


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a: | # storylint: ignore[x]\n  # storylint: ignore[x]\n", [1]),
        ("a: |\n  # storylint: ignore[x]\n# storylint: ignore[x]\nb: 1\n", [4]),
        ("a: {b: 1, # storylint: ignore[x]\n  c: 2}\n", [1]),
        ("a: '> # storylint: ignore[x]'\n", []),
        ("# storylint: ignore[x]\n\n# why\n# storylint: ignore[x]\na: 1 # Storylint: Ignore[x]\n", [5, 5, 5]),
    ],
)
def test_the_line_that_a_yaml_comment_covers(text, lines, line_end):
    source = Source(Path("s.yaml"), text.replace("\n", line_end))
    found = yaml_directives(source, parse_yaml(source).root)
    assert [(each.line, each.rules) for each in found] == [(line, ("x",)) for line in lines]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("<!-- storylint: ignore[x] -->\n\n# Title\n", 3),
        ("Rain. <!-- storylint: ignore[x] -->\nSun.\n", 1),
        ("<!-- storylint: ignore[x] --> Rain.\nSun.\n", 1),
        ("<!-- mine --> Rain. <!-- storylint: ignore[x] -->\nSun.\n", 1),
        ("<!-- storylint: ignore[x] letter -> reply -->\nRain.\n", 2),
        ("<!--\nstorylint: ignore[x]\nshe says it twice\n-->\n<!-- mine -->\nRain.\n", 6),
        ("[//]: # (storylint: ignore[x])\n\nRain.\n", 3),
        ("[[<!-- storylint: ignore[x] -->]]\nRain.\n", 1),
    ],
)
def test_the_line_that_a_markdown_comment_covers(text, line, line_end):
    found = markdown_directives(Source(Path("1.md"), text.replace("\n", line_end)))
    assert [(each.line, each.rules) for each in found] == [(line, ("x",))]


def test_rules_may_be_listed_with_chinese_commas():
    [directive] = markdown_directives(Source(Path("1.md"), "<!-- storylint: ignore[a，b、c] -->"))
    assert directive.rules == ("a", "b", "c")
