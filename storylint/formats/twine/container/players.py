"""Finds a home-made player: a web page that reads the passages by itself, whatever format the story names."""

import re
from collections.abc import Iterator
from pathlib import Path

from storylint.formats.twine.container.discovery import TwineFiles
from storylint.formats.twine.container.files import is_page
from storylint.formats.twine.container.page import ENGINE, added_scripts
from storylint.formats.twine.container.script_files import files_near, linked_file, read_text
from storylint.formats.twine.container.text import Text
from storylint.source.files import Files

_TAKES_PASSAGES = re.compile(r"tw-passagedata|\.twee\b")


def own_player(story: TwineFiles, files: Files) -> list[Text]:
    """Its scripts. There are none if a real engine plays the story, too: then they are only a tool."""
    paths = story.files if is_page(story.files[0]) else filter(is_page, files_near(story, files))
    pages = [page for path in paths if (page := read_text(path, files))]
    if any(ENGINE.search(page.value) for page in pages):
        return []
    for page in pages:
        if page.source.path.stem == "index" or _TAKES_PASSAGES.search(page.value):
            scripts = list(_scripts_of(page, page.source.path.parent, files))
            if any(_TAKES_PASSAGES.search(each.value) for each in scripts):
                return scripts
    return []


def _scripts_of(page: Text, folder: Path, files: Files) -> Iterator[Text]:
    added = added_scripts(page.source)
    yield from added.scripts
    yield from filter(None, (read_text(linked_file(each.text, folder), files) for each in added.linked_scripts))
