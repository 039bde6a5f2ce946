import random
from itertools import combinations

import pytest

from storylint.output.html.layout import ARROW, HEIGHT, WIDTH, lay_out


def tangle(seed, count):
    chance = random.Random(seed)
    return sorted({(box, chance.randrange(count)) for box in range(count) for _ in range(chance.randrange(4))})


def gap(point, middle):
    """How far a point lies outside a box."""
    return max(abs(point[0] - middle[0]) - WIDTH / 2, abs(point[1] - middle[1]) - HEIGHT / 2)


@pytest.mark.parametrize("seed", range(5))
def test_boxes_lie_apart_and_each_link_runs_from_its_tail_to_its_head(seed):
    links = tangle(seed, 40)
    layout = lay_out(40, links, [0])
    for (x, y), (other_x, other_y) in combinations(layout.boxes.values(), 2):
        assert abs(x - other_x) > WIDTH or abs(y - other_y) > HEIGHT
    assert sorted(layout.curves) == links
    for (tail, head), curve in layout.curves.items():
        assert abs(gap(curve[0], layout.boxes[tail])) < 2
        assert 0 < gap(curve[-1], layout.boxes[head]) < 2 * ARROW


def test_a_loop_runs_down_from_the_start():
    boxes = lay_out(3, [(0, 1), (1, 2), (2, 0)], [1]).boxes
    assert sorted(boxes, key=lambda box: boxes[box][1]) == [1, 2, 0]


@pytest.mark.parametrize("count", [0, 1, 5000])
def test_every_box_gets_a_place_on_the_map(count):
    layout = lay_out(count, tangle(1, count), [])
    assert len(set(layout.boxes.values())) == count
    assert all(0 < x < layout.width and 0 < y < layout.height for x, y in layout.boxes.values())
