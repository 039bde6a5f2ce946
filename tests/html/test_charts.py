"""A manuscript's charts, in a browser."""

import pytest

from tests.stories import chapter, serial

ACTS = "acts:\n  - {chapters: [1, 2], tension: [2, 5]}\n  - {chapters: [3, 6], tension: [6, 9]}\n"


def part(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title, exact=True))


def lanes(page, title):
    """Each row's name and total."""
    script = "all => all.map(lane => [lane.querySelector('title').textContent, lane.lastChild.textContent])"
    return dict(part(page, title).locator(".lane").evaluate_all(script))


@pytest.fixture
def mixed(write, report):
    write(
        {
            "storylint.yaml": f"genre: romance\n{ACTS}cast:\n  Ilse: []\n",
            "chapter_1.md": chapter(
                1, "tension: 3\nbeats: [heart-flutter]\nhook: question\nplants: [the key, the debt]"
            ),
            "chapter_2.md": chapter(2, "tension: 8\nbeats: []\nhook: none\ncharacters: [Ilse]\npays_off: [the key]"),
            "chapter_3.md": chapter(3) + "\nIlse shut the book.\n",
        }
    )
    return report()


def test_estimates_look_unlike_declared_values(mixed):
    dots = part(mixed, "Tension").locator(".chart circle")
    fills = dots.evaluate_all("all => all.map(each => getComputedStyle(each).fill)")
    assert fills[0] == fills[1] != fills[2] == "rgb(255, 255, 255)"
    curves = part(mixed, "Tension").locator(".chart .curve")
    assert curves.evaluate_all("all => all.map(each => getComputedStyle(each).strokeDasharray)") == ["none", "5px, 3px"]


def test_the_curve_lies_over_the_bands_of_the_acts(mixed):
    tension = part(mixed, "Tension")
    band = tension.locator(".chart .act").first.bounding_box()
    within, above = (tension.locator(".chart circle").nth(n).bounding_box()["y"] for n in (0, 1))
    assert above < band["y"] < within < band["y"] + band["height"]
    assert tension.locator(".tick").all_text_contents() == list("123456")


def test_the_keyboard_and_the_pointer_read_a_chapter_out(mixed):
    tension = part(mixed, "Tension")
    tension.get_by_role("group").press("Home")
    mixed.keyboard.press("ArrowRight")
    assert tension.locator(".reading p").all_inner_texts() == [
        "Chapter 2: Day 2",
        "Tension 8 (crisis), declared",
        "Above the range of act 1, 2-5",
    ]
    tension.locator(".tick").last.hover()
    assert tension.locator(".reading").inner_text() == "Chapter 6 (not written)"


def test_beats_hooks_characters_and_threads_have_their_rows(mixed):
    assert lanes(mixed, "Beats")["heart-flutter (required)"] == "1"
    assert part(mixed, "Beats").locator(".lane .bad").count() > 0
    assert lanes(mixed, "Hooks")["question"] == "1"
    assert lanes(mixed, "Characters and places") == {"Ilse": "2 ch."}
    assert lanes(mixed, "Threads") == {"the debt": "open", "the key": "closed"}
    assert part(mixed, "Pacing axes").locator(".axis").count() == 5


def test_emotional_architecture_is_drawn_where_it_is_used(report, repository):
    page = report(repository / "scenarios/sound/platform-four")
    assert {"relationship", "ache", "micro-moments"} <= lanes(page, "Emotional architecture").keys()
    assert part(report(repository / "scenarios/sound/eleven-minutes"), "Emotional architecture").count() == 0


def test_300_chapters_fit_the_page_with_ticks_that_do_not_touch(write, report):
    write(serial(*range(1, 301), front_matter="tension: 5"))
    page = report("--only", "tension")
    assert page.locator(".chart circle").count() == 300
    assert page.locator(".chart .scroll").evaluate("each => each.scrollWidth <= each.clientWidth")
    edges = page.eval_on_selector_all(".tick", "all => all.map(t => t.getBBox()).flatMap(b => [b.x, b.x + b.width])")
    assert edges == sorted(edges)


def test_only_and_through_apply(write, report):
    write(serial(1, 2, 3, 4))
    page = report("--only", "tension", "--through", "2")
    assert page.locator("h2").all_inner_texts() == ["Tension", "In detail"]
    assert page.locator(".chart circle").count() == 2
    assert "through chapter 2" in page.locator("header").inner_text()


def test_a_far_off_chapter_number_takes_one_column(write, report):
    write({**serial(1, 3), "chapter_90000.md": chapter(4)})
    assert report("--only", "tension").locator(".tick").all_text_contents() == ["1", "2", "3", "90000"]


def test_the_beats_chart_says_how_to_read_it(mixed):
    assert "A taller bar is more of them" in part(mixed, "Beats").locator(".lead").inner_text()
