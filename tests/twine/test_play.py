import pytest

from storylint.program.blocks import Failure
from tests.twine.cases import CASES, NEEDS_VERSION
from tests.twine.truths import TRUTHS, page_of


def test_a_page_that_redraws_itself_stays_small(read):
    moves = "".join(f'(link: "{n}")[(set: $at to {n})(replace: ?map)[(display: "Map")]]' for n in range(9))
    story = read(
        "Harlowe", {"Start": '|map>[(display: "Map")]', "Map": moves + "(if: $at is 8)[[[Out]]]", "Out": "Air."}
    )
    assert len(story.program.blocks) < 500
    assert story.verdict("Out").verdict == "reachable"


@pytest.mark.parametrize("name", CASES)
def test_the_rules_of_play(verdicts, name):
    found = verdicts(*CASES[name], ".".join(map(str, NEEDS_VERSION.get(name, ()))))
    assert (found["Yes"], found["No"]) == ("reachable", "impossible")


@pytest.mark.parametrize(("format", "least_version"), TRUTHS)
def test_the_truths_are_proved(verdicts, format, least_version):
    found = verdicts(format, page_of(format, TRUTHS[format, least_version]), ".".join(map(str, least_version)))
    assert {name for name, verdict in found.items() if verdict != "impossible"} == {"Start", "Yes"}


@pytest.mark.parametrize(("version", "verdict"), [("3.1.0", "reachable"), ("3.3.9", "undecided")])
def test_older_harlowe_joins_an_array_as_javascript_does(verdicts, version, verdict):
    start = '(set: $bag to (a: "oar"))(print: $bag.join(", "))(click: "oar")[[[Row]]]'
    assert verdicts("Harlowe", {"Start": start, "Row": "Away."}, version)["Row"] == verdict


_BAGS = {
    "Harlowe": (
        "(set: $bag to (a:))[[Hall]]",
        '(set: $bag to it + (a: "{}"))[[Hall]]',
        "(if: $bag is an empty)[Bare.](for: each _thing, ...$bag)[_thing, ]"
        '(if: $bag contains "a" and $bag contains "z")[[[Vault]]]',
    ),
    "SugarCube": (
        "<<set $bag to []>>[[Hall]]",
        '<<run $bag.push("{}")>>[[Hall]]',
        "<<if $bag.length>>Heavy.<</if>><<for _i to 0; _i lt $bag.length; _i++>>$bag[_i]<<if _i>>, <</if>><</for>>"
        '<<if $bag.includes("a") and $bag.includes("z")>>[[Vault]]<</if>>',
    ),
}


@pytest.mark.parametrize("format", _BAGS)
def test_a_bag_that_is_only_listed_is_proved_as_a_set(verdicts, format):
    start, take, hall = _BAGS[format]
    rooms = {name: take.format(name) for name in "abcdefghijkl"}
    links = "".join(f"[[{name}]]" for name in rooms)
    found = verdicts(
        format, {"Start": start, "Hall": hall + links + "[[End]]", **rooms, "Vault": "Gold.", "End": "Out."}
    )
    assert found["Vault"] == "impossible"


@pytest.mark.parametrize(
    ("test", "verdict"),
    [
        ("$word.length gt 3 and $word.length lt 5", "reachable"),
        ("$word.length gt 3 and $word.length lt 4", "impossible"),
        ('$word.includes("oar") and $word.includes("net") and $word.length gt 9', "reachable"),
        ('$word.trim().toLowerCase() is "tide" and $word is "rope"', "impossible"),
        ('$word.startsWith("ti") and $word.endsWith("de") and $word isnot "ti"', "reachable"),
        ('$word.split("").reverse().join("") is "edit"', "undecided"),
    ],
)
def test_what_the_player_types(verdicts, test, verdict):
    passages = {
        "Start": '<<textbox "$word" "">>[[Gate]]',
        "Gate": f'<<set $call to "Hail, " + $word>>$call <<if {test}>>[[In]]<</if>>Game over',
        "In": "Warm.",
    }
    assert verdicts("SugarCube", passages)["In"] == verdict


@pytest.mark.parametrize(
    ("test", "verdict"),
    [
        ("Math.random() * 10 lt 0.01", "reachable"),
        ("Math.random() * 10 gt 10", "impossible"),
        ("Math.floor(Math.random() * $sides) + 1 is 6", "reachable"),
        ("Math.floor(Math.random() * $sides + 1) is 7", "impossible"),
        ("Math.round(Math.random() * 2) is 2", "reachable"),
        ("_luck gt 0.31 and _luck lt 0.32", "reachable"),
        ("_luck gt 0.6 and _luck lt 0.3", "impossible"),
    ],
)
def test_random_fractions(verdicts, test, verdict):
    start = f"<<set $sides to 6, _luck to Math.random()>><<if {test}>>[[In]]<</if>>Game over"
    assert verdicts("SugarCube", {"Start": start, "In": "Warm."})["In"] == verdict


def test_a_link_that_a_widget_labels_belongs_to_the_call(read):
    widget = '<<widget "way">><<link _args[0] _args[1]>><</link>><</widget>>'
    story = read("SugarCube", {"Tools [widget]": widget, "Start": '<<way "Row out" "Sea">>', "Sea": "Salt."})
    assert [(each.node, each.name) for each in story.verdicts.choices] == [("Start", "Row out")]


@pytest.mark.parametrize(
    ("after", "verdict", "loops"),
    [("", "impossible", False), ("<<if _i is 2>><<set $seen to true>><</if>>", "reachable", True)],
)
def test_a_loop_in_the_sidebar_is_played_only_if_something_depends_on_it(read, after, verdict, loops):
    listing = "<<for _i to 0; _i lt $bag.length; _i++>><<set _item to $bag[_i]>><<if _item>>_item<</if>><</for>>"
    start = '<<set $bag to ["oar", "net"]>>[[Quay]]'
    passages = {"StoryCaption": listing + after, "Start": start, "Quay": "<<if $seen>>[[Sea]]<</if>>", "Sea": "Salt."}
    story = read("SugarCube", passages)
    assert [story.verdicts.of(each).verdict.value for each in story.outline.places if each.name == "Sea"] == [verdict]
    assert any(block.at and "_i lt" in block.at.text for block in story.program.blocks) is loops


def test_only_a_division_that_may_be_by_zero_is_searched_for_an_error(read):
    story = read("Harlowe", {"Start": "(set: $n to 2)(set: $half to $n / 2)(set: $part to 1 / $n)$half $part"})
    assert [goal.at.text for goal in story.program.goals if isinstance(goal, Failure)] == ["1 / $n"]


@pytest.mark.parametrize(
    ("format", "start"),
    [
        ("SugarCube", "<<set $row to new Array(3).fill(0)>><<set $row[random(2)] to 1>><<if $row[1]>>[[Yes]]<</if>>"),
        ("SugarCube", "<<if Save.autosave.has()>>[[Yes]]<</if>>"),
        ("Harlowe", '(set: $goal to 7, $guess to (num: (prompt: "?", "1")))(if: $guess > $goal)[ [[Yes]] ]'),
        ("Harlowe", "(set: $deck to (shuffled: 1, 2, 3, 4, 5, 6, 7, 8))(if: $deck's 1st is 3)[ [[Yes]] ]"),
    ],
)
def test_a_story_without_scripts_is_decided(read, format, start):
    story = read(format, {"Start": start + " [[Out]]", "Yes": "Air.", "Out": "Rain."})
    assert story.verdicts.open_questions() == []
    assert {story.verdicts.of(each).verdict.value for each in story.outline.places} == {"reachable"}
