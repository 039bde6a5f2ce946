import pytest

from storylint.source.spelling import near_twin, suggestion


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("homecomming", "homecoming"),
        ("homcomming", "homecoming"),
        ("Back-Room", "back_room"),
        ("ending_last_ferry", "last_ferry_ending"),
        ("进入_东厢房", "进入东厢房"),
    ],
)
def test_a_slip_has_its_twin(slip, meant):
    assert near_twin(slip, [meant, "quay"]) == meant


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("unlock_the_gate", "lock_the_gate"),
        ("take_north_road", "take_south_road"),
        ("increase_the_bet", "decrease_the_bet"),
        ("hall_to_yard", "yard_to_hall"),
        ("进入东厢房", "进入西厢房"),
    ],
)
def test_a_name_of_another_meaning_is_no_twin(name, other):
    assert near_twin(name, [other]) is None


def test_it_may_still_be_suggested():
    assert suggestion("unlock_the_gate", ["lock_the_gate"]) == "did you mean `lock_the_gate`?"
