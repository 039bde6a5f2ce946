import unicodedata

import pytest

from storylint.manuscript.naming.names import Stage, read_name

STRONG = {
    "chapter_1": 1,
    "Chapter-01": 1,
    "ch_07": 7,
    "ep003": 3,
    "Chapter0100-Title": 100,
    "1_Chapter": 1,
    "000-Chapter-Zero": 0,
    "chapter-twenty-one": 21,
    "Chapter One Hundred and Two": 102,
    "chapter_xiv": 14,
    "2013-11-01-chapter2": 2,
    "harbour-ch3": 3,
    "第0004章-协议第9条": 4,
    "第十二章 渡口": 12,
    "第一百零五章": 105,
    "第二〇三回": 203,
    "第１２章": 12,
    "제0100장-나루": 100,
    "3화": 3,
    "05_제3화. 나루터": 3,
    "SEA01_EP009_나루터 (v2_분량확장)": 9,
    unicodedata.normalize("NFD", "제7화 나루터"): 7,
}


@pytest.mark.parametrize(("stem", "number"), STRONG.items())
def test_strong_names(stem, number):
    name = read_name(stem)
    assert (name.number, name.is_strong) == (number, True)


@pytest.mark.parametrize(
    ("stem", "number"),
    [("37", 37), ("01_the-ferry", 1), ("나루터-012", 12), ("#10", 10), ("march-3", 3), ("deep5", 5), ("ferry", None)],
)
def test_weak_names(stem, number):
    name = read_name(stem)
    assert (name.number, name.is_strong) == (number, False)


@pytest.mark.parametrize("stem", ["chapter-civil-war", "chapters", "2026-01-28-briefing", "episode-template", "3화음"])
def test_names_that_only_look_like_chapters(stem):
    assert not read_name(stem).is_strong


@pytest.mark.parametrize(
    ("stem", "part"),
    [
        ("ep008-2", 2),
        ("chapter_3b", 2),
        ("8-2화", 2),
        ("第8章 渡口（下）", 3),
        ("ch3-part-2", 2),
        ("ch3-10-years-on", None),
    ],
)
def test_parts(stem, part):
    assert read_name(stem).part == part


@pytest.mark.parametrize(
    ("stem", "stage", "title"),
    [
        ("chapter_2_revised", Stage.REVISED, ""),
        ("chapter_2_final_draft", Stage.FINAL, ""),
        ("chapter_2_final_v8_backup", Stage.BACKUP, ""),
        ("ep2_Ferry (v1)_backup_20250601_220849", Stage.BACKUP, "Ferry"),
        ("draft_chapter_2", Stage.DRAFT, ""),
        ("第2章-渡口（草稿）", Stage.DRAFT, "渡口"),
        ("chapter-2-the-final-crossing", Stage.PLAIN, "the-final-crossing"),
        ("chapter-2-old-friends", Stage.PLAIN, "old-friends"),
    ],
)
def test_only_words_at_the_edge_of_a_name_give_its_stage(stem, stage, title):
    name = read_name(stem)
    assert (name.number, name.edition.stage, name.title) == (2, stage, title)


@pytest.mark.parametrize("stem", ["vol2-ch03", "第2卷第3章", "2부_3화", "s02e03"])
def test_a_volume_in_the_name(stem):
    name = read_name(stem)
    assert (name.volume, name.number, name.series) == (2, 3, "")
