import pytest

import storylint

RULE = "dead-character-speaks"


def death(name):
    prose = "The river rose." if name.isascii() else "강물이 불어났다." if name >= "가" else "河水涨了起来。"
    return f"---\ndies: [{name}]\n---\n{prose}"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Tobin", "“Light the fire,” said Tobin."),
        ("Tobin", '"Light the fire," Tobin quietly replied.'),
        ("Tobin Reed", "‘Is it lit?’ asked old Tobin."),
        ("Tobin", "It was dark. Tobin said, “Light the fire.”"),
        ("Tobin", "“Light the fire”, Tobin grumbled."),
        ("Tobin", "*“Light the fire!”* Tobin roared."),
        ("Tobin", "Tobin turned to her and said, “Light the fire.”"),
        ("陆青", "“点火吧。”陆青低声说。"),
        ("陆青", "这时陆青看着她，轻声说道：“点火吧。”"),
        ("陆青", "陆青叹了口气：“点火吧。”"),
        ("도윤", '"불을 피워." 도윤이 고개를 들고 그녀를 바라보며 말했다.'),
        ("陆青", "天黑了。陆青笑道：“点火吧。”"),
        ("도윤", '"불을 피워." 도윤이 말했다.'),
        ("도윤", '도윤이 조용히 물었다.\n\n"불은 피웠어?"'),
    ],
)
def test_a_speech_tag_after_the_death(check, name, text):
    [finding] = check(RULE, f"---\ndies: [{name}]\n---\n{text}", text)
    assert (finding.chapter, finding.span.text) == (2, name.split()[0])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Tobin", "“Tobin is dead,” said Mara."),
        ("Tobin", "“Light the fire,” said Tobin’s widow."),
        ("Tobin", "“Light the fire,” Tobin had said."),
        ("Tobin", "“It was like this. ‘Light the fire,’ said Tobin, and I did.”"),
        ("Tobin", "She remembered that night.\n\n“Light the fire,” said Tobin."),
        ("Tobin", "---\nmentions: [Tobin]\n---\n“Light the fire,” said Tobin."),
        ("Tobin", "---\ncharacters: [Tobin (flashback)]\n---\n“Light the fire,” said Tobin."),
        ("陆青", "“点火吧。”陆青的儿子说。"),
        ("陆青", "“点火吧。”陆青没有回答。"),
        ("Tobin", "“Light the fire,” Tobin used to say."),
        ("Tobin", "“Poor man!” Tobin deserved better."),
        ("Tobin Reed", "“Light the fire,” said Mrs. Reed."),
        ("陆青", "陆青死后，沈禾说：“点火吧。”"),
        ("도윤", '"불을 피워." 도윤이 죽었다고 그가 말했다.'),
        ("陆青", "陆青曾经说：“点火吧。”"),
        ("도윤", '"불을 피워." 도윤의 동생이 말했다.'),
    ],
)
def test_the_dead_may_be_quoted_and_remembered(check, name, text):
    assert check(RULE, death(name), text) == []


@pytest.mark.parametrize(
    ("name", "text", "part"),
    [
        ("Tobin Reed", "“Now,” Reed said.", "Reed"),
        ("한도윤", '"가자." 도윤이 말했다.', "도윤"),
        ("陆青山", "“走。”青山说。", "青山"),
    ],
)
def test_part_of_a_name_serves_for_the_whole(check, name, text, part):
    assert [each.span.text for each in check(RULE, death(name), text)] == [part]


@pytest.mark.parametrize(
    ("sheet", "count"),
    [("# Tobin\n\n- **Dies:** Chapter 1\n", 1), ("**Name:** Tobin\n\nDeath: ch. 1\n", 1), ("# Tobin\n\nDied: 1\n", 0)],
)
def test_a_sheet_may_give_the_name_and_the_death_in_its_text(lint, sheet, count):
    files = {"characters/hero.md": sheet, "chapter_1.md": "The river rose.", "chapter_2.md": "“Now,” said Tobin."}
    assert len(lint(files, RULE)) == count


def test_speech_without_quotation_marks_is_said_to_be_unchecked(write):
    report = storylint.check(write({"chapter_1.md": death("Tobin"), "chapter_2.md": "— Light it, said Tobin."}))
    assert [each for each in report.unchecked if "`Tobin`" in str(each) and "no quotation marks" in str(each)]


def test_a_shared_name_is_passed_over(check):
    settings = "cast: [Cathy Earnshaw, Cathy Linton]"
    assert check(RULE, death("Cathy Earnshaw"), "“Come in,” said Cathy.", settings=settings) == []


def test_one_return_is_one_finding(lint):
    files = {"chapter_1.md": death("Tobin"), "chapter_2.md": "---\ncharacters: [Tobin]\n---\n“Now,” said Tobin."}
    assert [each.rule for each in lint(files, RULE, "dead-character-appears")] == ["dead-character-appears"]


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("Tamsin", '"Good evening, Tamsin," she said.', 1),
        ("Tamsin", "The door opened. Tamsin came in.", 1),
        ("Tamsin", "They spoke of one Tamsin.", 0),
        ("Tamsin", '---\nmentions: [Tamsin]\n---\n"Good evening, Tamsin," she said.', 0),
        ("沈禾", "“沈禾，你来了。”", 1),
        ("서진", '"서진아, 왔구나."', 1),
    ],
)
def test_a_name_before_its_introduction(check, name, text, count):
    settings = f"cast: {{{name}: {{introduced: 2}}}}"
    assert len(check("named-before-introduction", text, text, settings=settings)) == count


class TestSheets:
    SHEET = "---\nname: Sera Voss\naliases: [the Captain]\ndied-in: chapter-01\n---\n# Sera Voss\n"

    def test_a_near_twin_of_a_sheet_is_unknown_but_a_walk_on_is_not(self, lint):
        chapter = "---\ncharacters: [sera-vos, Sera, the Captain, Innkeeper]\n---\nShe woke."
        [finding] = lint({"chapters/chapter-01.md": chapter, "characters/sera-voss.md": self.SHEET}, "unknown-entity")
        assert finding.help == "did you mean `sera-voss` for `sera-vos`?"

    def test_a_sheet_gives_names_aliases_and_a_death(self, lint):
        chapters = {"chapter_1.md": "The mast fell on Seera.", "chapter_2.md": "“Row,” said the Captain."}
        findings = lint({**chapters, "characters/sera-voss.md": self.SHEET}, RULE, "name-variant")
        assert [each.span.text for each in findings] == ["Seera", "the Captain"]

    def test_a_name_comes_from_the_heading_or_the_file(self, analyse):
        sheets = {
            "Characters/able-chen.md": "# Able Chen - Profile\n",
            "Characters/mira_holt.md": "# Background\n",
            "Characters/su-yan.md": "# 苏妍（配角）\n",
            "Characters/relationships.md": "# Relationships\n",
            "Characters/_index.md": "# Everyone\n",
        }
        cast = analyse({"chapter_1.md": "It rained.", **sheets}).continuity.cast
        assert [member.name for member in cast.members] == ["Able Chen", "Mira Holt", "苏妍"]

    def test_sheets_add_to_the_settings_without_clashing(self, lint):
        files = {
            "storylint.yaml": "cast: [Sera Voss]",
            "characters/sera-voss.md": self.SHEET,
            "characters/kael.md": "---\nname: Kael\naliases: [the Captain]\n---\n",
            "chapter_1.md": "---\ncharacters: [Sera Voss, Kael]\n---\nIt rained.",
        }
        assert lint(files, "unknown-entity", "alias-collision", "split-entity") == []


@pytest.mark.parametrize(
    ("text", "cast"),
    [
        ("“Row,” said Ansel. “No,” Mara replied. “Yes,” he said. They left Dover.\n\n", "Ansel, Mara"),
        ("“划吧。”陆青说。\n\n“不。”沈禾低声道。\n\n“好。”他说。\n\n", "陆青, 沈禾"),
        ('"저어." 도윤이 말했다.\n\n"싫어." 서하가 대답했다.\n\n"그래." 이번에는 낮게 말했다.\n\n', "도윤, 서하"),
    ],
)
def test_init_offers_those_who_speak(write, cli, text, cast):
    folder = write({"chapter_1.md": text * 2, "chapter_2.md": text})
    assert cli("init", "--no-hook", "--no-baseline").exit_code == 0
    assert f"\n# cast: [{cast}]\n" in (folder / "storylint.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(("tag", "count"), [("도윤이 낮게 답했다.", 1), ("도윤이 안 답했다.", 0)])
def test_a_korean_who_does_not_answer_does_not_speak(check, tag, count):
    chapters = "---\ndies: [도윤]\n---\n강물이 도윤을 데려갔다.", f'"누구 있어?"\n\n{tag}'
    assert len(check("dead-character-speaks", *chapters)) == count
