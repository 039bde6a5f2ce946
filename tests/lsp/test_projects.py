import pytest

from tests.novelists.documents import novelwriter, prose, word

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_scene_of_a_project_follows_the_unsaved_text(start):
    files = novelwriter(("NOVEL", ["## Up\n" + "\n\n".join(prose(1)), "### Hoist\nIt [b]swung[/b] by. It rained.\n"]))
    editor = await start(files, name := "content/d01.nwd")
    editor.replace(name, "It rained.", "[add fight scene]")
    assert ("leftover-note", "[add fight scene]") in await editor.settled(name)


async def test_a_word_chapter_counts_beside_those_in_the_editor(start):
    text = "\n\n".join(prose(1))
    editor = await start({"ch1.docx": word(*prose(1)), "ch2.md": text}, "ch2.md")
    assert "repeated-passage" in dict(await editor.settled("ch2.md"))
