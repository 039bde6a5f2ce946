import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.stories import VAULT
from tests.stories import chapter, serial

pytestmark = pytest.mark.asyncio(loop_scope="session")
NAME = "s.yaml"


def line_of(words):
    return VAULT[: VAULT.index(words)].count("\n")


async def hover(editor, marked):
    found = await editor.ask(
        types.TEXT_DOCUMENT_HOVER, types.HoverParams(editor.document(NAME), editor.at(NAME, marked))
    )
    return found and found.contents.value


async def symbols(editor, name):
    return await editor.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(editor.document(name)))


async def test_definitions_and_references(start):
    editor = await start({NAME: VAULT}, NAME)
    document = editor.document(NAME)
    for marked, definition, references in (
        ("next_node: va|ult", "vault:", ["next_node: vault"]),
        ("  |caught:", "caught: {", ["'caught'", '"caught"', "next_node: caught"]),
        ("flag_set, flag: alarm_off|", "alarm_off: false", ["flag: alarm_off\n", "flag_set"]),
        ("has_item, item: |keycard", "gain_item", ["gain_item", "has_item"]),
    ):
        at = editor.at(NAME, marked)
        found = await editor.ask(types.TEXT_DOCUMENT_DEFINITION, types.DefinitionParams(document, at))
        assert [each.range.start.line for each in found] == [line_of(definition)]
        params = types.ReferenceParams(types.ReferenceContext(include_declaration=False), document, at)
        found = await editor.ask(types.TEXT_DOCUMENT_REFERENCES, params)
        assert [each.range.start.line for each in found] == [*map(line_of, references)]
    at = editor.at(NAME, "A long |corridor")
    assert await editor.ask(types.TEXT_DOCUMENT_DEFINITION, types.DefinitionParams(document, at)) is None


async def test_rename_and_its_refusals(start):
    editor = await start({NAME: VAULT}, NAME)

    async def rename(marked, name):
        params = types.RenameParams(editor.document(NAME), editor.at(NAME, marked), name)
        return await editor.ask(types.TEXT_DOCUMENT_RENAME, params)

    params = types.PrepareRenameParams(editor.document(NAME), editor.at(NAME, "'cau|ght'"))
    assert (await editor.ask(types.TEXT_DOCUMENT_PREPARE_RENAME, params)).placeholder == "caught"
    editor.apply(NAME, await rename("'cau|ght'", "체포"))
    assert editor.text(NAME) == VAULT.replace("caught", "체포").replace("are 체포", "are caught")
    assert await editor.settled(NAME) == []
    with pytest.raises(JsonRpcException, match="the ending `rich` is already named on line 45"):
        await rename("  |vault:", "rich")
    editor.replace(NAME, "name: The Vault", "name: [")
    with pytest.raises(JsonRpcException, match="cannot be read as it stands"):
        await rename("  |vault:", "safe")


async def test_completion_in_a_file_that_has_never_parsed(start):
    editor = await start({NAME: VAULT.replace("next_node: vault}", "next_node: va")}, NAME)
    params = types.CompletionParams(editor.document(NAME), editor.at(NAME, "next_node: va|"))
    items = {item.label: item for item in await editor.ask(types.TEXT_DOCUMENT_COMPLETION, params)}
    assert list(items) == ["lobby", "corridor", "vault", "rich", "caught"]
    editor.apply(NAME, [items["vault"].text_edit])
    assert editor.text(NAME) == VAULT.replace("next_node: vault}", "next_node: vault")


async def test_hover_tells_the_verdict_and_the_shortest_route(start):
    editor = await start({NAME: VAULT}, NAME)
    assert await hover(editor, "start_node: |lobby") == "Node `lobby`: `The lobby`\n\nReachable: play starts here."
    assert await hover(editor, "  |vault:") == (
        "Node `vault`\n\nReachable in 2 choices.\n\nShortest route: `lobby/steal > corridor/enter`"
    )
    assert await hover(editor, "|alarm_off") == (
        "Flag `alarm_off`\n\nDeclared on line 5.\n\nSet on line 20.\n\nTested on line 42."
    )
    assert await hover(editor, "|Marble") is None
    editor.replace(NAME, "has_item", "missing_item")
    assert await hover(editor, "  |rich:") == "Ending `rich`\n\nImpossible to reach: every way to it is shut."
    editor.replace(NAME, "next_node: rich", "next_node: caught")
    assert await hover(editor, "  |rich:") == "Ending `rich`\n\nImpossible to reach: no link leads to it."


async def test_story_text_in_a_hover_stays_text(start):
    editor = await start({NAME: VAULT.replace("The lobby", '"` ![x](y.png)\\n\\n# <b>\\e"')}, NAME)
    assert (await hover(editor, "  |lobby:")).splitlines()[0] == "Node `lobby`: `` ` ![x](y.png) # <b>\\x1b ``"


async def test_outlines(start):
    text = chapter(2) + "\n* * *\n\nMorning came.\n"
    editor = await start({NAME: VAULT, **serial(1), "chapter_2.md": text}, NAME, "chapter_2.md")
    places = await symbols(editor, NAME)
    assert [(place.name, [option.name for option in place.children]) for place in places] == [
        ("lobby", ["steal", "leave"]),
        ("corridor", ["enter", "back"]),
        ("vault", ["swipe", "shout"]),
        ("rich", []),
        ("caught", []),
    ]
    assert (places[0].range.start.line, places[0].range.end.line) == (line_of("lobby:"), line_of("id: leave"))
    [whole] = await symbols(editor, "chapter_2.md")
    assert (whole.name, whole.detail) == ("Chapter 2", "Day 2")
    assert [(scene.name, scene.detail) for scene in whole.children] == [
        ("Scene 1", '"Count them," she said.'),
        ("Scene 2", "Morning came."),
    ]


async def test_an_editor_with_no_capabilities_gets_the_plain_forms(start):
    editor = await start({NAME: VAULT}, NAME, client=types.ClientCapabilities())
    assert await hover(editor, "start_node: |lobby") == "Node lobby: The lobby\nReachable: play starts here."
    assert [(each.name, each.container_name) for each in await symbols(editor, NAME)][:2] == [
        ("lobby", None),
        ("steal", "lobby"),
    ]
