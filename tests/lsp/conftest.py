import sys

import pytest_asyncio
from lsprotocol import types

from tests.lsp.editor import Editor, capabilities


@pytest_asyncio.fixture
async def start(write):
    """Writes the files, and starts a server on their folder with some of them open."""
    editors = []

    async def start(files, *opened, encoding="utf-16", root="", options=None, arguments=(), client=None):
        editor = Editor(write(files), encoding)
        editors.append(editor)
        await editor.client.start_io(sys.executable, "-m", "storylint", "lsp", "--stdio", *arguments)
        folders = None if root is None else [types.WorkspaceFolder(editor.uri(root), "work")]
        await editor.client.initialize_session(
            types.InitializeParams(
                client or capabilities(encoding), workspace_folders=folders, initialization_options=options
            )
        )
        for name in opened:
            editor.open(name)
        return editor

    yield start
    for editor in editors:
        await editor.client.shutdown_session()
        await editor.client.stop()
        assert editor.messages == []
