import json
import os
import subprocess
import sys

import jsonschema

from storylint.source.schema import load_schema


def test_the_report_keeps_to_its_schema_and_is_the_same_in_every_run(cli, repository):
    arguments = ("analyze", repository / "scenarios", "--format", "json", "--no-cache")
    environment = {**os.environ, "PYTHONHASHSEED": "1"}
    printed = subprocess.run([sys.executable, "-m", "storylint", *arguments], env=environment, capture_output=True)
    assert printed.stdout == cli(*arguments).stdout_bytes
    data = json.loads(printed.stdout)
    jsonschema.validate(data, json.loads((repository / "schemas/analyze-output.schema.json").read_text()))
    described = load_schema("analyze-output")["properties"]["stories"]["items"]["properties"]
    assert {key for story in data["stories"] for key in story} <= set(described)
    promised = {"scenario": ("verdicts", "soft_locks"), "manuscript": ("chapters",)}
    assert {story["kind"] for story in data["stories"]} == set(promised)
    assert all(story[key] for story in data["stories"] for key in promised[story["kind"]])


def test_without_witnesses_only_the_playthroughs_of_verdicts_are_missing(cli, repository, few_random_games):
    whole, lean = (
        json.loads(cli("analyze", repository / "scenarios/sound/low_water.yaml", "--format", "json", *flags).stdout)
        for flags in ((), ("--no-witnesses",))
    )
    jsonschema.validate(lean, json.loads((repository / "schemas/analyze-output.schema.json").read_text()))
    assert lean != whole
    for verdict in whole["stories"][0]["verdicts"]:
        verdict["witness"] = None
    assert lean == whole
