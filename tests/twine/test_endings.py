"""An ending or an accident."""

import pytest

from tests.twine.stories import twee

WIND = {"Deck": "Wind."}


def locked(vault, header="Vault"):
    start = "(set: $key to false)[[Shed]] [[go in->Vault]]"
    return {"Start": start, "Shed": "(set: $key to true)[[Vault]]", header: vault, "Out": "Air."}


@pytest.mark.parametrize("idle", ["", '(link: "knock")[Nothing.]'])
def test_a_page_with_every_link_hidden_is_a_soft_lock(lint, idle):
    [finding] = lint({"story.twee": twee("Harlowe", locked(idle + "A door. (if: $key)[[[Out]]]"))})
    assert (finding.rule, finding.severity, finding.passage) == ("soft-lock", "warning", "Vault")
    assert [step.text for step in finding.witness] == ["go in"]


def test_an_ending_may_hide_its_links(found):
    assert found("Harlowe", locked("(if: $key)[[[Out]]](else:)[You die of thirst.]")) == []
    assert found("Harlowe", locked("(if: $key)[[[Out]]]", "Vault [ending]")) == []
    assert found("Harlowe", locked("(if: $key)[[[Out]]]"), files={"storylint.yaml": "endings: [Vault]"}) == []


def test_a_sidebar_that_only_returns_is_no_way_out(found):
    passages = {
        "StoryCaption": '<<if passage() isnot "Bag">>[[Bag]]<</if>>',
        "Bag": "<<return>>",
        "Start": "[[with a key|Vault][$key to true]] [[without|Vault]]",
        "Vault": "<<if $key>>[[Out]]<</if>>",
        "Out": "Air.",
    }
    assert [rule for rule, _ in found("SugarCube", passages)] == ["soft-lock"]


def test_a_loop_without_a_hidden_link_may_be_the_last_act(lint):
    def loop(size):
        rooms = {f"Room {n}": f"[[Room {(n + 1) % size}]]" for n in range(size)}
        return {"story.twee": twee("Harlowe", {"Start": "[[Room 0]] [[Deck]]", **WIND, **rooms})}

    assert [(each.rule, each.severity) for each in lint(loop(2))] == [("soft-lock", "note")]
    assert lint(loop(6)) == []
    closing = {"Start": "[[Last]] [[Deck]]", **WIND, "Last": "The end. [[Names]]", "Names": "[[Last]]"}
    assert lint({"story.twee": twee("Harlowe", closing)}) == []


def test_a_hidden_link_that_only_leads_round_is_no_sign_of_an_accident(lint):
    passages = {"Start": "[[Deck]] [[Bench]]", "Bench": "[[Bench]] (if: $on is 1)[ [[again->Bench]] ]", **WIND}
    assert [each.severity for each in lint({"story.twee": twee("Harlowe", passages)}, "soft-lock")] == ["note"]


def test_a_room_off_the_start_is_no_ending(found):
    start = "(if: $spent is 0)[[[Deck]]][[Shop]]"
    findings = found("Harlowe", {"Start": start, "Shop": "(set: $spent to 1)[[Start]]", **WIND})
    assert [rule for rule, _ in findings] == ["soft-lock"]


def test_a_failed_save_is_no_trap(found):
    start = '(link: "Save")[(if: (save-game: "A"))[(link: "Load")[(load-game: "A")]](else:)[It did not work.]]'
    assert found("Harlowe", {"Start": start}) == []


def test_an_escape_is_an_ending(found):
    door = "(if: $key is 0)[Locked. [[Shelf]]](if: $key is 1)[You have escaped!]"
    assert (
        found("Harlowe", {"Start": "[[Door]] [[Deck]]", "Door": door, "Shelf": "(set: $key to 1)[[Door]]", **WIND})
        == []
    )


def test_a_tick_that_an_event_waits_for_is_a_way_on(found):
    start = '(checkbox: 2bind $ok, "agree")(event: when $ok is true)[[[Deck]]]'
    assert found("Harlowe", {"Start": start, **WIND}, "3.3.9") == []


@pytest.mark.parametrize(
    ("format", "vault"),
    [
        ("Harlowe", '(set: $word to (prompt: "Word?", ""))(if: $word is "tide")[ [[Out]] ](else:)[Too bad.]'),
        ("Harlowe", "(set: $roll to (random: 1, 2))(if: $roll is 1)[You slip.](if: $roll is 2)[ [[Out]] ]"),
        ("Harlowe", '(if: (random: 1, 2) is 1)[(go-to: "Out")](else:)[(print: "No " + "luck.")]'),
        ("Harlowe", '|box>[(link: "jump")[(replace: ?box)[A splash.]] [[Out]]]'),
        ("Harlowe", "You have failed them all. (if: (random: 1, 2) is 1)[ [[Out]] ]"),
        ("SugarCube", "<<if random(1, 2) is 1>>[[Out]]<<else>>You slip.<</if>>"),
    ],
)
def test_text_in_place_of_a_link_may_be_an_ending(lint, format, vault):
    findings = lint({"story.twee": twee(format, {"Start": "[[Vault]]", "Vault": vault, "Out": "Air."})})
    assert [(each.rule, each.severity) for each in findings] == [("soft-lock", "note")]


@pytest.mark.parametrize(
    "vault",
    [
        "(if: (random: 1, 2) is 1)[Rain.](else:)[Sun.](if: $key)[ [[Out]] ]",
        "(if: $lamp is 0)[Dark.](if: $key)[(if: $lamp is 0)[ [[Out]] ]]",
        "(if: $key)[Hm.](if: (random: 1, 2) is 1)[ [[Out]] ]",
        "(set: $roll to (random: 1, 3))(if: $roll is 1)[You slip.](if: $roll is 2 or $key)[ [[Out]] ]",
    ],
)
def test_a_case_for_which_nothing_was_written_is_an_accident(lint, vault):
    findings = lint({"story.twee": twee("Harlowe", locked(vault))}, "soft-lock")
    assert [each.severity for each in findings] == ["warning"]


def test_a_click_may_show_the_words_for_the_next(found):
    start = 'A shed. (click-append: "shed")[ A hatch.](click-append: "hatch")[ [[Deck]] ]'
    assert found("Harlowe", {"Start": start, **WIND}) == []
