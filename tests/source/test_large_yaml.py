"""A long file is not read again by the slow parser, and must be understood as a short one is."""

from pathlib import Path

import pytest

from storylint.source import limits, yaml_parsers
from storylint.source.problem import UnreadableError
from storylint.source.text import Source
from storylint.source.tree import plain
from storylint.source.yaml import parse_yaml


def outcome(text):
    try:
        return plain(parse_yaml(Source(Path("s.yaml"), text)).root)
    except UnreadableError as error:
        return error.problem.message, error.problem.at.line


@pytest.mark.parametrize(
    "text",
    [
        "a: {prompt: Well?, b: Vraiment ?, c: 왜?}",
        "a: [http://x, 10:30]\nb: 'so?'\nc: |\n  why?\n? d\n: e",
        "a: {b: Well?}\nc: [1\nd: 2",
        "a:\n\tb: 1",
        "a: 'x",
        "a: b: c",
        "a:\n  b: 1\n c: 2",
        'a: "\\q"',
        "a: 1\nb\nc: 2",
        "한: 한한한\nb: \x01\nc: 1",
        "한: 한\nb: 'x' y",
    ],
)
def test_the_fast_parser_alone_agrees_with_the_slow_one(text, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(yaml_parsers, "_HAS_C_PARSER", False)
        expected = outcome(text)
    monkeypatch.setattr(limits, "MAX_SLOW_YAML_CHARACTERS", 0)
    assert outcome(text) == expected
