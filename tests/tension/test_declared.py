import json

import pytest

CHAPTER = "# Chapter 1\n\nThe ferry crossed.\n\n***\n\nIt came back.\n"


@pytest.fixture
def plan(analyse):
    def plan(files, front=""):
        texts = {name: data if isinstance(data, str) else json.dumps(data) for name, data in files.items()}
        return analyse({"chapter_1.md": f"---\n{front}\n---\n" * bool(front) + CHAPTER, **texts}).manuscript.plan

    return plan


def values(plan, number=1):
    chapter = plan.chapters.get(number)
    return chapter and {name: each.value for name, each in vars(chapter).items() if each}


@pytest.mark.parametrize(
    ("front", "expected"),
    [
        ("tension: 7", {"tension": (7,)}),
        ("tension_level: '6.5'", {"tension": (6.5,)}),
        ("tension: [2, 9]", {"tension": (2, 9)}),
        ("beats: [심쿵, 긴장, 심쿵]", {"beats": {"심쿵": 2, "긴장": 1}}),
        ("beats: {twist: 2}", {"beats": {"twist": 2}}),
        ("beats: []", {"beats": {}}),
        ("hook: none", {"hook": "none"}),
        ("hook: false", {"hook": "none"}),
        ("hook: Who sent it?\nhook_type: question", {"hook": "question"}),
        ("hook: {type: twist, strength: strong}", {"hook": "twist", "hook_strength": 9}),
        ("hook: TBD\nbeats: [[1], {a: x}]\ntension: 99", None),
    ],
)
def test_front_matter(plan, front, expected):
    assert values(plan({}, front)) == expected


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        (
            "emotional-arc/chapter-1-state.json",
            {
                "tension_curve": [{"scene": 1, "level": 3}, {"scene": 2, "level": 8}],
                "emotional_beats": {"긴장": [{}, {}]},
                "cliffhanger": {"type": "TWIST", "strength": 8},
            },
            {"tension": (3, 8), "beats": {"긴장": 2}, "hook": "TWIST", "hook_strength": 8},
        ),
        ("emotional-arc/tension-curve.json", {"chapters": {"1": {"scenes": [{"tension": 4}]}}}, {"tension": (4,)}),
        (
            "emotional-arc/tension-curve.json",
            {"chapters": {"1": {"scenes": [], "average": 0, "peak": 0, "valley": 10, "arc_compliance": "UNKNOWN"}}},
            None,
        ),
        ("emotional-arc/tension-curve.json", {"chapters": {"1": {"average": 4, "estimated": True}}}, None),
        (
            "emotional-arc/tension-curve.json",
            {"chapters": {"1": {"scenes": [{"tension": 4, "estimated": True}]}}},
            None,
        ),
        (
            "emotional-arc/emotional-context.json",
            {"previous_chapters": [{"chapter": 1, "average_tension": 5.2, "peak_tension": 8}]},
            {"tension": (5.2,), "peak_tension": 8},
        ),
        (
            "emotional-arc/beat-counter.json",
            {"beats_by_chapter": {"1": {"count": 1, "types": ["성장"]}}},
            {"beats": {"성장": 1}},
        ),
        ("emotional-arc/beat-counter.json", {"beats_by_chapter": {"1": {"count": 4, "types": []}}}, None),
        ("emotional-arc/beat-counter.json", {"chapter_beats": {"1": [{"emotion": "복수"}]}}, {"beats": {"복수": 1}}),
        (
            "plot/hooks.json",
            {"chapter_end_hooks": [{"chapter": 1, "hook": "A knock.", "hook_type": "action"}]},
            {"hook": "action"},
        ),
    ],
)
def test_state_files(plan, name, data, expected):
    assert values(plan({name: data})) == expected


@pytest.mark.parametrize(
    "meta",
    [
        {"0001": {"hook": {"type": "危机钩", "strength": "medium"}}},
        {"1": {"hook_type": "危机钩", "hook_strength": 60}},
        {"1": {"hook": "危机钩", "hook_strength": 6}},
        {"0001": {"0001": {"hook": {"type": "危机钩", "strength": "medium"}}}},
        {"1": {"hook": {"type": "悬念钩"}}, "0001": {"hook": {"type": "危机钩", "strength": "medium"}}},
    ],
)
def test_chapter_meta_in_each_shape(plan, meta):
    assert values(plan({".webnovel/state.json": {"chapter_meta": meta}})) == {"hook": "危机钩", "hook_strength": 6}


@pytest.mark.parametrize(
    ("files", "genre", "length"),
    [
        ({"storylint.yaml": "genre: [cozy, romance]\nchapters: 40"}, ("cozy", "romance"), 40),
        (
            {"meta/project.json": {"genre": ["판타지"], "sub_genre": ["회귀"], "target_chapters": 9}},
            ("회귀", "판타지"),
            9,
        ),
        ({".webnovel/state.json": {"project": {"genre": "末世+异能", "target_chapters": 0}}}, ("末世+异能",), None),
        ({"project_data.json": {"genre": "Thriller", "num_chapters": [8, 12]}}, ("Thriller",), 12),
        ({"story.md": "---\ngenre: fantasy\nsub-genre: epic\n---\n# Salt\n"}, ("fantasy", "epic"), None),
        (
            {
                "storylint.yaml": "genre: romance\nchapters: 0",
                "meta/project.json": {"genre": "x", "target_chapters": 9},
            },
            ("romance",),
            None,
        ),
    ],
)
def test_genre_and_planned_length(plan, files, genre, length):
    found = plan(files)
    assert (found.genre.value, found.planned_chapters and found.planned_chapters.value) == (genre, length)


@pytest.mark.parametrize(
    "act",
    [
        {"act_number": 2, "chapters": [3, 9]},
        {"number": 2, "chapters": {"start": 3, "end": 9}},
        {"act": 2, "chapters": {"from": 3, "to": 9}},
        {"act": 2, "start_chapter": 3, "end_chapter": 9},
        {"act": 2, "chapters": "3-9"},
    ],
)
def test_acts_in_each_shape(plan, act):
    [found] = plan({"plot/structure.json": {"acts": [act, {"chapters": "soon"}, 7]}}).acts
    assert (found.number, found.first, found.last, found.tension) == (2, 3, 9, None)


def test_front_matter_outranks_state_one_value_at_a_time(plan):
    state = {"average_tension": 2, "peak_tension": 9, "cliffhanger_type": "QUESTION"}
    found = plan({"emotional-arc/chapter-1-state.json": state}, "tension: 6")
    assert values(found) == {"tension": (6,), "hook": "QUESTION"}


@pytest.mark.parametrize("odd", [None, True, -1, 1e300, "x", [], [[]], [None], {}, {"1": 3}, {"1": {"scenes": 5}}])
def test_values_of_the_wrong_type_are_passed_over(plan, odd):
    keys = ("chapters", "acts", "act_summary", "previous_chapters", "beats_by_chapter", "chapter_meta", "generated")
    data = dict.fromkeys((*keys, "chapter_end_hooks", "target_chapters", "total_acts", "tension_curve"), odd)
    names = ("tension-curve", "emotional-context", "beat-counter", "chapter-1-state")
    paths = (*(f"emotional-arc/{name}.json" for name in names), "plot/structure.json", "meta/project.json")
    found = plan(dict.fromkeys(paths, data))
    assert (found.acts, found.planned_chapters, found.act_count) == ((), None, None)
    assert values(found) is None


def test_an_unusable_value_is_reported_once(lint):
    files = {"chapter_1.md": f"---\ntension: 12\n---\n{CHAPTER}", "chapter_2.md": "---\ntension_level: high\n---\nOn."}
    findings = lint(files, "schema-violation", "ignored-key")
    assert [(each.path, each.line) for each in findings] == [("chapter_1.md", 2), ("chapter_2.md", 2)]
