import random

import pytest

from storylint.engine.run import Request, Run

PIECES = [
    *("---", "+++", "...", "title: [", "tension: 99", "chapter: 1e999", "word_count: ９", "a_b: c", "longform:", "- "),
    *(
        "# ",
        "# Chapter 2",
        "## Part One",
        "第〇章",
        "Chapter " + "9" * 40,
        "Prologue",
        "## Outline",
        "（本章完）",
        "1. A",
    ),
    *("<!--", "-->", "%%", "[[", "]]", "/*", "```", "[^1]:", "![a](b)", "[a](ch1.md)", "\0", "\r", "\u3000", "Ã©", "²"),
    *("She was late.", "배가 떠났다.", "\u1112\u1161", "船开了。", "Word count: 3", "TODO:", "[[EPISODE 1]]", "■", "٣"),
    *["\n", "\n\n"] * 12,
]
NAMES = [
    "ch1.md",
    "ch1-2.md",
    "2.txt",
    "vol2/ch1.md",
    "ferry.md",
    "a.fountain",
    "SUMMARY.md",
    "prologue.md",
    "ch3/a.md",
]


@pytest.mark.parametrize("seed", range(20))
def test_any_text_is_read_with_places_inside_the_file(write, seed):
    chance = random.Random(seed)
    names = ["ch9.md", *chance.sample(NAMES, 4)]
    folder = write({name: "".join(chance.choices(PIECES, k=chance.randrange(80))).encode() for name in names})
    run = Run(Request(tuple(folder / name for name in names)))
    for found, story in run.stories():
        run.lint(found, story)
        for chapter in story.chapters:
            spans = [each.span for each in (*chapter.paragraphs, *chapter.asides)]
            assert all(chapter.extent.start <= span.start < span.end <= chapter.extent.end for span in spans)
            assert all(scene.paragraphs for scene in chapter.scenes)
    assert run.report.failures == []
