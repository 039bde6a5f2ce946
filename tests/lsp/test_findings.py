import pytest
from lsprotocol import types

import storylint
from tests.lsp.editor import capabilities
from tests.lsp.stories import TRAP, corridor
from tests.stories import SOUND, TYPO, chapter, serial

pytestmark = pytest.mark.asyncio(loop_scope="session")
BROKEN = [("broken-link", "homecomming")]


async def test_findings_follow_the_unsaved_text(start):
    editor = await start({"50% 渡口.yaml": SOUND}, name := "50% 渡口.yaml")
    assert await editor.settled(name) == []
    editor.replace(name, "homecoming", "homecomming")
    assert await editor.settled(name) == BROKEN
    [typo] = [each for each in editor.diagnostics(name) if each.code == "broken-link"]
    assert typo.message == "there is no node or ending `homecomming`\nhelp: did you mean `homecoming`?"
    assert [editor.words(name, each.location.range) for each in typo.related_information] == ["homecoming"]
    assert editor.published[editor.uri(name)][-1].version == 2
    editor.close(name)
    assert await editor.settled(name) == []


async def test_the_editor_shows_what_check_prints(start, repository):
    examples = repository / "scenarios"
    files = {str(path.relative_to(examples)): path.read_bytes() for path in examples.rglob("*") if path.is_file()}
    editor = await start(files)
    await editor.settle()
    shown = [(name, each.range.start.line + 1, each.code) for name in files for each in editor.diagnostics(name)]
    shown = [each for each in shown if each[-1] != "not-checked"]
    printed = storylint.check(editor.folder).without_unasked_advice()
    assert sorted(each for each in shown if each[2] != "advice") == sorted(
        (each.path, each.line, each.rule) for each in printed
    )
    assert shown


async def test_proofs_follow_the_quick_findings_and_do_not_blink(start):
    editor = await start({})
    editor.open("s.yaml", TRAP)
    assert await editor.settled("s.yaml") == [("soft-lock", "vault")]
    published = editor.published[editor.uri("s.yaml")]
    assert ["soft-lock" in [each.code for each in params.diagnostics] for params in published] == [False, True]
    published.clear()
    editor.replace("s.yaml", "name: The Vault", "# A draft.\nname: The Vault")
    editor.replace("s.yaml", "You are rich.", "You are very rich.")
    await editor.settle()
    newest = [params.diagnostics for params in published if params.version == 3]
    locks = [[each.message for each in shown if each.code == "soft-lock"] for shown in newest]
    assert [["(before this edit; checking again)" in each for each in found] for found in locks] == [[True], [False]]
    assert editor.faults("s.yaml") == [("soft-lock", "vault")]
    editor.replace("s.yaml", "Leave, next_node: corridor", "Leave, next_node: caught")
    assert await editor.settled("s.yaml") == []


async def test_work_that_would_never_end_shows_as_busy_until_an_edit_stops_it(start):
    rule = """
        from storylint.plugin import ScenarioAnalysis, rule

        @rule("local-endless", needs_proofs=True)
        def endless(story: ScenarioAnalysis):
            print("this is no message of the protocol")
            while "homecomming" in story.scenario.span.source.text:
                story.checkpoint()
            yield from ()
    """
    editor = await start({"s.yaml": SOUND, "mine/r.py": rule}, arguments=["--rules-dir", "mine"])
    editor.open("s.yaml", TYPO)
    await editor.until(lambda: editor.faults("s.yaml") == BROKEN and editor.progress[-1:] == ["begin"])
    editor.replace("s.yaml", "homecomming", "homecoming")
    assert await editor.settled("s.yaml") == []
    await editor.until(lambda: editor.progress[-1] == "end")


async def test_an_edit_is_answered_while_an_older_text_is_still_being_read(start):
    endless_reader = """
        import contextlib
        import storylint.formats.kleene.reader.file as reader

        parse = reader.parse_yaml

        def slowly(source):
            while "Room 2." in source.text and "Forever" in source.text:
                source.path.with_name("reading").touch()
                # A text with a syntax error must be read for ever too, or the file is touched only once.
                with contextlib.suppress(reader.UnreadableError):
                    parse(source)
            return parse(source)

        reader.parse_yaml = slowly
    """
    editor = await start(
        {"s.yaml": corridor(10), "mine/r.py": endless_reader}, "s.yaml", arguments=["--rules-dir", "mine"]
    )
    assert await editor.settled("s.yaml") == []
    editor.replace("s.yaml", "Room 5.", "Forever")
    for old, new, expected in (
        ("next_node: room_6", "next_node: rooom_6", [("broken-link", "rooom_6")]),
        ("id: on_7", "id: [on_7", [("syntax-error", "[")]),
        ("id: [on_7", "id: on_7", [("broken-link", "rooom_6")]),
        ("rooom_6", "room_6", []),
    ):
        editor.replace("s.yaml", old, new)
        await editor.until(lambda: editor.published[editor.uri("s.yaml")][-1].version == editor.versions["s.yaml"])
        assert editor.faults("s.yaml") == expected
        await editor.until_there_is("reading")
    editor.replace("s.yaml", "Forever", "Room 5.")
    assert await editor.settled("s.yaml") == []


async def test_rapid_edits_of_both_kinds_end_in_the_findings_of_the_last(start):
    editor = await start({"s.yaml": corridor(10)}, "s.yaml")
    await editor.settle()
    for number in range(10):
        editor.rewrite("s.yaml", editor.text("s.yaml").replace(f"Room {number}.", "Dark."))
        editor.replace("s.yaml", "next_node: lost", f"next_node: [{number}")
        editor.replace("s.yaml", f"[{number}", "lost" if number < 9 else "losst")
    assert await editor.settled("s.yaml") == [("broken-link", "losst")]
    versions = [each.version for each in editor.published[editor.uri("s.yaml")] if each.version]
    assert versions == sorted(versions)


async def test_a_renamed_file_takes_its_findings_along(start):
    editor = await start({"옛 이름.yaml": TYPO}, "옛 이름.yaml")
    assert await editor.settled("옛 이름.yaml") == BROKEN
    (editor.folder / "옛 이름.yaml").rename(editor.folder / "新名.yaml")
    editor.close("옛 이름.yaml")
    editor.open("新名.yaml")
    assert await editor.settled("新名.yaml") == BROKEN
    assert editor.diagnostics("옛 이름.yaml") == []


async def test_a_file_has_one_list_however_its_address_is_spelt(start):
    editor = await start({"渡口.yaml": TYPO})
    assert await editor.settled("渡口.yaml") == BROKEN
    plain = f"{editor.folder.as_uri()}/渡口.yaml"
    editor.client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(plain, "", 1, TYPO)))
    await editor.settle()
    assert editor.diagnostics("渡口.yaml") == []
    assert "broken-link" in [each.code for each in editor.published[plain][-1].diagnostics]
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(plain)))


async def test_what_could_not_be_checked_is_said_at_the_top_of_the_story(start):
    editor = await start(serial(1, 2) | {"chapter_3.md": b"\x00\x01\x02" * 50})
    await editor.settle()
    notices = [each.message for each in editor.diagnostics("chapter_1.md") if each.code == "not-checked"]
    assert any(each.startswith("this story is not checked for `stub-chapter`: ") for each in notices)
    assert "not-checked" not in [each.code for each in editor.diagnostics("chapter_2.md")]


async def test_a_story_can_be_typed_from_nothing(start):
    editor = await start({})
    editor.open("s.yaml", "§")
    for offset in range(0, len(SOUND), 13):
        editor.replace("s.yaml", "§", SOUND[offset : offset + 13] + "§")
        at = editor.at("s.yaml", "|§")
        await editor.ask(types.TEXT_DOCUMENT_COMPLETION, types.CompletionParams(editor.document("s.yaml"), at))
        await editor.ask(types.TEXT_DOCUMENT_HOVER, types.HoverParams(editor.document("s.yaml"), at))
        await editor.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(editor.document("s.yaml")))
        await editor.actions("s.yaml", "|§")
    assert [rule for rule, _ in await editor.settled("s.yaml")] == ["syntax-error"]
    editor.replace("s.yaml", "§", "")
    assert await editor.settled("s.yaml") == []


async def test_an_edit_shows_and_clears_findings_in_other_chapters(start):
    files = serial(1, 2) | {"chapter_3.md": chapter(3, "pays_off: [the key]")}
    editor = await start(files | {"chapter_2.md": chapter(2, "plants: [the key]")}, "chapter_2.md")
    assert await editor.settled("chapter_3.md") == []
    editor.replace("chapter_2.md", "plants: [the key]", "title: Day 2")
    editor.open("chapter_4.md", chapter(4, "plants: [the key]"))
    assert [rule for rule, _ in await editor.settled("chapter_3.md")] == ["payoff-before-plant"]
    editor.close("chapter_4.md")
    editor.close("chapter_2.md")
    assert await editor.settled("chapter_3.md") == []


async def test_a_watched_file_that_is_deleted_loses_its_findings(start):
    editor = await start({"s.yaml": TYPO, **serial(1, 2, 3)}, client=capabilities(watches=True))
    assert await editor.settled("s.yaml") == BROKEN
    assert [each.method for each in editor.registrations] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    for name in ("s.yaml", "chapter_2.md"):
        (editor.folder / name).unlink()
        event = types.FileEvent(editor.uri(name), types.FileChangeType.Deleted)
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert [rule for rule, _ in await editor.settled("chapter_3.md")] == ["chapter-gap"]
    assert editor.diagnostics("s.yaml") == []


async def test_changes_on_disk_are_noticed_by_an_editor_that_watches_nothing(start, write):
    editor = await start({"book/s.yaml": TYPO, **{f"book/{k}": v for k, v in serial(1).items()}}, root="book")
    assert await editor.settled("book/s.yaml") == BROKEN
    write({"storylint.yaml": "rules: {broken-link: off, unreachable-ending: off}", "book/.webnovel/state.json": "{"})
    await editor.until(lambda: not editor.faults("book/s.yaml") and editor.faults("book/.webnovel/state.json"))
    write({"book/.webnovel/state.json": "{}"})
    await editor.until(lambda: not editor.faults("book/.webnovel/state.json"))


NO_STORIES = {
    "README.md": "# Tool\n\nTODO: write this. TODO: and this.\n",
    "thoughts.md": chapter(1).replace("# Chapter 1: Day 1", "TODO: tidy"),
    "cluster.yaml": "kind: Cluster\napiVersion: v1\nnodes:\n  - role: worker\n",
    ".github/workflows/ci.yml": "on: [push\n",
    "data.json": "{",
}


@pytest.mark.parametrize("root", ["", None], ids=["in a workspace", "with none"])
async def test_other_files_get_no_findings(start, root):
    editor = await start({**NO_STORIES, "package.json": "{}", "s.yaml": TYPO}, *NO_STORIES, "s.yaml", root=root)
    editor.client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem("untitled:1", "", 1, ""))
    )
    assert await editor.settled("s.yaml") == BROKEN
    assert {name: editor.diagnostics(name) for name in NO_STORIES} == {name: [] for name in NO_STORIES}


async def test_files_that_check_leaves_out_get_no_findings(start):
    left_out = {"ignored/s.yaml": TYPO, "excluded/s.yaml": TYPO}
    files = {**left_out, ".git/HEAD": "", ".gitignore": "ignored/", "storylint.yaml": "exclude: [excluded]"}
    editor = await start(files, *left_out)
    assert [await editor.settled(name) for name in left_out] == [[], []]


async def test_a_chapter_or_a_book_opened_by_itself_brings_its_story(start):
    book = {"other/novel.md": chapter(1) + chapter(2) + chapter(4)}
    editor = await start({f"one/{k}": v for k, v in serial(1, 3).items()} | book, "one/chapter_1.md", *book, root=None)
    for name in ("one/chapter_3.md", "other/novel.md"):
        assert [rule for rule, _ in await editor.settled(name)] == ["chapter-gap"]


async def test_folders_come_and_go(start):
    editor = await start({"one/s.yaml": TYPO, "two/s.yaml": TYPO}, root="one")
    assert [await editor.settled(f"{name}/s.yaml") for name in ("one", "two")] == [BROKEN, []]
    editor.show_folders("two")
    assert [await editor.settled(f"{name}/s.yaml") for name in ("one", "two")] == [[], BROKEN]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_columns_are_right_in_both_directions(start, encoding):
    option = '- {id: board, text: "배에 탄다 🚢\u2028上船\x85𠮷", next_node: homecoming}'
    story = SOUND.replace("- id: board\n          text: Jump aboard\n          next_node: homecoming", option)
    editor = await start({"s.yaml": story.replace("\n", "\r\n").encode()}, "s.yaml", encoding=encoding)
    editor.replace("s.yaml", "homecoming}", "homecomming}")
    assert await editor.settled("s.yaml") == BROKEN
    editor.apply("s.yaml", (await editor.actions("s.yaml", "home|comming"))["Write `homecoming`"])
    params = types.DefinitionParams(editor.document("s.yaml"), editor.at("s.yaml", "next_node: |homecoming"))
    [found] = await editor.ask(types.TEXT_DOCUMENT_DEFINITION, params)
    assert found.range.start == editor.at("s.yaml", "|homecoming: {")
    assert await editor.settled("s.yaml") == []


async def test_advice_is_counted_until_it_is_asked_for(start, repository):
    heist = (repository / "scenarios/faulty/heist.yaml").read_bytes()
    editor = await start({"s.yaml": heist, "storylint.yaml": ""}, "s.yaml", "storylint.yaml")
    await editor.settle()
    [hint] = [each for each in editor.diagnostics("s.yaml") if each.code in ("advice", "single-option")]
    assert (hint.code, hint.severity) == ("advice", types.DiagnosticSeverity.Hint)
    editor.rewrite("storylint.yaml", "rules: {single-option: note}\n")
    await editor.settle()
    assert "single-option" in [each.code for each in editor.diagnostics("s.yaml")]
