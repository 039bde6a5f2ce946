import json
from pathlib import Path
from random import Random

import pytest

from storylint.source.json import parse_json
from storylint.source.problem import UnreadableError
from storylint.source.text import Source
from storylint.source.tree import plain
from storylint.source.yaml import parse_yaml


def random_data(dice, room=3):
    def word():
        return "".join(dice.choices('ab "\\\n:,{[한漢🙂', k=dice.randint(0, 6)))

    if not room or dice.random() < 0.4:
        return dice.choice((None, True, False, 0, dice.randint(-(10**9), 10**9), word(), word()))
    items = [random_data(dice, room - 1) for _ in range(dice.randint(0, 4))]
    return dice.choice((items, {word(): item for item in items}))


def source(text):
    return Source(Path("x"), text)


@pytest.mark.parametrize("escaped", [False, True])
def test_json_reads_as_the_standard_library_does(escaped):
    for data in (random_data(Random(seed)) for seed in range(200)):
        assert plain(parse_json(source(json.dumps(data, ensure_ascii=escaped, indent=1))).root) == data


@pytest.mark.parametrize("parse", [parse_json, parse_yaml])
def test_a_value_knows_its_place_after_wide_characters(parse):
    text = '{"제목": "🙂 渡船",\r\n "n": "seven"}'
    span = parse(source(text)).top.scalar("n").span
    assert (span.text, span.source.position(span.start)) == ("seven", (2, 8))


def test_a_duplicate_in_json_is_reported_with_both_places():
    [problem] = parse_json(source('{"a": 1,\n"a": 2}')).problems
    assert (problem.rule, problem.at.line, problem.related[0].at.line) == ("duplicate-key", 2, 1)


@pytest.mark.parametrize(
    ("parse", "text", "line", "told"),
    [
        (parse_json, '{"a": 1\n"b": 2}', 2, "comma"),
        (parse_json, '```json\n{"a": 1}\n```', 1, "code fence"),
        (parse_json, '{"a": 1,\n// mine\n"b": 2}', 2, "no comments"),
        (parse_json, '{"a": [1,\n2', 2, "cut off|ends"),
        (parse_yaml, "a:\n\tb: 1", 2, "tab"),
        (parse_yaml, "a: 1\nb: *c", 2, "none above"),
        (parse_yaml, "a: &a\n  b: *a", 2, "never end"),
    ],
)
def test_bad_syntax_is_located_and_explained(parse, text, line, told):
    with pytest.raises(UnreadableError, match=told) as caught:
        parse(source(text))
    assert caught.value.problem.at.line == line


def test_yaml_that_the_fast_parser_rejects_is_still_read():
    assert plain(parse_yaml(source("a: {prompt: Well?}\nb: [http://x]")).root) == {
        "a": {"prompt": "Well?"},
        "b": ["http://x"],
    }


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("```yaml\ngenre: romance\n```\n", 1, "code fence"),
        ("genre:\u00a0romance\nchapters: 4\n", 1, "non-breaking"),
        ("genre: romance\nchapters：4\nlanguage: zh\n", 2, "full-width"),
    ],
)
def test_a_pasted_mark_is_named_as_the_cause(text, line, told):
    with pytest.raises(UnreadableError, match=told) as caught:
        parse_yaml(source(text))
    assert caught.value.problem.at.line == line
