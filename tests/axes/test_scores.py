from pathlib import Path

import pytest

from storylint.manuscript.axes.momentum import ChapterEnding, momentum
from storylint.source.text import whole_file


def weak(axis):
    return [each.text for each in axis.weaknesses]


@pytest.mark.parametrize(
    ("tension", "score"),
    [
        ([2, 4, 6, 8], 1),
        ([5, 5, 5, 5], 0.5),
        ([8, 6, 4, 2], 0),
        ([2, 6, 4, 8], 0.83),
        ([5, 5.1, 5.2], 0.5),
        ([2, 8], None),
    ],
)
def test_escalation(analyse, book, tension, score):
    assert analyse(book(tension=tension)).axes.tension_escalation.score == score


def test_a_long_book_may_breathe_as_it_rises(analyse, book):
    tension = [2 + index // 4 + 2 * (index % 2) for index in range(24)]
    assert analyse(book(tension=tension)).axes.tension_escalation.score == 1


@pytest.mark.parametrize(("planned", "score"), [(6, 1), (40, 0.7)])
def test_only_the_end_of_a_book_may_wind_down(analyse, book, planned, score):
    assert analyse(book(planned, tension=[2, 3, 5, 7, 9, 2])).axes.tension_escalation.score == score


def test_a_clean_three_act_shape(analyse, book):
    axis = analyse(book(10, tension=[3, 5, 3, 4, 6, 4, 5, 7, 9, 3])).axes.act_structure
    assert (axis.score, axis.reason, axis.estimated) == (1, None, False)
    assert [each.text.partition(":")[0] for each in axis.assessments] == [
        "Ch2 marks the inciting incident",
        "Ch5 marks the midpoint",
        "Ch9 marks the dark night",
        "Ch9 marks the climax",
    ]


def test_a_flat_book_has_only_its_opening(analyse, book):
    assert analyse(book(10, tension=[5] * 10)).axes.act_structure.score == 0.25


def test_a_climax_is_not_missed_before_its_last_chapter(analyse, book):
    files = book(10, tension=[3, 5, 3, 4, 6, 4, 5, 7, 3, 3])
    axis = analyse(files, through=9).axes.act_structure
    assert (axis.score, axis.reason) == (1, "too little is written to judge the climax (Ch9-10)")
    assert weak(analyse(files).axes.act_structure) == ["Ch9-10 has no clear climax: tension is 3.0 after a high of 7.0"]


@pytest.mark.parametrize("planned", [None, 4])
def test_without_a_length_that_holds_only_the_opening_is_judged(analyse, book, planned):
    axis = analyse(book(planned, tension=[5] * 6)).axes.act_structure
    assert (axis.score, len(axis.assessments)) == (1, 1)
    assert "need a planned length" in axis.reason


def test_a_hook_incites_and_grief_is_a_dark_night(analyse, book):
    files = book(
        4, tension=[2] * 4, hook=["question", *["none"] * 3], emotional_beat=["comic", "comic", "tragic", None]
    )
    assert analyse(files).axes.act_structure.score == 0.5


def test_lengths_within_thirty_percent_of_the_median(analyse, book):
    axis = analyse(book(words=[69, 70, 100, 130, 131])).axes.chapter_length_consistency
    assert (axis.score, axis.estimated) == (0.6, False)
    assert weak(axis) == [
        "Ch1 has 69 words, 31% under the median of 100",
        "Ch5 has 131 words, 31% over the median of 100",
    ]
    assert axis.recommendation == "Trim or split chapter 5 to between 70 and 130 words."


def test_prologues_and_empty_chapters_are_left_out(analyse, book):
    axes = analyse(book(words=[100, 100]) | {"prologue.md": "Rain.", "chapter_3.md": "# Chapter 3\n"}).axes
    assert (list(axes.chapters), axes.chapter_length_consistency.score) == ([1, 2], 1)


@pytest.mark.parametrize(
    ("registers", "score"),
    [
        (["tense", "tense", "comic", "tense", "tense"], 1),
        (["tense", "tense", "tense", "comic"], 0.5),
        (["비극", "悲伤", "Tragic"], 0),
        (["tense", None, "tense"], None),
        (["tense", None, "comic"], 1),
    ],
)
def test_variety(analyse, book, registers, score):
    assert analyse(book(emotional_beat=registers)).axes.emotional_beat_variety.score == score


@pytest.mark.parametrize(
    ("planned", "hooks", "score"),
    [
        (None, ["twist", "none", "question", "none"], 0.5),
        (3, ["twist", "question", "none"], 1),
    ],
)
def test_momentum(analyse, book, planned, hooks, score):
    assert analyse(book(planned, hook=hooks)).axes.narrative_momentum.score == score


@pytest.mark.parametrize(("hooks", "score"), [([True, None], 0.75), ([True, None, None, None, None], None)])
def test_an_unsure_ending_counts_half_until_there_are_too_many(hooks, score):
    at = whole_file(Path("chapter.md"))
    assert momentum([ChapterEnding(n, hook, None, True, at) for n, hook in enumerate(hooks, 1)], None).score == score


def test_a_scheduled_cliffhanger_is_a_hook(analyse, book):
    files = book(words=[10, 10]) | {"storylint.yaml": "emotion: {cliffhangers: [{episode: 1}, {episode: 2}]}"}
    axis = analyse(files).axes.narrative_momentum
    assert (axis.score, axis.estimated) == (1, False)


def test_a_chapter_in_parts_is_scored_as_one(analyse):
    parts = {"001": (2, "twist", 20), "002-1": (1, "none", 10), "002-2": (7, "twist", 10), "003": (6, "twist", 20)}
    files = {
        f"ep{name}.md": f"---\ntension: {level}\nhook: {hook}\n---\n{'stone ' * words}"
        for name, (level, hook, words) in parts.items()
    }
    axes = analyse(files).axes
    scored = (axes.tension_escalation, axes.chapter_length_consistency, axes.narrative_momentum)
    assert [axis.score for axis in scored] == [1, 1, 1]


def test_a_finished_book_needs_no_planned_length(analyse, book):
    files = book(tension=[2, 3, 5, 7, 9, 2], hook=["twist"] * 5 + ["none"])
    axes = analyse(files | {"chapter_6.md": files["chapter_6.md"] + "\n\nTHE END\n"}).axes
    assert (axes.tension_escalation.score, axes.narrative_momentum.score, axes.act_structure.reason) == (1, 1, None)
