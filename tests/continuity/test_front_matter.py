import unicodedata

import pytest

DEAD = [("dead-character-appears", "error", "chapter_3.md", 3)]


def brief(findings):
    return [(each.rule, each.severity, each.path, each.chapter) for each in findings]


@pytest.mark.parametrize(
    ("death", "later", "cast"),
    [
        ("dies: Toby", "characters: [Tobin]", "Tobin: [Toby]"),
        ("dies: [tob]", "characters: [Tobin Hale]", "- {id: tob, name: Tobin Hale}"),
        ("dies: [한지우]", unicodedata.normalize("NFD", "characters: [지우]"), "한지우: [지우]"),
        ("dies: {Tobin: drowned}", "characters: [Tobin (bodyguard)]", "Tobin:"),
        ('dies: ["[[Tobin|the boy]]"]', "characters:\n  - [[Tobin]]", "Tobin:"),
    ],
)
def test_the_dead_are_known_by_any_of_their_names(found, serial, death, later, cast):
    assert brief(found(serial(3, {1: death, 3: later}, files={"storylint.yaml": f"cast:\n  {cast}"}))) == DEAD


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("dies: Tobin", "characters:\n  - Tobin: flashback"),
        ("dies: [Tobin (presumed)]", "characters: [Tobin]"),
        ("dies: none\nplants: none", "characters: none\npays_off: false"),
        ("dies: false", "dies: false\ncharacters: 3200"),
        ("plants: [{id: k1, name: the key, due: 2}]", "pays_off: [the key]"),
        ("plants: [{id: k1, name: the key, due: 2}]", "pays-off: [k1]"),
        ("plants: [{name: the key, due: '3'}]", "title: Due today"),
    ],
)
def test_sound_declarations_are_silent(found, serial, first, later):
    assert found(serial(3, {1: first, 3: later}, files={"storylint.yaml": "cast: [Tobin]"})) == []


def test_the_scenes_of_a_chapter_plan_say_who_is_present(found, serial):
    files = {
        "meta/project.json": {"title": "Ford", "current_chapter": 3},
        "chapters/chapter_003.json": {"scenes": [{"characters": ["char_a"]}]},
    }
    assert brief(found(serial(3, {1: "dies: char_a"}, files=files))) == [
        ("dead-character-appears", "error", "chapters/chapter_003.json", 3)
    ]
