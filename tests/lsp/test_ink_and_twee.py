"""The editor for stories of several files."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.stories import CELLAR, HOUSE, MANOR, ROOMS

pytestmark = pytest.mark.asyncio(loop_scope="session")
INK = {"house.ink": HOUSE, "cellar.ink": CELLAR}
TWEE = {"manor.twee": MANOR, "rooms.twee": ROOMS}


async def ask(editor, method, name, marked):
    return await editor.ask(method, types.METHOD_TO_TYPES[method][2](editor.document(name), editor.at(name, marked)))


def shown(editor, locations):
    names = (each.uri.rpartition("/")[2] for each in locations)
    return [(name, editor.words(name, each.range)) for name, each in zip(names, locations, strict=True)]


async def renamed(editor, name, marked, new):
    """The text of each file that changes."""
    params = types.RenameParams(editor.document(name), editor.at(name, marked), new)
    changed = {}
    for uri, edits in (await editor.ask(types.TEXT_DOCUMENT_RENAME, params)).changes.items():
        file = uri.rpartition("/")[2]
        if file not in editor.texts:
            editor.open(file)
        editor.apply(file, edits)
        changed[file] = editor.text(file)
    return changed


@pytest.mark.parametrize(
    ("files", "other", "old", "new", "marked"),
    [(INK, "house.ink", "=== cellar", "=== celar", "cellar"), (TWEE, "manor.twee", ":: Attic", ":: Atic", "Attic")],
)
async def test_an_unsaved_edit_shows_in_the_storys_other_files(start, files, other, old, new, marked):
    edited = list(files)[1]
    editor = await start(files, edited)
    assert await editor.settled(other) == []
    editor.replace(edited, old, new)
    assert ("broken-link", marked) in await editor.settled(other)
    editor.replace(edited, new, old)
    assert await editor.settled(other) == []


@pytest.mark.parametrize(
    ("files", "name", "marked", "definition", "references"),
    [
        (INK, "house.ink", "-> cel|lar", ("cellar.ink", "cellar"), ["house.ink"]),
        (INK, "cellar.ink", "{la|mp}", ("house.ink", "lamp"), ["cellar.ink", "house.ink"]),
        (TWEE, "manor.twee", "->At|tic", ("rooms.twee", "Attic"), ["manor.twee"]),
        (TWEE, "rooms.twee", "if |$key", ("manor.twee", "$key"), ["manor.twee", "rooms.twee"]),
    ],
)
async def test_definitions_and_references_cross_files(start, files, name, marked, definition, references):
    editor = await start(files, name)
    assert shown(editor, await ask(editor, types.TEXT_DOCUMENT_DEFINITION, name, marked)) == [definition]
    params = types.ReferenceParams(types.ReferenceContext(False), editor.document(name), editor.at(name, marked))
    found = shown(editor, await editor.ask(types.TEXT_DOCUMENT_REFERENCES, params))
    assert found == [(file, definition[1]) for file in references]


async def test_rename_changes_open_and_closed_files(start):
    editor = await start({**INK, **TWEE}, "house.ink", "manor.twee")
    assert await renamed(editor, "house.ink", "VAR |lamp", "torch") == {
        "house.ink": HOUSE.replace("VAR lamp", "VAR torch").replace("~ lamp", "~ torch"),
        "cellar.ink": CELLAR.replace("{lamp}", "{torch}"),
    }
    assert await renamed(editor, "manor.twee", "|Attic", "다락") == {
        name: text.replace("Attic", "다락") for name, text in TWEE.items()
    }
    editor.replace("cellar.ink", "{torch}", "{torch")
    with pytest.raises(JsonRpcException, match=r"of `cellar\.ink` cannot be read as it stands"):
        await renamed(editor, "house.ink", "VAR |torch", "lamp")


async def test_hover_gives_the_verdict_and_the_uses(start):
    editor = await start({**INK, **TWEE}, "cellar.ink", "rooms.twee")

    async def hover(name, marked):
        return (await ask(editor, types.TEXT_DOCUMENT_HOVER, name, marked)).contents.value.split("\n\n")

    assert await hover("cellar.ink", "= |vault") == [
        "Stitch `cellar.vault`",
        "Reachable in 3 choices.",
        "Shortest route found: `hall/take > hall/Go down > cellar/Look around`",
    ]
    assert await hover("cellar.ink", "{|lamp}") == [
        "Variable `lamp`",
        "Declared on line 2 of `house.ink`.",
        "Set on line 8 of `house.ink`.",
        "Read on line 3.",
    ]
    assert (await hover("rooms.twee", ":: |Roof"))[:2] == ["Passage `Roof`", "Reachable in 2 choices."]
    editor.replace("rooms.twee", "if $key", "if not $key")
    assert (await hover("rooms.twee", ":: |Roof"))[1].startswith("Impossible to reach")


async def test_completion_and_outline(start):
    editor = await start({**INK, **TWEE}, "cellar.ink", "rooms.twee")
    editor.replace("cellar.ink", "-> vault", "-> va")
    items = await ask(editor, types.TEXT_DOCUMENT_COMPLETION, "cellar.ink", "-> va|")
    editor.apply("cellar.ink", [each.text_edit for each in items if each.label == "vault"])
    assert editor.text("cellar.ink") == CELLAR

    async def outline(name):
        parts = await editor.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(editor.document(name)))
        return [(part.name, [each.name for each in part.children]) for part in parts]

    assert await outline("cellar.ink") == [("cellar", ["vault"])]
    assert await outline("rooms.twee") == [("Attic", ["Climb out", "Leave"]), ("Roof", []), ("Street", [])]


@pytest.mark.parametrize("where", ["here", "in this file"])
@pytest.mark.parametrize(
    ("files", "name", "old", "new", "rule"),
    [
        (INK, "cellar.ink", "-> END", "-> |nowhere", "broken-link"),
        (INK, "cellar.ink", "= vault", "= |spare\nDust. -> END\n= vault", "unreachable-node"),
        (TWEE, "rooms.twee", "->Street]]", "->Street]] [[|Nowhere]]", "broken-link"),
        (TWEE, "rooms.twee", ":: Roof", ":: |Spare\nDust. [[Street]]\n\n:: Roof", "unreachable-node"),
    ],
)
async def test_a_finding_can_be_ignored(start, files, name, old, new, rule, where):
    editor = await start({**files, name: files[name].replace(old, new.replace("|", ""), 1)}, name)
    await editor.settle()
    assert rule in [each.code for each in editor.diagnostics(name)]
    editor.apply(name, (await editor.actions(name, new))[f"Ignore {rule} {where}"])
    await editor.settle()
    assert not {rule, "unused-suppression"} & {each.code for each in editor.diagnostics(name)}


async def test_a_byte_order_mark_and_crlf_move_nothing(start):
    files = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in TWEE.items()}
    editor = await start({name: text.encode() for name, text in files.items()}, *files)
    changed = await renamed(editor, "rooms.twee", "|Attic", "Loft")
    assert changed == {name: text.replace("Attic", "Loft") for name, text in files.items()}
