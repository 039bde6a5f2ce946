"""What other tools, and earlier versions of this one, expect of the state files."""

import json
import shutil
from pathlib import Path

import pytest

import storylint

NOVEL_DEV = {"meta/project.json": '{"id": "novel_20260301_120000", "genre": ["thriller"]}'}
CONTEXT = Path("emotional-arc/emotional-context.json")


def read(name):
    return json.loads(Path(name).read_bytes())


def state_files():
    return {path: read(path) for path in Path().rglob("*.json")}


@pytest.fixture
def chapters(prose):
    return {
        "chapter_1.md": f"{prose('calm')}\n\n***\n\n{prose('tense')}",
        "chapter_2.md": f"---\ntension: 6.5\nbeats: [tension, gut punch]\n---\n{prose('plain')}",
        "chapter_3.md": "A stub.",
    }


def test_a_novel_dev_project_gets_the_shapes_of_its_schemas(cli, write, chapters):
    write(chapters | NOVEL_DEV)
    assert cli("track").exit_code == 0
    names = ("tension-curve", "beat-counter", "emotional-context")
    curve, counter, context = (read(f"emotional-arc/{name}.json") for name in names)
    assert "null" not in json.dumps([curve, counter, context])
    assert {type(scene["tension"]) for each in curve["chapters"].values() for scene in each["scenes"]} == {int}
    assert [curve["chapters"]["2"][key] for key in ("average", "arc_compliance", "arc_judged")] == [6.5, "PASS", False]
    assert {type(each["peak_tension"]) for each in context["previous_chapters"]} == {int}
    second = counter["beats_by_chapter"]["2"]
    assert (second["types"], second["beat_counts"]) == (["긴장"], {"tension": 1, "gut punch": 1})
    assert [counter[key] for key in ("chapter_beats", "beat_totals", "compliance")] == [{}, {}, {}]


def test_the_time_of_the_context_moves_only_with_its_content(cli, write, chapters):
    write(chapters | NOVEL_DEV)
    cli("track")
    CONTEXT.write_text(json.dumps(read(CONTEXT) | {"last_updated": "2001-02-03T04:05:06Z"}))
    assert "0 files written" in cli("track").stdout
    write({"chapter_4.md": "Another stub."})
    cli("track")
    assert read(CONTEXT)["last_updated"] > "2002"


def test_novel_devs_window_stays_at_three_and_loses_nothing(cli, write, chapters):
    older = {"chapter": 1, "average_tension": 4}
    write(chapters | NOVEL_DEV | {"chapter_4.md": "On.", str(CONTEXT): json.dumps({"previous_chapters": [older]})})
    cli("track")
    assert [each["chapter"] for each in read(CONTEXT)["previous_chapters"]] == [4, 3, 2]
    assert read(CONTEXT)["set_aside"] == [{"from": "previous_chapters", "kept": older}]


def test_a_weighted_mean_that_the_author_takes_over_is_no_wrong_total(cli, write, prose):
    write({"chapter_1.md": f"Oslo, March\n\n***\n\n{prose('tense')}", "chapter_2.md": "On."})
    cli("track")
    path = Path("emotional-arc/chapter-1-state.json")
    path.write_text(json.dumps(read(path) | {"estimated": False}))
    assert storylint.check(select=["wrong-total"]).findings == []


def test_libriscribe_gets_a_number_for_each_score(cli, write, chapters):
    write(chapters)
    cli("track")
    report = read("pacing_report.json")
    assert {type(each) for each in (report["overall_score"], *(axis["score"] for axis in report["axes"]))} <= {
        int,
        float,
    }
    assert len(report["axes"]) + len(report["not_judged"]) == 5 > len(report["axes"])


def test_a_note_stays_with_its_axis(cli, write, chapters, prose):
    write(chapters)
    cli("track")
    report = read("pacing_report.json")
    for axis in report["axes"]:
        axis["mine"] = axis["name"]
    write({"pacing_report.json": json.dumps(report), "storylint.yaml": "chapters: 8"})
    write({f"chapter_{n}.md": f"Day {n}. {prose('tense')}" for n in range(3, 9)})
    cli("track")
    axes = read("pacing_report.json")["axes"]
    assert len(axes) > len(report["axes"])
    assert [axis["name"] for axis in axes if axis.get("mine") == axis["name"]] == [a["name"] for a in report["axes"]]


@pytest.mark.parametrize("project", [{}, NOVEL_DEV])
def test_files_of_the_first_release_open_and_become_todays(cli, write, project):
    shutil.copytree(Path(__file__).with_name("tracked_earlier"), write(project), dirs_exist_ok=True)
    write({"chapter_1.md": "---\ntension: 3\nbeats: []\n---\nThe sluice held."})
    with_earlier = [(each.rule, each.message) for each in storylint.check()]
    assert cli("track").exit_code == 0
    upgraded = state_files()
    shutil.rmtree("emotional-arc")
    Path("pacing_report.json").unlink(missing_ok=True)
    assert [(each.rule, each.message) for each in storylint.check()] == with_earlier
    cli("track")
    fresh = state_files()
    for files in (upgraded, fresh):
        files[CONTEXT].pop("last_updated", None)
    assert upgraded == fresh
