import unicodedata

import pytest


@pytest.fixture
def chapter(analyse):
    return lambda text, name="chapter_1.md": analyse({name: text.encode()}).chapters[0]


def scenes(chapter):
    return [[paragraph.text for paragraph in scene.paragraphs] for scene in chapter.scenes]


@pytest.mark.parametrize(
    "mark",
    [
        *("---", "***", "* * *", "\\* \\* \\*", "#", "⁂", "◇◇◇", "<hr>", "## The Quay", "## 2.", "■ 부산, 새벽"),
        *("**Scene 2: The quay**\n\n**Scene 2: The quay again**", "<!-- scene break -->", "（二）"),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n"])
def test_scene_breaks(chapter, mark, gap):
    assert scenes(chapter(gap.join(["# Chapter 1", "She ran.", mark, "No."]))) == [["She ran."], ["No."]]


@pytest.mark.parametrize(
    "before",
    [
        "## Outline\n\n1. She runs\n2. She misses it\n\n---",
        "## Outline\n\n- She runs\n- She misses it",
        "## Outline\n\nShe runs.\n\nShe misses it.\n\n## Chapter Text",
        "> **작가님을 위한 집필 가이드 & 지원 영역:**\n> - **분량**: 5000자",
        "작가님을 위한 집필 가이드:\n\n문체: 짧게\n분량: 5000자",
        "---\ntitle: x\n---\n# 회차 정보 (YAML 또는 본문)\nepisode_number: 1\nkey_events:\n  - 배를 놓친다\n---",
        "# --- YAML 프론트매터 ---\ntype: manuscript\ndate_created: {{date:x}}\n# ---\n\n# (부제: 나루)",
        '+++\ntitle = "x"\n+++',
        "Chapter One: The Ferry",
        "The Ferry\n=========",
        "<3편> 제1화. 나루터",
        "![The quay](quay.png)",
        "[//]: # (mind the tide)",
        "<!-- two\n\nlines -->",
        "\\newpage",
        "Author's note: thank you all!",
    ],
)
def test_what_comes_before_the_prose(chapter, before):
    assert scenes(chapter(f"{before}\n\nShe ran.\n\nIt left.\n")) == [["She ran.", "It left."]]


@pytest.mark.parametrize(
    "after",
    [
        *(
            "[다음 화에 계속]",
            "**[제3화 끝]**",
            "*제4화: 「나루」 — 근일 공개*",
            '**제5화 - "나루"에서 계속**',
            "- 끝 -",
        ),
        *("（本章完）", "【第51章·完】", "未完待续……", "*To be continued...*", "THE END", "Word count: 4"),
        "---\n\n**다음 화 예고**\n\n배가 돌아온다.\n\n과연?",
        "다음 화 예고: 배가 돌아온다.",
        "---\n\n**작가 노트**\n\n읽어 주셔서 고맙습니다.",
        "作者有话说：\n\n谢谢大家。",
        "## Author's Note\n\nThank you.\n\nSee you on Friday.",
        "（本章完）\n\n求票",
        "[^1]: A flat boat.\n    Or so.",
        "[Previous](a.md) | [Next](b.md)",
    ],
)
def test_what_comes_after_the_prose(chapter, after):
    assert scenes(chapter(f"She ran.\n\nIt left.\n\n{after}\n")) == [["She ran.", "It left."]]


@pytest.mark.parametrize(
    "line",
    [
        *("끝.", "The end.", "[의식 개시까지 00:09]", "【任务完成】", "#실종자 #구조", "43.", "<비켜. 내 차례야.>"),
        *("Chapter 3 was missing from the manual.", "“To be continued,” he said.", "50% of it, or 60%% at most."),
        "The outline: a man in a coat.",
        "Coming next was the cook, with a ladle.",
    ],
)
def test_prose_that_looks_like_something_else(chapter, line):
    assert scenes(chapter(f"She ran.\n\n{line}\n\nIt left.\n")) == [["She ran.", line, "It left."]]


def test_a_scene_after_a_note_survives(chapter):
    text = "She ran.\n\n[Author's note: see the map]\n\nIt left.\n\n## 4. 결말 및 다음 화 예고\n\nNo.\n"
    assert scenes(chapter(text)) == [["She ran.", "It left."], ["No."]]


def test_a_note_that_nothing_sets_off_takes_only_its_own_paragraph(chapter):
    text = "She ran.\n\nTranslator's note\n\nA pun.\n\n" + "It left.\n\n" * 9
    assert scenes(chapter(text)) == [["She ran.", *["It left."] * 9]]


def test_prose_between_two_rules_is_not_front_matter(chapter):
    assert scenes(chapter("---\n\nShe ran.\n\n---\n\nNo.\n")) == [["She ran."], ["No."]]
    assert scenes(chapter("---\nAnsel: run!\n\nShe ran: fast: far.\n\n---\nNo.\n"))[1] == ["No."]


def test_without_blank_lines_each_line_is_a_paragraph(chapter):
    assert scenes(chapter("# 第1章\n\u3000\u3000她跑了。\n\u3000\u3000船开了。\n")) == [["她跑了。", "船开了。"]]


def test_indented_prose_is_not_code(chapter):
    assert scenes(chapter("    She ran.\n\n\tIt left.\n")) == [["She ran.", "It left."]]


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_hard_wrapped_lines_are_joined(chapter, gap):
    first = "She ran the whole length of the quay with the\nsuitcase banging on her knees and the ticket in\nher teeth."
    second = "The ferry had already drawn up its ramp and was\nturning, slow as a cow, towards the open water\nbeyond."
    assert scenes(chapter(first + gap + second)) == [[first.replace("\n", " "), second.replace("\n", " ")]]


def test_status_windows_break_no_scene(chapter):
    text = "She ran.\n\n```\n■ Speed\n---\n```\n\n══════════\n[Level: 2]\n══════════\n\n■ Rope\n■ Lamp\n"
    [scene] = chapter(text).scenes
    assert [paragraph.boxed for paragraph in scene.paragraphs] == [False, True, True, False, False]


def test_numbered_titles_without_marks_are_scene_breaks(chapter):
    prose = "\n\n".join(["그녀는 달렸다."] * 5)
    assert len(chapter(f"1. 나루터\n{prose}\n\n2. 바다\n{prose}").scenes) == 2


def test_offsets_lead_back_through_comments_line_ends_and_decomposed_hangul(chapter):
    word = unicodedata.normalize("NFD", "나루터")
    [paragraph] = chapter(f"{word} <!-- x -->에서\0 배가\r\n{word}를 떠났다.\r\n\r\n끝났다.").paragraphs[:1]
    assert paragraph.text == "나루터 에서 배가\n나루터를 떠났다."
    for written in ("배가", "떠났다"):
        start = paragraph.text.index(written)
        assert paragraph.span_of(start, start + len(written)).text == written
    assert paragraph.span_of(0, 3).text == word


def test_decomposed_markers_are_known(chapter):
    text = unicodedata.normalize("NFD", "# 제1화 나루\n\n배가 떠났다.\n\n[다음 화에 계속]\n\n다음 화 예고: 섬\n")
    assert (chapter(text).title, scenes(chapter(text))) == ("나루", [["배가 떠났다."]])


def test_length_is_counted_as_the_language_does(analyse):
    files = {"ch1.md": "# One\n\nShe didn't run—she flew. " + "Go. " * 80, "ch2.md": "她跑了， 船开了。" * 40}
    story = analyse(files)
    assert [(story.text.length(each), story.text.unit(each)) for each in story.chapters] == [
        (85, "word"),
        (320, "character"),
    ]


def test_a_fountain_series(analyse):
    script = """
        Title: FERRY

        ===

        [[EPISODE 1: The Quay]]

        # THE HOOK

        EXT. QUAY - NIGHT

        Mira runs. [[beat: loss]]

        /* Cut:

        She falls. */

        CUT TO:

        INT. FERRY - NIGHT

        ANSEL
        Go.

        ===

        [[EPISODE 2]]

        Dawn.
        """
    first, second = analyse({"ferry.fountain": script}).chapters
    assert [(first.number, first.title), (second.number, second.title)] == [(1, "The Quay"), (2, None)]
    assert scenes(first) == [["Mira runs."], ["ANSEL\nGo."]]
    assert [aside.span.text[:6] for aside in first.asides if aside.kind == "comment"] == ["[[EPIS", "[[beat", "/* Cut"]
    assert "# THE HOOK" in [aside.span.text for aside in first.asides if aside.kind == "heading"]
