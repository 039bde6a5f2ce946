"""What the short cuts must not change."""

import random
import subprocess
import sys
from collections import Counter

import pytest

from storylint.manuscript.slips.recurrence import recurring_in
from storylint.manuscript.text.length import length_of
from storylint.source.memo import Memo


@pytest.mark.parametrize(
    ("name", "text", "unneeded"),
    [
        ("story.yaml", "nodes:\n  start: {narrative: Hi}\n", "storylint.manuscript.text"),
        ("chapter_1.md", "She was late.\n", "storylint.formats.kleene.reader"),
    ],
)
def test_only_the_reader_that_is_needed_is_imported(write, name, text, unneeded):
    write({name: text})
    code = f"import storylint, sys; storylint.check({name!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "storylint.engine.discovery" in modules
    assert {unneeded, "pathspec"}.isdisjoint(modules)


def test_recurring_fingerprints_stay_right_through_edits():
    chance, memo = random.Random(1), Memo()
    chapters = [[chance.randrange(20_000) for _ in range(5)] for _ in range(250)]
    for _ in range(20):
        chapters[chance.randrange(len(chapters))] = [chance.randrange(20_000) for _ in range(5)]
        chapters.append(chance.choice(chapters)[:2])
        uses = Counter(each for chapter in chapters for each in chapter)
        assert recurring_in(chapters, memo) == {each for each in uses if uses[each] > 1}


def test_english_words_are_parted_by_spaces_and_dashes():
    assert length_of("“Well—no,” she said … it’s half-past 3 – * late.", "en") == 8
