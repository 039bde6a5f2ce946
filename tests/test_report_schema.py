import json

import jsonschema


def test_the_report_keeps_to_its_schema(cli, repository):
    data = json.loads(cli("analyze", repository / "scenarios", "--format", "json").stdout)
    jsonschema.validate(data, json.loads((repository / "schemas/analyze-output.schema.json").read_text()))
    promised = {"scenario": ("verdicts", "soft_locks"), "manuscript": ("chapters",)}
    assert {story["kind"] for story in data["stories"]} == set(promised)
    assert all(story[key] for story in data["stories"] for key in promised[story["kind"]])
