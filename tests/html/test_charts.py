"""A manuscript's charts, in a browser."""

import json

import pytest

from tests.stories import chapter, serial

ACTS = "acts:\n  - {chapters: [1, 2], tension: [2, 5]}\n  - {chapters: [3, 6], tension: [6, 9]}\n"


def part(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title, exact=True))


def lanes(page, title):
    """Each row's name and total."""
    names = part(page, title).locator(".names title").all_text_contents()
    return dict(zip(names, part(page, title).locator(".lane > .total:last-child").all_text_contents(), strict=False))


def details(section):
    return section.locator(".details :is(p, blockquote)").all_inner_texts()


def is_on_screen(element):
    box, screen = element.bounding_box(), element.page.viewport_size
    return 0 <= box["x"] <= screen["width"] - box["width"] and 0 <= box["y"] <= screen["height"] - box["height"] + 1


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
    assert details(tension) == [
        "Chapter 2: Day 2",
        "Tension 8 (crisis), declared",
        "Above the range of act 1, 2-5",
        "chapter_2.md",
    ]
    tension.locator(".tick").last.hover()
    assert tension.locator(".reading").inner_text() == "Chapter 6 (not written)"


def test_beats_hooks_characters_and_threads_have_their_rows(mixed):
    assert lanes(mixed, "Beats")["heart-flutter (required)"] == "1"
    assert part(mixed, "Beats").locator(".lane .bad").count() > 0
    assert lanes(mixed, "Hooks")["question"] == "1"
    assert lanes(mixed, "Characters and places") == {"Ilse": "2 ch., last 3"}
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


def test_a_chosen_chapter_stays_open_with_its_file_and_the_sentences_behind_its_estimate(write, report):
    fight = "She screamed as the knife drew blood."
    write({**serial(1, 3), "chapter_2.md": chapter(2) + f"\nThe tea was warm. {fight} It rained.\n"})
    page = report("--only", "tension")
    page.locator(".tick").nth(1).click()
    page.locator("h1").click()
    assert details(page)[0] == "Chapter 2: Day 2"
    assert "chapter_2.md" in details(page)
    assert [each for each in details(page) if each.startswith(f"{fight}line ")]
    page.get_by_role("button", name="Close").click()
    assert page.locator(".details").is_hidden()


def test_the_peak_and_the_slackest_stretch_are_marked(write, report):
    levels = [5, 1, 6, 3, 2, 3, 9, 7]
    write({f"chapter_{n}.md": chapter(n, f"tension: {level}") for n, level in enumerate(levels, 1)})
    page = report("--only", "tension")
    assert page.locator(".extremes").inner_text() == (
        "The peak is chapter 7, at 9. The slackest stretch is chapters 4 to 6, at about 2.7."
    )

    def chapters_under(selector):
        box, ticks = page.locator(selector).bounding_box(), page.locator(".tick").all()
        return [each.text_content() for each in ticks if 0 < each.bounding_box()["x"] - box["x"] < box["width"]]

    assert (chapters_under(".peak path"), chapters_under(".stretch")) == (["7"], ["4", "5", "6"])


@pytest.fixture
def namesakes(write, report):
    write(
        {
            "storylint.yaml": "cast:\n  Ilse: []\n  Bram: []\n  Pip: []\n  Philippa: [Pip]\n",
            "chapter_1.md": chapter(1) + "\nIlse saw Bram, and Ilse saw Pip.\n",
            "chapter_2.md": chapter(2) + "\nIlse saw Pip.\n",
        }
    )
    return report("--only", "entities")


def test_a_readout_starts_with_its_rows_character(namesakes):
    namesakes.locator(".lane").nth(1).locator("rect").hover()
    assert namesakes.locator(".reading p").all_inner_texts()[:4] == [
        "Bram",
        "Appears in 1 chapter, last in chapter 1.",
        "Chapter 1: Day 1",
        "Named 1 time",
    ]
    namesakes.get_by_role("group").first.press("End")
    assert details(namesakes)[0] == "Ilse"
    namesakes.keyboard.press("ArrowDown")
    assert details(namesakes)[0] == "Bram"


def test_a_shared_name_says_why_it_is_not_counted(namesakes):
    assert lanes(namesakes, "Characters and places")["Pip"] == "shared name"
    assert namesakes.locator(".plain li").inner_text() == "Pip is not counted, since it could mean Pip or Philippa."
    assert "not counted: its name is shared" in namesakes.locator("pre").text_content()


def test_a_partly_paid_thread_is_not_paid_off(write, report):
    threads = [
        {"content": "the seal", "status": "部分回收", "planted_chapter": 1, "resolved_chapter": 2},
        {"content": "the map", "status": "已回收", "planted_chapter": 1, "resolved_chapter": 2},
    ]
    write({**serial(1, 2, 3), ".webnovel/state.json": json.dumps({"plot_threads": {"foreshadowing": threads}})})
    page = report("--only", "threads")
    assert lanes(page, "Threads") == {"the seal": "partly paid", "the map": "closed"}
    assert [page.locator(".lane").nth(n).locator(".paid").count() for n in (0, 1)] == [0, 1]
    page.locator(".lane .partly").click()
    assert {"Partly pays: the seal", "Pays off: the map"} <= set(details(page))


def test_on_a_phone_names_and_readouts_stay_on_the_screen(write, report):
    write(serial(*range(1, 41), front_matter="tension: 5\nhook: question"))
    page = report("--only", "tension,hooks")
    page.set_viewport_size({"width": 390, "height": 700})
    for title, name in (("Tension", "crisis"), ("Hooks", "question")):
        section = part(page, title)
        section.locator(".tick").last.hover()
        assert section.locator(".scroll").evaluate("each => each.scrollLeft") > 300
        assert is_on_screen(section.locator(".label", has_text=name))
        assert is_on_screen(section.locator(".reading"))
        section.locator(".tick").last.click()
        assert details(section)[0] == "Chapter 40: Day 40"
        assert is_on_screen(section.locator(".details"))
