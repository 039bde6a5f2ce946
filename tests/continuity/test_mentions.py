import json

import pytest

from storylint.manuscript.continuity.mentions import NameFinder


@pytest.mark.parametrize(
    ("names", "text", "expected"),
    [
        (["Ann"], "Ann's annual plan bored Anna, Joann and ANN.", ["Ann", "ANN"]),
        (["Will", "Don"], "Don't ask; Will will tell Don.", ["Will", "Don"]),
        (["Mara", "Mara Venn"], "Mara\nVenn met Mara Vennor.", ["Mara\nVenn", "Mara"]),
        (["the captain", "The Shadow"], "The captain saw the Shadow, not the shadow.", ["The captain", "the Shadow"]),
        (["O'Dell", "Zo"], "O’Dell met Zoë.", ["O’Dell"]),
        (["하린"], "하린은 하린이가 하린에게서도 하린 씨, 하린아! 하린이었다.", ["하린"] * 6),
        (["수진", "지우"], "김수진과 수진동에서 지우개를 샀다.", []),
        (["Max"], "Max는 和Max说话", ["Max", "Max"]),
        (["林舟", "林舟远", "远山"], "林舟远山行，林舟看远山。", ["林舟远", "林舟", "远山"]),
        (["山"], "山下有人。", []),
        ([], "No one.", []),
    ],
)
def test_edges(names, text, expected):
    assert [text[each.start : each.end] for each in NameFinder(names).find(text)] == expected


def report(cli, folder, section):
    return json.loads(cli("analyze", folder, "--only", section, "--format", "json").output)["stories"][0][section]


def test_appearances_join_the_text_and_the_records(write, serial, cli):
    front = {2: "dies: [Mara]", 3: "mentions: [the captain]"}
    prose = {1: "Mara Venn woke. The captain was cold. <!-- Mara -->", 3: "They buried Mara."}
    folder = write(serial(4, front, prose, files={"storylint.yaml": "cast:\n  Mara Venn: [the captain]"}))
    [entity] = report(cli, folder, "entities")
    assert entity == {
        "id": "Mara Venn",
        "name": "Mara Venn",
        "kind": "character",
        "aliases": ["the captain"],
        "shared_names": {},
        "first_chapter": 1,
        "last_chapter": 3,
        "death_chapter": 2,
        "mentions": 3,
        "appearances": [
            {"chapter": 1, "present": None, "mentions": 2},
            {"chapter": 2, "present": True, "mentions": 0},
            {"chapter": 3, "present": False, "mentions": 1},
        ],
    }
    assert "1-3; dies in 2" in cli("analyze", folder, "--only", "entities").output


def test_a_name_that_two_share_counts_for_neither(write, serial, cli):
    files = serial(2, prose={1: "Mara met Mara Holt."}, files={"storylint.yaml": "cast: [Mara Venn, Mara Holt]"})
    entities = report(cli, write(files), "entities")
    assert [(each["name"], each["mentions"]) for each in entities] == [("Mara Holt", 1), ("Mara Venn", 0)]


def test_threads_come_by_urgency(write, serial, cli):
    plants = "plants: {loose: , far: 17, near: 7, main: {due: 6, tier: core}, late: {due: 4, tier: decor}, done: 2}"
    threads = report(cli, write(serial(5, {1: plants, 2: "pays_off: done"})), "threads")
    assert [(each["title"], each["urgency"], each["status"]) for each in threads["open"]] == [
        ("late", 1.33, "overdue"),
        ("main", 2.4, "urgent"),
        ("near", 1.33, "warning"),
        ("far", 0.5, "normal"),
        ("loose", None, "normal"),
    ]
    assert [(each["planted_chapter"], each["paid_chapter"]) for each in threads["closed"]] == [(1, 2)]


def test_an_absence_searches_only_back_to_the_latest_mention(analyse, serial, monkeypatch):
    searched, count = [], NameFinder.count
    monkeypatch.setattr(NameFinder, "count", lambda self, each: searched.append(each.number) or count(self, each))
    story = analyse(serial(9, prose={2: "Tobin came.", 7: "Tobin left."}, files={"storylint.yaml": "cast: [Tobin]"}))
    assert [each.last_seen for each in story.continuity.absences(2)] == [7]
    assert searched == [9, 8, 7]
