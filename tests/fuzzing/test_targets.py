from itertools import islice

import pytest

from tests.fuzzing.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_the_first_seeds_are_read_whole_and_cut_short(tmp_path, name):
    for number, seed in enumerate(islice(TARGETS[name].seeds(), 3)):
        for length in (len(seed), len(seed) * 2 // 3):
            (folder := tmp_path / f"{number}-{length}").mkdir()
            TARGETS[name].read(folder, seed[:length])
