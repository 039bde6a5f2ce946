import pytest

import storylint

BODY = "# Chapter 1\n\nThe winch gave way, and Pim went over the side.\n"
LATER = {"chapter_2.md": "---\ncharacters: [Pim]\n---\n# Chapter 2\n\nPim made the tea.\n"}
READING = ("dead-character-appears", "syntax-error", "ignored-key", "schema-violation")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{block}\n{BODY}"
            for block in (
                "---\nDIES: Pim\n---",
                "---\nPays Off: []\nDies:\n  - Pim\n---",
                "---\ndies:[Pim]\n---",
                "---\ntension:7\ndies:Pim\n---",
                "---\n标题：绞盘\ndies：[Ada，Pim]\n---",
                "---\ndies: [Pim]\n",
                "---\nDies: [Pim]",
                "----\ndies: [Pim]\n-----",
                "–\ndies: [Pim]\n–",
                "——\ndies: [Pim]\n---",
                "\n\n<!-- second go -->\n\n---\ndies: [Pim]\n---",
                "```yaml\ndies: [Pim]\n```",
                "```yaml\n---\ndies: [Pim]\n---\n```",
                '+++\ndate = 2031-04-02\nDies = ["Pim"]\n+++',
                '+++\n[extra]\ndies = "Pim"\n+++',
                "dies: [Pim]\n",
            )
        ),
        f"---\ndies: [Pim]\n{BODY}\n---\n\nNobody spoke.\n",
        f"```md\n---\ndies: [Pim]\n---\n{BODY}```\n",
        BODY.replace("\n\n", "\n\n---\ndies: [Pim]\n---\n\n"),
    ],
)
def test_front_matter_is_read_as_people_type_it(lint, analyse, text, line_end):
    files = {"chapter_1.md": text.replace("\n", line_end).encode(), **LATER}
    assert [each.rule for each in lint(files, *READING)] == ["dead-character-appears"]
    chapter = analyse(files).chapters[0]
    assert (chapter.at.text, chapter.paragraphs[0].text[:9]) == ("# Chapter 1", "The winch")


def test_each_chapter_of_a_book_may_have_its_own(lint):
    book = "# Chapter 1\n---\ndies: [Pim]\n---\nHe fell.\n\n# Chapter 2\n---\ncharacters: [Pim]\n---\nHe said so.\n"
    assert [(each.rule, each.line) for each in lint({"winch.md": book}, *READING)] == [("dead-character-appears", 9)]


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        (f"+++\ntension = 4\ndies = [Pim]\n+++\n{BODY}", "syntax-error", 3),
        (f"---\ncharcters: [Pim]\n---\n{BODY}", "ignored-key", 2),
        (f"{BODY}\n---\ndies: [Pim]\n---\n", "ignored-key", 6),
        (f"<!--\ndies: [Pim]\n-->\n{BODY}", "ignored-key", 2),
        (f'{{\n  "dies": ["Pim"]\n}}\n{BODY}', "ignored-key", 2),
    ],
)
def test_what_is_not_read_is_said(write, text, rule, line):
    report = storylint.check(write({"chapter_1.md": text, **LATER}), select=[*READING, "stub-chapter"])
    assert [(each.rule, each.line) for each in report] == [(rule, line)]
    assert ["front matter of chapter 1" in each.reason for each in report.unchecked] == [True]


def test_one_broken_field_does_not_cost_the_others(lint):
    files = {"chapter_1.md": f"---\ntitle: [Winch\nnext: two: the slip\ndies: [Pim]\n---\n{BODY}", **LATER}
    assert [each.rule for each in lint(files, *READING)] == ["syntax-error", "dead-character-appears"]


@pytest.mark.parametrize("title", ["Winch: a start", "권양기 (예정: 새벽)"])
def test_a_line_of_text_may_have_a_colon(lint, analyse, title):
    files = {"chapter_1.md": f"---\ntitle: {title}\ndies: [Pim]\n---\n{BODY}", **LATER}
    assert [each.rule for each in lint(files, *READING)] == ["dead-character-appears"]
    assert analyse(files).chapters[0].title == title


@pytest.mark.parametrize(
    "opening",
    ["# Chapter 1\n\n---\nPlace: the slip\nTime: dawn\n---", "—\nPim: Hold on!\n—", "---\n地点：码头。\n---"],
)
def test_a_dateline_or_a_window_stays_prose(analyse, opening):
    story = analyse({"chapter_1.md": f"{opening}\n\nThe winch gave way.\n"})
    assert not story.chapters[0].front_matter.entries
    assert ":" in story.chapters[0].prose or "：" in story.chapters[0].prose


def test_other_tools_keys_are_no_slips(lint):
    assert lint({"chapter_1.md": f"---\nplans: x\ncharacter: Pim\ndiet: fish\n---\n{BODY}"}, *READING) == []


@pytest.mark.parametrize(
    ("dies", "present"),
    [("사망: [오다]", "등장 인물: [오다]"), ("死亡：[오다]", "出场人物：오다"), ("사망: 오다", "등장인물: 오다")],
)
def test_keys_in_korean_and_chinese(lint, dies, present):
    files = {f"{n}화.md": f"---\n{key}\n---\n배가 떠났다.\n" for n, key in enumerate((dies, present), 1)}
    assert [each.rule for each in lint(files, "dead-character-appears", "ignored-key")] == ["dead-character-appears"]


@pytest.mark.parametrize(("value", "rules"), [("7", []), ("高", ["ignored-key"])])
def test_a_translated_key_with_another_kind_of_value_is_no_error(lint, value, rules):
    findings = lint({"第1章.md": f"---\n紧张度: {value}\n---\n船开了。\n"}, "ignored-key", "schema-violation")
    assert [each.rule for each in findings] == rules
