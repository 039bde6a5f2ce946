import unicodedata

import pytest

from tests.stories import SOUND, TYPO, serial

RULES = ("broken-link", "unused-suppression", "invalid-suppression")
LINK = "          next_node: homecomming"


@pytest.mark.parametrize(
    "text",
    [
        TYPO.replace(LINK, f"{LINK}  # storylint: ignore[broken-link]"),
        TYPO.replace(LINK, f"          # storylint: ignore[broken-link] the sequel has it\n{LINK}"),
        f"# storylint: ignore-file[broken-link]\n{TYPO}",
    ],
)
def test_a_yaml_comment_hides_a_finding(lint, text):
    assert lint({"s.yaml": text}, *RULES) == []


def test_a_comment_covers_only_its_line_and_its_rule(lint):
    text = TYPO.replace("id: board", "id: board  # storylint: ignore[broken-link]")
    assert [(each.rule, each.line) for each in lint({"s.yaml": text}, *RULES)] == [
        ("unused-suppression", 9),
        ("broken-link", 11),
    ]


def test_story_text_is_no_comment(lint):
    text = TYPO.replace("Let it go", '"go # storylint: ignore-file[broken-link]"')
    assert [each.rule for each in lint({"s.yaml": text}, *RULES)] == ["broken-link"]


def test_a_markdown_comment_hides_a_finding(lint):
    files = serial(1, 2, 4)
    [gap] = lint(files, "chapter-gap")
    files[gap.path] = "<!-- storylint: ignore[chapter-gap] -->\n" + files[gap.path]
    assert lint(files, "chapter-gap", "unused-suppression") == []


@pytest.mark.parametrize("pattern", ["old/", "./old/"])
def test_paths_are_ignored_by_rule(lint, pattern):
    files = {"old/s.yaml": TYPO, "new/s.yaml": TYPO, "storylint.yaml": f"ignore:\n  {pattern}: [broken-link]"}
    assert [each.path for each in lint(files, "broken-link")] == ["new/s.yaml"]


@pytest.mark.parametrize(
    "files",
    [
        {"s.yaml": f"# storylint: ignore-file[dead-end]\n{SOUND}", "storylint.yaml": "rules: {dead-end: off}"},
        {"s.yaml": f"# storylint: ignore-file[dead-end]\n{SOUND}  : ["},
    ],
)
def test_a_comment_is_not_unused_if_its_rule_did_not_run(lint, files):
    assert lint(files, "unused-suppression") == []


def test_a_comment_without_a_rule_hides_nothing_and_says_so(lint):
    findings = lint({"s.yaml": TYPO.replace(LINK, f"{LINK}  # storylint: ignore")}, *RULES)
    assert [each.rule for each in findings] == ["broken-link", "invalid-suppression"]


def test_a_comment_on_the_wrong_line_is_told_where_to_go(lint):
    text = TYPO.replace("        - id: board", "        # storylint: ignore[broken-link]\n        - id: board")
    [unused] = lint({"s.yaml": text}, "unused-suppression")
    assert unused.help == "to hide the one on line 12, move the comment to that line; or else remove the comment"


def test_a_pattern_of_paths_matches_a_decomposed_name(lint):
    files = {unicodedata.normalize("NFD", "초고/s.yaml"): TYPO, "storylint.yaml": "ignore:\n  초고/: [broken-link]"}
    assert lint(files, "broken-link") == []


@pytest.mark.parametrize(
    ("name", "text", "comment"),
    [
        ("episode_1.md", "# Episode 1\n\n{}\n<!-- emotion: crack 50s -->\nInes counts.\n", "<!-- {} -->"),
        ("pilot.fountain", "[[EPISODE 1]]\n\n{}\n[[emotion: crack 50s]]\nInes counts.\n", "[[{}]]"),
        ("pilot.fountain", "[[EPISODE 1]]\n\nInes counts. [[emotion: crack 50s]] {}\n", "[[{} ]]"),
    ],
)
def test_a_finding_about_another_comment_can_be_hidden(lint, name, text, comment):
    rules = ("beat-duration", "unused-suppression", "invalid-suppression")
    assert [each.rule for each in lint({name: text.format("")}, *rules)] == ["beat-duration"]
    assert lint({name: text.format(comment.format("storylint: ignore[beat-duration]"))}, *rules) == []
