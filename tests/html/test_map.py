"""The story map, in a browser."""

import json

import pytest

from storylint.output.html import playthroughs

GATED = """
start_node: hall
nodes:
  hall:
    narrative: A hall.
    choice:
      prompt: Well?
      options:
        - {id: knock, text: Knock, next_node: study}
  study:
    narrative: A study.
    precondition: {type: has_item, item: key}
    blocked_next_node: yard
    choice:
      prompt: Well?
      options:
        - {id: sit, text: Sit, next_node: home}
"""


@pytest.fixture
def heist(report, repository):
    return report(repository / "scenarios/faulty/heist.yaml")


def names(page, selector):
    return [title.split(",")[0] for title in page.locator(f"{selector} > title").all_text_contents()]


def steps(page):
    return [text.split("\n") for text in page.locator(".account ol li").all_inner_texts()]


def map_width(page):
    return page.locator(".map").bounding_box()["width"]


def corridor(length):
    def node(n):
        targets = [f"room{n + 1}" if n + 1 < length else "out", f"room{max(n - 3, 0)}"]
        options = [{"id": f"to_{target}", "text": "Go", "next_node": target} for target in targets]
        return {"narrative": "A room.", "choice": {"prompt": "Well?", "options": options}}

    nodes = "".join(f"  room{n}: {json.dumps(node(n))}\n" for n in range(length))
    return f"name: Corridor\nstart_node: room0\nnodes:\n{nodes}endings:\n  out: {{type: victory, narrative: Air.}}\n"


def test_faults_are_marked_in_words(heist):
    assert heist.locator(".spot > title").all_text_contents() == [
        "lobby, start",
        "corridor",
        "office, impossible",
        "vault, can trap",
        "loading_bay",
        "encore, victory ending",
        "day_in_court, impossible, victory ending",
        "empty_handed, unchanged ending",
        "ofice, missing",
    ]
    assert heist.locator(".spot.soft_lock .remark").all_text_contents() == ["! can trap"]
    links = heist.eval_on_selector_all(".link.dead, .link.conditional", "all => all.map(each => each.dataset.link)")
    assert sorted(links) == ["1-5", "2-1", "2-6", "3-4"]


def test_an_ending_lights_its_playthrough(heist):
    heist.locator(".pick[data-spot]", has_text="encore").click()
    assert names(heist, ".spot.lit") == ["lobby", "corridor", "vault", "loading_bay", "encore"]
    assert heist.locator(".link.lit").count() == 4
    assert heist.locator(".badges text").all_text_contents() == ["1", "2", "3", "4"]
    assert steps(heist)[0] == ["lobby", "Wish him a quiet shift"]


def test_a_trap_shows_its_point_of_no_return_and_replaces_what_was_lit(heist):
    heist.locator(".pick[data-spot]", has_text="encore").click()
    heist.locator(".finding", has_text="can never finish").get_by_role("button", name="Show on the map").click()
    assert names(heist, ".spot.lit") == ["lobby", "corridor", "vault"]
    assert heist.locator(".badges text").all_text_contents() == ["1", "2", "point of no return"]
    assert steps(heist) == [
        ["lobby", "Sell it. There are always the air ducts"],
        ["corridor", "Take the duct, and drop into the vault", "point of no return"],
    ]
    assert heist.locator(".pick[aria-pressed=true]").count() == 1


def test_a_finding_with_no_playthrough_of_its_own_lights_the_way_to_its_node(heist):
    heist.locator(".pick", has_text="bluff_guard").click()
    assert names(heist, ".spot.lit") == ["lobby", "corridor"]
    assert "impossible: needs nerve 8" in heist.locator(".account ul").inner_text()


def test_an_unreachable_ending_says_why_and_leads_to_the_finding_that_causes_it(heist):
    heist.locator(".pick[data-spot]", has_text="day_in_court").click()
    assert steps(heist) == []
    assert "No player gets here: " in heist.locator(".account").inner_text()
    heist.locator(".account .cause").click()
    assert "ofice" in heist.locator(".pick[aria-pressed=true]").inner_text()


def test_an_option_names_its_condition(heist):
    heist.locator(".spot", has_text="vault").click()
    assert "needs the item keycard" in heist.locator(".account ul").inner_text()


def test_a_place_is_found_by_typing_and_survives_a_reload(heist):
    heist.locator(".canvas").press("/")
    heist.keyboard.type("Loading B")
    heist.keyboard.press("Enter")
    assert names(heist, ".spot.goal") == ["loading_bay"]
    heist.reload()
    assert names(heist, ".spot.goal") == ["loading_bay"]
    heist.get_by_role("searchbox").fill("co")
    assert [each.split("\n")[0] for each in heist.locator(".matches button").all_inner_texts()] == [
        "corridor",
        "encore",
        "day_in_court",
    ]
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        heist.keyboard.press(key)
    assert names(heist, ".spot.goal") == ["encore"]
    heist.locator(".pick", has_text="can never finish").click()
    heist.reload()
    assert "can never finish" in heist.locator(".pick[aria-pressed=true]").inner_text()
    heist.get_by_role("searchbox").fill("zzz")
    assert heist.locator(".matches").inner_text() == "No place has such a name."


def test_a_lit_route_keeps_its_names_legible(write, report):
    write({"s.yaml": corridor(20)})
    page = report("--only", "verdicts")
    page.locator(".pick[data-spot]").click()
    assert page.locator(".spot.goal .name").bounding_box()["height"] >= 11


def test_on_a_phone_the_chosen_places_account_is_in_sight(heist):
    heist.set_viewport_size({"width": 390, "height": 700})
    for chosen in (heist.locator(".spot.start"), heist.locator(".pick[data-spot]").last, heist.locator(".jump").first):
        chosen.click()
        assert 0 < heist.locator(".account h4").bounding_box()["y"] < 600
        assert heist.locator(".canvas").bounding_box()["y"] > -170


def test_a_playthrough_follows_a_shut_gate(write, report):
    write({"s.yaml": GATED + "endings:\n  home: {narrative: Home.}\n  yard: {narrative: Out.}\n"})
    page = report()
    page.locator(".pick[data-spot]", has_text="yard").click()
    assert names(page, ".spot.lit") == ["hall", "study", "yard"]
    assert page.locator(".link.lit").count() == 2
    assert page.locator(".account .gate").inner_text() == "Turned back at study, which needs the item key."
    assert page.locator(".badges .gate").text_content() == "turned back"


def test_the_keyboard_walks_the_story(heist):
    heist.locator(".canvas").press("Enter")
    heist.locator(".account ul button").first.press("Enter")
    assert names(heist, ".spot.goal") == ["corridor"]
    assert heist.evaluate("document.activeElement.closest('.account') !== null")
    heist.keyboard.press("Escape")
    assert heist.locator(".lit").count() == 0
    assert heist.evaluate("document.activeElement.className") == "canvas"


def test_the_map_zooms_and_pans(heist):
    canvas, fitted = heist.locator(".canvas"), map_width(heist)
    canvas.press("+")
    heist.get_by_role("button", name="Zoom in").click()
    assert map_width(heist) > 1.5 * fitted
    before = heist.locator(".map").bounding_box()
    heist.mouse.move(400, 500)
    heist.mouse.down()
    heist.mouse.move(360, 470, steps=3)
    heist.mouse.up()
    after = heist.locator(".map").bounding_box()
    assert (before["x"] - after["x"], before["y"] - after["y"]) == pytest.approx((40, 30), abs=1)
    assert heist.locator(".lit").count() == 0
    canvas.press("0")
    assert map_width(heist) == pytest.approx(fitted, rel=0.03)


def test_the_grid_has_nine_cells(heist):
    cells = zip(*(heist.locator(f".grid {part}").all_inner_texts() for part in ("strong", ".state")), strict=True)
    assert [name for name, state in cells if state == "missing"] == ["Discovery", "Constraint", "Deferral", "Fate"]
    assert heist.locator(".grid strong").count() == 9


def test_a_large_story_is_drawn_whole_and_its_endings_come_first(write, report, monkeypatch):
    monkeypatch.setattr(playthroughs, "_MOST_STEPS", 1000)
    write({"s.yaml": corridor(350)})
    page = report("--only", "verdicts")
    assert page.locator(".spot").count() == 351
    assert "links will show only with a chosen place" in page.locator(".explorer").inner_text()
    page.locator(".pick[data-spot]").click()
    assert page.locator(".link.lit").count() == page.locator(".account ol li").count() == 350
    page.locator(".spot").nth(348).click()
    assert "no room" in page.locator(".account").inner_text()


def test_names_fit_their_boxes_and_can_be_read_at_91_nodes(report, corpus):
    page = report(corpus / "scenarios/the_yabba.yaml")
    widths = page.eval_on_selector_all(".spot text", "all => all.map(each => each.getBBox().width)")
    assert max(widths) <= 160
    assert page.locator(".spot.start .name").bounding_box()["height"] >= 10
