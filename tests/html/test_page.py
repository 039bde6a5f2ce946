"""The page as a whole."""

import json
import os
import re
import subprocess
import sys

import pytest

from storylint.output.html import story
from tests.stories import SOUND, TYPO, chapter, serial

MARKUP = "</script></title><b id=\"bold\" x='y'>{policy}&amp;<a href=#top>##[x]`<i>`"


def channels(colour):
    return [int(each) / 255 for each in re.findall(r"\d+", colour)[:3]]


def luminance(colour):
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels(colour))
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_every_run_gives_the_same_utf8_whatever_the_console(write, cli):
    folder = write({"s.yaml": TYPO.replace("The Last Ferry", "마지막 배 最后的渡船"), **serial(1, 2, 3)})
    environment = {**os.environ, "PYTHONHASHSEED": "1", "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "storylint", "analyze", "--format", "html"]
    printed = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert printed.stderr == b""
    assert cli("analyze", "--format", "html", "-o", "report.html").output == ""
    assert (folder / "report.html").read_bytes() == printed.stdout
    assert "<h1>마지막 배 最后的渡船</h1>" in printed.stdout.decode()


def test_story_text_stays_text(write, report, cli):
    text = json.dumps(MARKUP)
    scenario = SOUND.replace("quay:", f"{text}:").replace("start_node: quay", f"start_node: {text}")
    for words in ("The Last Ferry", "Jump aboard", "The ferry carries you home."):
        scenario = scenario.replace(words, text)
    front_matter = f"title: {text}\nplants: [{text}]\ncharacters: [{text}]\nhook: {text}\nbeats: [{text}]"
    write(
        {
            "s.yaml": scenario.replace("next_node: stranded", f"next_node: {json.dumps(MARKUP + '2')}"),
            "book/chapter_1.md": chapter(1, front_matter) + f"\nTODO: {MARKUP}\n",
            "book/chapter_2.md": chapter(2),
        }
    )
    page = report()
    for pick in page.locator(".pick").all():
        pick.click()
    page.locator(".pick[data-spot]", has_text="homecoming").click()
    page.locator(".chart .scroll").last.press("Home")
    assert page.locator(".account ol li").inner_text() == f"{MARKUP}\n{MARKUP}"
    assert f"Plants: {MARKUP}" in page.locator(".details p").all_inner_texts()
    assert MARKUP in page.locator("h1").all_inner_texts()
    assert [page.locator(each).count() for each in ("#bold", "i", "script", "a:not([href^='#story-'])")] == [0, 0, 1, 0]
    assert "##[" not in cli("analyze", "--format", "html").stdout


def test_the_policy_allows_only_the_pages_own_style_and_script(write, report):
    write({"s.yaml": SOUND})
    policy = report().locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert re.sub(r"sha256-[^']+", "hash", policy) == (
        "default-src 'none'; style-src 'hash'; script-src 'hash'; base-uri 'none'; form-action 'none'"
    )


def test_stories_share_a_page_and_keep_to_themselves(write, report):
    write({"a.yaml": SOUND, "b.yaml": SOUND.replace("The Last", "The First")})
    page = report()
    assert page.locator(".contents a").all_inner_texts() == ["The Last Ferry", "The First Ferry"]
    page.locator("#story-2 .pick[data-spot]").first.click()
    assert [page.locator(f"#story-{n} .spot.lit").count() for n in (1, 2)] == [0, 2]


def test_the_contents_give_each_storys_counts_and_each_story_leads_back(write, report):
    write({"a.yaml": TYPO, **serial(1, 2)})
    page = report()
    entries = page.locator(".contents ol > li")
    assert "2 chapters" in entries.first.inner_text()
    assert "1 error" in entries.last.inner_text()
    entries.last.locator("a").click()
    assert page.locator(".contents").bounding_box()["y"] < -100
    page.locator("#story-2").get_by_role("link", name="All stories").first.click()
    assert page.locator(".contents").bounding_box()["y"] == pytest.approx(0, abs=1)


@pytest.mark.parametrize("only", [(), ("--only", "grid")])
def test_an_unreadable_scenario_says_why(write, report, only):
    write({"s.yaml": "nodes:\n  quay: [unclosed\n"})
    page = report(*only, status=1)
    assert page.locator("h2").all_inner_texts() == ["This file could not be read"]
    assert page.locator(".findings summary strong").all_inner_texts() == ["syntax-error"]
    assert page.locator(".finding .message").is_visible()


def test_a_part_that_fails_is_named_and_the_rest_is_kept(write, report, monkeypatch):
    monkeypatch.setattr(story, "story_map", lambda *_: 1 / 0)
    write({"s.yaml": SOUND})
    page = report(status=2)
    assert "This report is incomplete" in page.locator(".failure").first.inner_text()
    assert page.locator(".grid strong").count() == 9


def test_without_scripts_the_map_and_findings_still_show(write, report):
    write({"s.yaml": TYPO})
    page = report(java_script_enabled=False)
    assert page.locator(".spot.missing").is_visible()
    assert page.locator(".finding.error mark").inner_text() == "homecomming"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_in_either_theme(report, repository, scheme):
    page = report(repository / "scenarios/faulty/heist.yaml", color_scheme=scheme)

    def shade(selector, name):
        return luminance(page.locator(selector).first.evaluate(f"each => getComputedStyle(each).{name}"))

    assert (shade("body", "backgroundColor") < 0.5) == (scheme == "dark")
    for front, back in (
        (shade(".quiet", "color"), shade("body", "backgroundColor")),
        (shade("a", "color"), shade("body", "backgroundColor")),
        *(
            (shade(f".spot.{mark} .remark", "fill"), shade(f".spot.{mark} rect", "fill"))
            for mark in ("ending", "unreachable", "soft_lock")
        ),
    ):
        assert (max(front, back) + 0.05) / (min(front, back) + 0.05) >= 4.5


def test_a_narrow_window_does_not_scroll_sideways(report, repository):
    page = report(repository / "scenarios/faulty")
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
