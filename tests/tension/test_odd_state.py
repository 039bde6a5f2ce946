"""Any value of any state file may be of the wrong type."""

import json
import random
from pathlib import Path

import pytest

ODD = (None, True, -1, 0, 10**30, 1e308, 2.5, "", "x", "7", "\ud800", [], [[]], [None, 3], {}, {"1": {}}, ["generated"])
FEELINGS = {
    "episode": 3,
    "emotional_state": {
        "ines": {"deeper_need_revealed": False, "cracks_shown": ["Ep 2: turns back"], "relationship_stage": "Alliance"},
        "relationship": {"current_stage": "Alliance", "markers_hit": ["A laugh (Ep 1)"], "markers_pending": ["A name"]},
    },
}


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


def as_the_authors(record):
    return {key: value for key, value in record.items() if key not in ("generated", "estimated")}


@pytest.mark.parametrize("seed", range(8))
def test_no_command_fails(write, cli, prose, seed):
    chapters = {f"chapter_{n}.md": f"{n}. {prose(mood)}" for n, mood in enumerate(("calm", "plain", "tense"), 1)}
    write({"storylint.yaml": "genre: thriller\nchapters: 4", "state.json": json.dumps(FEELINGS), **chapters})
    cli("track")
    chance = random.Random(seed)
    for path in sorted(Path().rglob("*.json")):
        data = json.loads(path.read_bytes(), object_hook=as_the_authors if seed % 2 else None)
        spots = [(owner, key) for owner, key in places(data) if key != "format_version"]
        for owner, key in chance.sample(spots, len(spots) // 6):
            owner[key] = chance.choice(ODD)
        path.write_text(json.dumps(data), encoding="utf-8")
    for command in (("check", "--fail-on=never"), ("analyze",), ("analyze", "--format=json"), ("track",)):
        result = cli(*command)
        assert result.exit_code == 0, result.stderr
