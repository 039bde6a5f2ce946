from pathlib import Path
from random import Random

import pytest

from tests.robustness.mutations import complaints, mutated_buffers

ROOT = Path(__file__).parents[2]
STORIES = sorted([*(ROOT / "scenarios").glob("*/*"), *(ROOT / "tests/robustness/projects").glob("*")])


def files_of(story):
    return [story] if story.is_file() else sorted(path for path in story.rglob("*") if path.is_file())


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story.name)
def test_no_damage_causes_a_crash_or_a_stray_span(story):
    for seed in range(25):
        assert complaints(story, mutated_buffers(files_of(story), Random(seed))) == [], f"seed {seed}"
