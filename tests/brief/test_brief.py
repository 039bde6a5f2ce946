import json

import pytest

import storylint


def chapters(*fronts, settings=""):
    written = {
        f"chapter_{n}.md": f"---\n{front}\n---\n" * bool(front) + "stone " * 200 for n, front in enumerate(fronts, 1)
    }
    return written | {"storylint.yaml": settings}


@pytest.fixture
def points(write):
    def points(files, topic, **options):
        [story] = storylint.analyze(write(files), only=["brief"], **options)["stories"]
        return [each for each in story["brief"]["points"] if each["topic"] == topic]

    return points


def test_the_brief_is_bare_and_in_order_of_urgency(write, cli):
    plants = "plants: [{name: the debt, due: 9}, {name: the brass key, due: 2}, the scar]\ncharacters: [Tobin, Mara]"
    fronts = [f"tension: {level}\nhook: question\nbeats: []\ncharacters: [Mara]" for level in (4, 5, 6)]
    fronts[0] = fronts[0].replace("characters: [Mara]", plants)
    settings = """
genre: mine
genres: {mine: {beats: {jealousy: {need: required, per_chapter: [1, 2]}}}}
cast: [Mara, Tobin]
rules: {long-absence: {chapters: 2}}
"""
    write(chapters(*fronts, settings=settings))
    assert cli("analyze", "--only", "brief").stdout.splitlines() == [
        "BRIEF FOR CHAPTER 4",
        "Overdue threads. Pay off at least one, starting from the top:",
        "- `the brass key` was due in chapter 2.",
        "Threads that are due soon. Pay them off, or prepare their payoffs:",
        "- `the debt` is due in chapter 9.",
        "Beats that are owed:",
        "- Write at least 1 of the beat `jealousy`, which the genre needs in every chapter.",
        "Tension:",
        "- Aim for a tension of 6 to 8, on a scale from 1 (calm) to 10 (the utmost crisis).",
        "- Tension rose to 6.0 in chapter 3.",
        "Hooks:",
        "- Take up the hook that ends chapter 3.",
        "- `the scar` has been open since chapter 1. Keep it alive.",
        "- The hook type `question` ends the last 3 chapters, so end this one in another way.",
        "Characters who have long been absent. Bring one back, or remind the reader of them:",
        "- `Tobin` was last seen in chapter 1.",
        "Length:",
        "- Write between 140 and 260 words.",
    ]


def test_a_thread_is_judged_as_it_stood_at_the_chapter(points):
    files = chapters("plants: [{name: the key, due: 2}]", "", "", "pays_off: [the key]")
    assert [each["text"] for each in points(files, "due_threads", through=1)] == ["`the key` is due in this chapter."]
    assert [each["due"] for each in points(files, "overdue_threads", through=2)] == [2]
    assert points(files, "overdue_threads") == []


def test_the_last_chapter_owes_every_thread_and_no_hook(points):
    files = chapters("plants: [the scar]", "hook: none", settings="chapters: 3")
    assert [each["thread"] for each in points(files, "due_threads")] == ["the scar"]
    assert points(files, "hooks") == []


@pytest.mark.parametrize(("written", "owed"), [(3, False), (4, True)])
def test_a_beat_is_owed_one_chapter_before_it_is_missed(points, written, owed):
    files = chapters(*["beats: [heart-flutter]"] * written, settings="genre: romance")
    assert ("push-pull" in [each["id"] for each in points(files, "beats")]) == owed


@pytest.mark.parametrize(
    ("levels", "settings", "aim"),
    [
        ([3, 4], "", (4, 6)),
        ([4, 9], "", (5, 7)),
        ([8] * 5, "", (4, 5)),
        ([3] * 5, "", (5, 7)),
        ([3] * 5, "acts: [{chapters: [1, 9], tension: [2, 6]}]", (5, 6)),
        ([8] * 5, "acts: [{chapters: [1, 9], tension: [7, 9]}]", (7, 9)),
        ([3, 3], "acts: [{chapters: [1, 2], tension: [2, 4]}, {chapters: [3, 9], tension: [5, 8]}]", (5, 8)),
    ],
)
def test_there_is_one_range_of_tension_to_aim_for(points, levels, settings, aim):
    first, *_ = points(chapters(*(f"tension: {level}" for level in levels), settings=settings), "tension")
    assert (first["low"], first["high"]) == aim


def test_a_type_of_hook_is_overused_without_a_run(points):
    files = chapters(*(f"hook: {kind}" for kind in ["question", "question", "twist"] * 3))
    assert [(each["type"], each["count"]) for each in points(files, "hooks") if "type" in each] == [("question", 6)]


@pytest.mark.parametrize("sizes", [[20, 20, 60], [20, 20, 20, 300, 40], [90, 90, 300, 20, 90]])
def test_no_length_is_asked_for_that_is_too_short(write, points, cli, sizes):
    files = {f"chapter_{n}.md": "stone " * size for n, size in enumerate(sizes, 1)}
    [aim] = points(files, "length")
    assert f"between {aim['low']} and {aim['high']} words" in cli("analyze", "--only", "guidance").stdout
    report = storylint.check(write({**files, "chapter_9.md": "stone " * aim["low"]}), select=["short-chapter"])
    assert 9 not in [each.chapter for each in report]


def test_a_serial_of_stubs_is_asked_for_whole_chapters(points):
    files = {f"第{n}章.md": "渡船按时靠岸。\n\n" * 20 for n in (1, 2, 3)}
    assert [each["text"] for each in points(files, "length")] == ["Write between 500 and 1,000 characters."]


def test_an_empty_file_awaits_the_next_chapter(write, cli):
    write({**chapters("", ""), "chapter_3.md": "# Chapter 3\n"})
    assert cli("analyze", "--only", "brief").stdout.startswith("BRIEF FOR CHAPTER 3\n")


def test_a_finished_book_has_no_brief(write, cli):
    write(chapters("", "", settings="chapters: 2"))
    assert cli("analyze", "--only", "brief").stdout == "There is no brief, since the book is finished.\n"
    assert cli("analyze", "--only", "brief", "--through", 1).stdout.startswith("BRIEF FOR CHAPTER 2\n")


def test_text_cuts_a_long_list_short_and_json_does_not(write, cli):
    write(chapters(f"plants: [{', '.join(f'{{name: key {n}, due: 2}}' for n in range(13))}]", ""))
    brief = json.loads(cli("analyze", "--only", "brief", "--format", "json").stdout)["stories"][0]["brief"]
    assert sum(each["topic"] == "overdue_threads" for each in brief["points"]) == 13
    assert "- There are 3 more.\n" in brief["text"]


@pytest.mark.parametrize("section", ["brief", "guidance"])
def test_it_may_replace_its_own_file(write, cli, section):
    write(chapters("plants: [{name: the key, due: 2}]", "", ""))
    assert [cli("analyze", "--only", section, "-o", "next.out").exit_code for _ in range(2)] == [0, 0]


def guidance(write, cli, *levels, **files):
    write(chapters(*(f"tension: {level}" for level in levels), **files))
    return cli("analyze", "--only", "guidance").stdout


def test_guidance_supports_a_rise_with_the_rise(write, cli):
    assert "before.\n  Context: Ch5 tension rises from 3.0 to 8.0\n" in guidance(write, cli, 6, 5, 4, 3, 8)


def test_guidance_asks_for_a_landmark_only_in_its_own_chapters(write, cli):
    assert "Bring forward the event" in guidance(write, cli, 2, 2)
    later = guidance(write, cli, 2, 2, 3, 4, 5, settings="chapters: 20")
    assert "Bring forward" not in later
    assert "midpoint, which is due from chapter 9." in later


def test_a_real_serial_opens_with_its_overdue_threads(corpus):
    [story] = storylint.analyze(corpus / "manuscripts" / "moshi", only=["brief", "guidance"])["stories"]
    opening = story["brief"]["points"][:7]
    assert {each["topic"] for each in opening} == {"overdue_threads"}
    assert all(each["thread"] in story["guidance"] for each in opening)
    assert "inciting" not in story["guidance"]
