import pytest
from lsprotocol import types

from tests.lsp.editor import capabilities
from tests.lsp.stories import TRAP
from tests.stories import SOUND, TYPO, chapter, serial

pytestmark = pytest.mark.asyncio(loop_scope="session")
NOTE = "leftover-note"


async def test_a_quick_fix_mends_one_fault_and_fix_all_the_rest(start):
    story = TYPO.replace("next_node: stranded", "next: strandedd").replace("name:", "title:")
    editor = await start({"s.yaml": story}, "s.yaml")
    actions = await editor.actions("s.yaml", "|next_node: homecomming")
    assert list(actions) == [
        "Write `homecoming`",
        "Ignore broken-link here",
        "Ignore broken-link in this file",
        "Fix all that storylint can in this file",
    ]
    editor.apply("s.yaml", actions["Write `homecoming`"])
    assert await editor.settled("s.yaml") == [("broken-link", "strandedd")]
    [fix_all] = (await editor.actions("s.yaml", "|title", only=["source.fixAll"])).values()
    editor.apply("s.yaml", fix_all)
    assert editor.text("s.yaml") == SOUND
    assert await editor.actions("s.yaml", "|name", only=["source"]) == {}


async def test_fix_all_settles_as_the_command_does(start, cli):
    story = SOUND.replace("next_node: homecoming", "next_nod: homecomming").replace("name:", "title:") + "# 🚢\n"
    editor = await start({"s.yaml": story.replace("\n", "\r\n").encode()}, "s.yaml")
    editor.apply("s.yaml", (await editor.actions("s.yaml", "|title"))["Fix all that storylint can in this file"])
    cli("check", "--fix")
    assert editor.text("s.yaml") == (editor.folder / "s.yaml").read_bytes().decode()
    assert editor.text("s.yaml").startswith(SOUND.replace("\n", "\r\n"))


async def test_fix_all_comes_with_its_edit_where_an_editor_cannot_ask_for_it_later(start):
    client = capabilities()
    client.text_document.code_action.resolve_support = None
    editor = await start({"s.yaml": b"\xef\xbb\xbf" + TYPO.encode()}, "s.yaml", client=client)
    at = editor.at("s.yaml", "|nodes")
    params = types.CodeActionParams(editor.document("s.yaml"), types.Range(at, at), types.CodeActionContext([]))
    [fix_all] = await editor.ask(types.TEXT_DOCUMENT_CODE_ACTION, params)
    editor.apply("s.yaml", fix_all.edit)
    assert editor.text("s.yaml") == "\ufeff" + SOUND


async def test_a_comment_hides_a_finding_in_a_scenario(start):
    editor = await start({"s.yaml": TRAP.replace("\n", "\r\n").encode()}, "s.yaml")
    for title, comment in (("here", "  # storylint: ignore[soft-lock]\r\n"), ("in this file", None)):
        editor.apply("s.yaml", (await editor.actions("s.yaml", "  |vault:"))[f"Ignore soft-lock {title}"])
        assert await editor.settled("s.yaml") == []
        if comment:
            assert f"{comment}  vault:" in editor.text("s.yaml")
            editor.replace("s.yaml", comment, "")


async def test_no_comment_is_put_inside_story_text(start):
    option = '- {id: board, text: "Jump\n            aboard", next_node: homecomming}'
    story = SOUND.replace("- id: board\n          text: Jump aboard\n          next_node: homecoming", option)
    editor = await start({"s.yaml": story}, "s.yaml")
    titles = await editor.actions("s.yaml", "|homecomming", only=["quickfix"])
    assert list(titles) == ["Write `homecoming`", "Ignore broken-link in this file"]


async def hide(editor, name, marked, title):
    """Gives the text, once it is seen that this finding has gone and no other has come or gone."""
    actions = await editor.actions(name, marked)
    expected = [each.code for each in editor.diagnostics(name)]
    expected.remove(title.split()[1])
    editor.apply(name, actions[title])
    await editor.settle()
    assert [each.code for each in editor.diagnostics(name)] == expected
    return editor.text(name)


async def test_comments_suit_their_place_in_a_chapter(start):
    text = chapter(2, "title: Day 2\ntension: loud").replace("# Chapter 2", "# Chapter 7")
    text += "\nTODO: name the dog.\n\nIt rained.\nFIXME: check the date.\n\nThe end came soon after.\n"
    editor = await start(serial(1, 3) | {"chapter_2.md": text}, name := "chapter_2.md")
    for marked, rule, expected in (
        ("|loud", "schema-violation", "# storylint: ignore[schema-violation]\ntension: loud"),
        ("# |Chapter 7", "heading-mismatch", "<!-- storylint: ignore[heading-mismatch] -->\n# Chapter 7"),
        ("|TODO", NOTE, "\n\n<!-- storylint: ignore[leftover-note] -->\nTODO"),
        ("|FIXME", NOTE, "check the date. <!-- storylint: ignore[leftover-note] -->\n"),
    ):
        assert expected in await hide(editor, name, marked, f"Ignore {rule} here")


async def test_a_whole_chapter_is_covered_from_its_end(start):
    text = chapter(1, "title: Day 1") + "\nTODO: name the dog.\n\nIt rained."
    editor = await start(serial(2) | {"chapter_1.md": text}, "chapter_1.md")
    hidden = await hide(editor, "chapter_1.md", "|TODO", f"Ignore {NOTE} in this file")
    assert hidden == f"{text}\n\n<!-- storylint: ignore-file[leftover-note] -->\n"


async def test_fountain_gets_a_note_that_does_not_print(start):
    script = "Title: Night\n\n# Episode 1\n\nINT. HALL - NIGHT\n\nAda waits.\n\nTODO: give her a line.\n\nShe goes.\n"
    editor = await start({"night.fountain": script, "storylint.yaml": ""}, "night.fountain")
    hidden = await hide(editor, "night.fountain", "|TODO", f"Ignore {NOTE} here")
    assert "a line. [[<!-- storylint: ignore[leftover-note] -->]]\n" in hidden


async def test_state_files_get_no_comments(start):
    name = ".webnovel/state.json"
    editor = await start(serial(1) | {name: '{"progress": {}, "progress": {}}'}, name)
    assert await editor.settled(name) == [("duplicate-key", "progress")]
    assert await editor.actions(name, ', "|progress') == {}


async def test_a_slip_in_the_prose_has_a_quick_fix(start):
    editor = await start({"chapter_1.md": "“Wait,“ said Ansel.\n"}, "chapter_1.md")
    actions = await editor.actions("chapter_1.md", "|“ said")
    editor.apply("chapter_1.md", actions["Correct the quotation mark"])
    assert editor.text("chapter_1.md") == "“Wait,” said Ansel.\n"
