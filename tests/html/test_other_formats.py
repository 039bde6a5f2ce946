"""The graph, the map and the sections of ink and Twine stories."""

import json

import pytest

from tests.html.test_map import names, steps
from tests.html.test_page import MARKUP
from tests.lsp.stories import CELLAR, HOUSE, MANOR, ROOMS

INK = {"house.ink": HOUSE, "cellar.ink": CELLAR}
TWEE = {"manor.twee": MANOR, "rooms.twee": ROOMS}


def drawn(cli):
    return [line.strip() for line in cli("graph", ".").stdout.splitlines()[1:] if not line.startswith("  class")]


def test_the_graph_of_ink(write, cli):
    write(INK)
    assert drawn(cli) == [
        'n1[["(top)<br>(start)"]]',
        'n2(["cellar<br>(ending)"])',
        'n3(["cellar#46;vault<br>(ending)"])',
        'n4["hall"]',
        "n1 -.-> n4",
        'n2 -->|"Look around (if)"| n3',
        'n4 -->|"take"| n4',
        'n4 -->|"Go down"| n2',
    ]


def test_the_graph_of_twee_marks_what_is_shut_or_missing(write, cli):
    write({**TWEE, "rooms.twee": ROOMS.replace("if $key", "if not $key").replace("[[Leave", "[[Shed]] [[Leave")})
    assert drawn(cli)[:-1] == [
        'n1[["Hall<br>(start)"]]',
        'n2["Attic"]',
        'n3(["Roof<br>(ending, unreachable)"])',
        'n4(["Street<br>(ending)"])',
        'n5["Shed<br>(missing)"]',
        'n1 -->|"Go up"| n2',
        'n2 -.-x|"Climb out (impossible)"| n3',
        'n2 -->|"Leave"| n4',
        "n2 --> n5",
    ]


def test_a_way_back_to_every_page_is_not_drawn(write, cli):
    rooms = "".join(f":: R{n}\n[[R{n + 1}]] [[Bag]]\n" for n in range(8))
    write({"s.twee": MANOR.replace("Attic", "R0") + f"{rooms}:: R8 [ending]\nOut.\n:: Bag\n<<return>>\n"})
    assert not [line for line in drawn(cli) if "Return" in line]


@pytest.mark.parametrize(("files", "variable", "ending"), [(INK, "lamp", "cellar.vault"), (TWEE, "$key", "Roof")])
def test_the_sections_that_any_format_has(write, cli, files, variable, ending):
    write(files)
    [story] = json.loads(cli("analyze", "--format", "json").stdout)["stories"]
    assert [(each["name"], len(each["set"]), len(each["read"])) for each in story["variables"]] == [(variable, 1, 1)]
    assert ending in [route["ending"] for route in story["routes"]]
    assert (story["branching"]["choice_nodes"], story["cycles"]) == (2, {"loops": []})
    assert "grid" not in story


def test_a_route_lights_the_knots_that_it_passes_without_a_choice(write, report):
    write({**INK, "house.ink": HOUSE.replace("-> cellar", "-> stairs") + "=== stairs\nSteep. -> cellar\n"})
    page = report()
    page.locator(".pick[data-spot]", has_text="cellar.vault").click()
    assert sorted(names(page, ".spot.lit")) == ["(top)", "cellar", "cellar.vault", "hall", "stairs"]
    assert page.locator(".link.lit").count() == 5
    assert steps(page) == [["hall", "Take it"], ["Go down"], ["cellar", "Look around"]]
    assert "cellar.ink, line 6" in page.locator(".account").inner_text()


def test_a_link_names_the_condition_around_it_and_its_text_stays_text(write, report):
    write({**TWEE, "manor.twee": MANOR.replace("The Manor", MARKUP).replace("Go up", "&lt;b id=bold&gt;")})
    page = report()
    page.locator(".spot", has_text="Attic").click()
    assert "needs $key" in page.locator(".account ul").inner_text()
    assert (page.locator("h1").inner_text(), page.locator("#bold").count()) == (MARKUP, 0)


def test_an_excerpt_of_a_published_page_is_readable(write, report):
    passage = '<tw-passagedata pid="1" name="Hall">A &quot;door&quot;. [[Go-&gt;Yard]] &amp; on.</tw-passagedata>'
    write({"s.html": f'<tw-storydata name="S" startnode="1" format="Harlowe">{passage}</tw-storydata>'})
    assert report().locator(".finding.error blockquote").inner_text() == 'A "door". [[Go->Yard]] & on.'


def test_a_route_goes_on_until_play_stops(write, cli):
    write({"story.ink": "-> quay\n== quay\n* [Wait] Rain.\n- * [Go home] -> END\n"})
    assert "quay/Wait > quay/Go home" in cli("analyze", "--only", "routes").stdout
