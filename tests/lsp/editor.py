"""An editor for tests: a pytest-lsp client on a real server process. It waits for events, and never for a set time."""

import asyncio
import re
from collections import defaultdict

from lsprotocol import types
from pytest_lsp import LanguageClient, client_capabilities

PATIENCE = 120
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def capabilities(encoding="utf-16", watches=False):
    found = client_capabilities("neovim@v0.11.0")
    found.general.position_encodings = [encoding]
    found.workspace.did_change_watched_files.dynamic_registration = watches
    found.text_document.publish_diagnostics.related_information = True
    return found


class Editor:
    def __init__(self, folder, encoding):
        self.folder = folder
        self.texts, self.versions = {}, {}
        self.published = defaultdict(list)
        self.messages, self.registrations, self.progress = [], [], []
        self._codec, self._unit = _CODECS[encoding]
        self._folders = []
        self._news = asyncio.Event()
        self.client = LanguageClient()
        self._listen(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, lambda params: self.published[params.uri].append(params))
        self._listen(types.WINDOW_SHOW_MESSAGE, lambda params: self.messages.append(params.message))
        self._listen(types.WINDOW_WORK_DONE_PROGRESS_CREATE, lambda params: None)
        self._listen(types.PROGRESS, lambda params: self.progress.append(params.value["kind"]))
        self._listen(types.CLIENT_REGISTER_CAPABILITY, lambda params: self.registrations.extend(params.registrations))

    def _listen(self, method, note):
        @self.client.feature(method)
        def heard(params):
            note(params)
            self._news.set()

    def uri(self, name):
        return (self.folder / name).as_uri()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode()

    def show_folders(self, *names):
        folders = [types.WorkspaceFolder(self.uri(name), name) for name in names]
        event = types.WorkspaceFoldersChangeEvent(added=folders, removed=self._folders)
        self.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
        self._folders = folders

    def open(self, name, text=None):
        self.texts[name], self.versions[name] = self.text(name) if text is None else text, 1
        item = types.TextDocumentItem(self.uri(name), "text", 1, self.texts[name])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))

    def replace(self, name, old, new):
        start = self.texts[name].index(old)
        self.apply(name, [types.TextEdit(types.Range(*(self._position(name, start + n) for n in (0, len(old)))), new)])

    def apply(self, name, edits):
        """Takes a workspace edit, or a list of text edits."""
        if isinstance(edits, types.WorkspaceEdit):
            edits = edits.changes[self.uri(name)] if edits.changes else edits.document_changes[0].edits
        edits = sorted(edits, key=lambda edit: edit.range.start, reverse=True)
        for edit in edits:
            start, end = self._offset(name, edit.range.start), self._offset(name, edit.range.end)
            self.texts[name] = self.texts[name][:start] + edit.new_text + self.texts[name][end:]
        self._send(name, [types.TextDocumentContentChangePartial(edit.range, edit.new_text) for edit in edits])

    def rewrite(self, name, text):
        self.texts[name] = text
        self._send(name, [types.TextDocumentContentChangeWholeDocument(text)])

    def _send(self, name, changes):
        self.versions[name] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[name], self.uri(name))
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    def at(self, name, marked):
        """The position of the `|` in a piece of the text."""
        return self._position(name, self.text(name).index(marked.replace("|", "")) + marked.index("|"))

    def words(self, name, range):
        return self.text(name)[self._offset(name, range.start) : self._offset(name, range.end)]

    def _position(self, name, offset):
        lines = re.split(r"\r\n|\r|\n", self.text(name)[:offset])
        return types.Position(len(lines) - 1, len(lines[-1].encode(self._codec)) // self._unit)

    def _offset(self, name, position):
        text = self.text(name)
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position.line]
        return start + len(text[start:].encode(self._codec)[: position.character * self._unit].decode(self._codec))

    async def until(self, is_true):
        async with asyncio.timeout(PATIENCE):
            while not is_true():
                self._news.clear()
                await self._news.wait()

    async def until_there_is(self, name):
        """Removes the file, and waits for the server to make it again."""
        (self.folder / name).unlink(missing_ok=True)
        async with asyncio.timeout(PATIENCE):
            while not (self.folder / name).exists():
                await asyncio.sleep(0.01)

    async def ask(self, method, params):
        async with asyncio.timeout(PATIENCE):
            return await self.client.protocol.send_request_async(method, params)

    async def settle(self):
        """The server can tell that a file is in no story only when its check is over."""
        await self.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(self.document("no such file")))

    def diagnostics(self, name):
        published = self.published[self.uri(name)]
        return list(published[-1].diagnostics) if published else []

    def faults(self, name):
        """The errors and warnings now shown, each with the words that it marks."""
        grave = (each for each in self.diagnostics(name) if each.severity <= types.DiagnosticSeverity.Warning)
        return [(each.code, self.words(name, each.range)) for each in grave]

    async def settled(self, name):
        await self.settle()
        return self.faults(name)

    async def actions(self, name, marked, only=None):
        await self.settle()
        at = self.at(name, marked)
        params = types.CodeActionParams(self.document(name), types.Range(at, at), types.CodeActionContext([], only))
        found = await self.ask(types.TEXT_DOCUMENT_CODE_ACTION, params)
        return {each.title: each.edit or (await self.ask(types.CODE_ACTION_RESOLVE, each)).edit for each in found}
