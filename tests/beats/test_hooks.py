import json

import pytest

from storylint.manuscript.hooks.kinds import Factors
from storylint.manuscript.hooks.names import hook_type
from tests.beats.serials import FILLER, declaring, serial, told

ENDINGS = {
    "REVELATION": ("The killer was her brother.", "범인은 바로 집사였다.", "凶手竟然是他的哥哥。"),
    "CLIFFHANGER": ("Then everything went black.", "그때, 총성이 울렸다.", "就在这时，门被撞开了。"),
    "QUESTION": ("Who had sent the last cart?", "마지막 수레는 누가 보낸 것일까?", "最后那辆车，到底是谁送来的？"),
    "EMOTIONAL": ('"I love you," she said.', '"...저와 연애하실 생각 없으십니까?"', "“我喜欢你。”"),
    "TWIST": ("It was all a trap.", "처음부터 함정이었다.", "这一切都是个陷阱。"),
    "NONE": ("He went home and fell asleep.", "그는 집으로 돌아가 잠이 들었다.", "他回到家，很快就睡着了。"),
    None: ('"Nine carts," he said.', '"아홉 대입니다." 그가 말했다.', "“一共九辆。”他说。"),
}
ASLEEP = f"{FILLER['en']}\n\n{ENDINGS['NONE'][0]}"
UNSURE = f"{FILLER['en']}\n\n{ENDINGS[None][0]}"


@pytest.mark.parametrize(("column", "language"), list(enumerate(FILLER)))
def test_each_type_in_each_language(analyse, column, language):
    story = analyse(serial("chapters: 9", *(f"{FILLER[language]}\n\n{each[column]}" for each in ENDINGS.values())))
    assert [hook.type for hook in story.hooks.chapters] == list(ENDINGS)
    assert [hook.present for hook in story.hooks.chapters] == [*[True] * 5, False, None]
    assert [hook.evidence.line for hook in story.hooks.chapters] == [3] * 7
    assert [hook.strength for hook in story.hooks.chapters[5:]] == [0, None]
    assert [hook for hook in story.hooks.chapters[:5] if not 6 <= hook.factors.strength == hook.strength <= 10] == []


def test_strength_is_the_mean_of_the_factors():
    assert [Factors(*each).strength for each in ((9, 8, 9, 8), (8, 8, 9, 8), (10, 10, 10, 10))] == [9, 8, 10]


def test_a_preview_is_not_the_ending(analyse):
    text = f"{FILLER['ko']}\n\n{ENDINGS['NONE'][1]}\n\n---\n\n**다음 화 예고:** 과연 누가 수레를 보낸 것일까?"
    [hook] = analyse(serial("chapters: 9", text)).hooks.chapters
    assert (hook.type, hook.evidence.text) == ("NONE", ENDINGS["NONE"][1])


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("REVELATION", "REVELATION"),
        ("identity_reveal", "REVELATION"),
        ("危机钩", "CLIFFHANGER"),
        ("Cliff-hanger", "CLIFFHANGER"),
        ("悬念钩", "QUESTION"),
        ("通信钩+悬疑钩", "QUESTION"),
        ("의문증폭_낯선손님", "QUESTION"),
        ("渴望钩", "EMOTIONAL"),
        ("shocking_dialogue", "TWIST"),
        ("None", "NONE"),
        ("없음", "NONE"),
        ("无", "NONE"),
        ("no way out", None),
        ("transaction", None),
    ],
)
def test_declared_types_have_many_spellings(written, kind):
    assert hook_type(written) == kind


def test_a_declaration_wins(analyse):
    fronts = ("hook: callback", "hook: false", "hook_strength: strong", "hook: twist\nhook_strength: 4")
    hooks = analyse(serial("chapters: 9", *((front, ASLEEP) for front in fronts))).hooks.chapters
    assert [(hook.present, hook.type, hook.strength, hook.estimated) for hook in hooks] == [
        (True, None, None, False),
        (False, "NONE", 0, False),
        (True, None, 9, False),
        (True, "TWIST", 4, False),
    ]


def test_only_a_declared_lack_with_a_genre_warns(lint):
    chapters = (("hook: none", UNSURE), ASLEEP, UNSURE)
    estimate = ("note", "chapter 2 seems to end without a hook")
    for settings, severity in (("genre: thriller", "warning"), ("chapters: 9", "note")):
        findings = lint(serial(settings, *chapters), "missing-cliffhanger")
        assert told(findings) == [(severity, "chapter 1 ends without a hook"), estimate]


@pytest.mark.parametrize(
    "finished",
    [
        {"storylint.yaml": "genre: thriller\nchapters: 2"},
        {"epilogue.md": "Years went by."},
        {"chapter_2.md": "---\nhook: none\n---\nHe slept.\n\nTHE END\n"},
        {"meta/project.json": json.dumps({"title": "Carts", "status": "complete"})},
    ],
)
def test_the_last_chapter_of_a_finished_book_needs_no_hook(lint, finished):
    files = declaring("genre: thriller", "hook: none", "hook: none")
    assert [each.chapter for each in lint(files, "missing-cliffhanger")] == [1, 2]
    assert [each.chapter for each in lint(files | finished, "missing-cliffhanger")] == [1]


def test_a_story_that_shows_no_sign_of_going_on_may_end_quietly(lint):
    assert lint({"chapter_1.md": UNSURE, "chapter_2.md": ASLEEP}, "missing-cliffhanger") == []


def test_a_chapter_in_parts_ends_with_its_last(lint):
    files = {"storylint.yaml": "genre: thriller", "chapter_1_part_1.md": ASLEEP, "chapter_1_part_2.md": UNSURE}
    assert lint(files, "missing-cliffhanger") == []


def test_weak_hooks(lint):
    fronts = ("hook_strength: weak", "hook_strength: medium", "hook: question", "hook: none")
    assert told(lint(declaring("chapters: 9", *fronts), "weak-hook")) == [
        ("note", "the hook of chapter 1 has a strength of 3, below 6")
    ]


def test_a_run_of_declared_types_is_shorter_than_one_of_estimates(lint):
    question = f"{FILLER['en']}\n\n{ENDINGS['QUESTION'][0]}"
    assert told(lint(declaring("chapters: 9", "hook: 悬念钩", "hook: question", "hook: 의문"), "repeated-hook")) == [
        ("note", "chapters 1-3 all end on the same type of hook, `question`")
    ]
    assert lint(serial("chapters: 9", *[question] * 4), "repeated-hook") == []
    assert told(lint(serial("chapters: 9", *[question] * 5), "repeated-hook")) == [
        ("note", "chapters 1-5 all seem to end on the same type of hook, `question`")
    ]


def test_an_epilogue_may_answer_the_last_hook(lint):
    files = declaring("chapters: 1", "hook: question")
    assert told(lint(files, "unresolved-hook")) == [
        ("note", "the book ends with chapter 1, whose question is never answered")
    ]
    assert lint(files | {"epilogue.md": "It was the clerk."}, "unresolved-hook") == []


def context(*records):
    return {"emotional-arc/emotional-context.json": json.dumps({"previous_chapters": records}, indent=1)}


def test_a_list_of_unresolved_hooks_holds_until_the_next(analyse):
    files = serial("chapters: 9", *[UNSURE] * 6) | context(
        {"chapter": 6, "unresolved_hooks": ["a guess"], "generated": ["unresolved_hooks"]},
        {"chapter": 5, "unresolved_hooks": []},
        {"chapter": 4, "unresolved_hooks": [3, None, []]},
        {"chapter": 2, "unresolved_hooks": ["the ninth cart", {"content": "the clerk's past"}]},
    )
    hooks, both = analyse(files).hooks, ["the ninth cart", "the clerk's past"]
    assert [[each.value for each in hooks.unresolved(n)] for n in range(1, 7)] == [[], both, both, both, [], []]


def test_unresolved_hooks_are_listed_and_noted_once_the_book_is_finished(lint, cli):
    listed = context({"chapter": 2, "unresolved_hooks": ["the ninth cart"]})
    assert lint(serial("chapters: 9", UNSURE, UNSURE) | listed, "unresolved-hook") == []
    assert "Unresolved after chapter 2: the ninth cart." in cli("analyze", "--only", "hooks").output
    assert "`the ninth cart` is still open" in cli("analyze", "--only", "recommendations").output
    assert told(lint(serial("chapters: 2", UNSURE, UNSURE) | listed, "unresolved-hook")) == [
        ("note", "the book ends with `the ninth cart` still unresolved")
    ]


@pytest.mark.parametrize(
    "last",
    ["\n\nThe ninth cart had no wheels.", "The venom was in the well.", "He fell asleep. A shadow crossed the yard."],
)
def test_an_ending_is_not_quiet_if_a_line_is_set_apart_or_something_stirs(analyse, last):
    hooks = analyse(serial("chapters: 9", FILLER["en"], FILLER["en"] + last)).hooks.chapters
    assert [hook.present for hook in hooks] == [False, None]


@pytest.mark.parametrize("ending", ['We sail at six."', "We sail at six.”", "*We sail at six.*", 'We sail at six."*'])
def test_closing_marks_belong_to_the_last_sentence(analyse, ending):
    [hook] = analyse({"chapter_1.md": f'Ida folded the chart. "The nets are mended. {ending}\n'}).hooks.chapters
    assert hook.evidence.text.endswith(ending.lstrip("*"))
