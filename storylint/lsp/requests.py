"""Answers the editor's questions in the protocol's terms."""

import asyncio
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from storylint.analysis.base import UnreadScenario
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.format import FORMAT as KLEENE
from storylint.lsp.actions import FIX_ALL, QUICK_FIX, actions, all_fixes
from storylint.lsp.buffers import Buffer, path_of
from storylint.lsp.completion import complete
from storylint.lsp.diagnostics import diagnostic, location
from storylint.lsp.hover import describe
from storylint.lsp.names import Symbol, SymbolTable, names_of
from storylint.lsp.outline import Part, outline
from storylint.lsp.rename import RenameError, rename
from storylint.lsp.session import Session
from storylint.model.errors import StorylintError
from storylint.model.fault import Edit
from storylint.output.safe import printable
from storylint.source.text import Span

_COMPLETION_KINDS = {
    "node": types.CompletionItemKind.Class,
    "ending": types.CompletionItemKind.Event,
    "flag": types.CompletionItemKind.Variable,
    "item": types.CompletionItemKind.Value,
}


class _Pointed(NamedTuple):
    story: ScenarioAnalysis
    names: SymbolTable
    name: Symbol
    span: Span


class Requests:
    def __init__(self, session: Session) -> None:
        self._session = session

    def handlers(self) -> Iterator[tuple[str, Any, Any]]:
        """Each method of the protocol, with its options and its handler."""
        yield types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, FIX_ALL]), self.code_actions
        yield types.CODE_ACTION_RESOLVE, None, self.resolve_fix_all
        yield types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" "]), self.completion
        yield types.TEXT_DOCUMENT_DEFINITION, None, self.definition
        yield types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, None, self.symbols
        yield types.TEXT_DOCUMENT_HOVER, None, self.hover
        yield types.TEXT_DOCUMENT_PREPARE_RENAME, None, self.prepare_rename
        yield types.TEXT_DOCUMENT_REFERENCES, None, self.references
        yield types.TEXT_DOCUMENT_RENAME, None, self.rename

    async def code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        buffer, positions = self._buffer(params.text_document), self._session.positions
        if not buffer or not self._client("code_action.code_action_literal_support"):
            return []
        result = await self._session.result_for(buffer.path)
        if not result or result.inputs[buffer.path] is not buffer:
            return []
        at = buffer.span(positions.offset(buffer, params.range.start), positions.offset(buffer, params.range.end))
        offered = [
            types.CodeAction(
                printable(action.fix.title),
                action.kind,
                diagnostics=[diagnostic(action.finding, positions)] if action.finding else None,
                is_preferred=action.is_preferred or None,
                edit=self._workspace_edit(action.fix.edits) if action.fix.edits else None,
                data=buffer.uri if action.kind == FIX_ALL else None,
            )
            for action in await asyncio.to_thread(list, actions(result, at, params.context.only))
        ]
        # Editors ask at every move of the cursor, so fix-all waits until it is chosen, where they allow that.
        later = self._client("code_action.data_support") and self._client("code_action.resolve_support.properties")
        if "edit" in (later or ()) and not params.context.only:
            return offered
        return [await self.resolve_fix_all(action) for action in offered]

    async def resolve_fix_all(self, action: types.CodeAction) -> types.CodeAction:
        path = path_of(action.data) if action.edit is None and isinstance(action.data, str) else None
        result = await self._session.result_for(path) if path else None
        if path and result and isinstance(buffer := result.inputs[path], Buffer):
            try:
                edits = await asyncio.to_thread(all_fixes, result, buffer)
            except StorylintError as error:
                raise _refusal(str(error)) from None
            if self._session.buffers.get(path) is not buffer:
                raise JsonRpcException("the text has changed", types.LSPErrorCodes.ContentModified.value)
            action.edit = self._workspace_edit(edits)
        return action

    async def completion(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        session, buffer = self._session, self._buffer(params.text_document)
        if buffer and buffer.path not in session.results:
            await session.result_for(buffer.path)
        result = session.results.get(buffer.path) if buffer else None
        story = result.story if result else None
        if not buffer or not result or not story or story.format != KLEENE.name or story.path != buffer.path:
            return []
        last_read = story.scenario if isinstance(story, ScenarioAnalysis) else result.splicer.last_read
        found = complete(buffer, session.positions.offset(buffer, params.position), last_read)
        return [
            types.CompletionItem(
                printable(each.name),
                kind=_COMPLETION_KINDS[each.noun],
                detail=each.noun,
                filter_text=each.text if each.at.text.startswith(('"', "'")) else None,
                text_edit=types.TextEdit(session.positions.range(each.at), each.text),
            )
            for each in found
        ]

    async def definition(self, params: types.DefinitionParams) -> list[types.Location] | None:
        found = await self._pointed(params.text_document, params.position)
        return self._locations(found.names.definitions(found.name)) if found else None

    async def references(self, params: types.ReferenceParams) -> list[types.Location] | None:
        if not (found := await self._pointed(params.text_document, params.position)):
            return None
        roles = () if params.context.include_declaration else ("gives", "takes", "uses")
        return self._locations(found.names.spans(found.name, *roles))

    async def prepare_rename(self, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        if not (found := await self._to_rename(params.text_document, params.position)):
            return None
        return types.PrepareRenamePlaceholder(self._session.positions.range(found.span), found.name.text)

    async def rename(self, params: types.RenameParams) -> types.WorkspaceEdit | None:
        if not (found := await self._to_rename(params.text_document, params.position)):
            return None
        try:
            return self._workspace_edit(await asyncio.to_thread(rename, found.names, found.name, params.new_name))
        except RenameError as error:
            raise _refusal(str(error)) from None

    async def hover(self, params: types.HoverParams) -> types.Hover | None:
        found = await self._pointed(params.text_document, params.position)
        if found and found.name.sort == "place":
            found = await self._pointed(params.text_document, params.position, proved=True)
        if not found:
            return None
        markdown = types.MarkupKind.Markdown in (self._client("hover.content_format") or ())
        arguments = found.story, found.names, found.name, markdown
        is_of_proofs = found.name.sort == "place"
        text = await self._session.on_worker(lambda: describe(*arguments)) if is_of_proofs else describe(*arguments)
        kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
        return types.Hover(types.MarkupContent(kind, text), self._session.positions.range(found.span))

    async def symbols(
        self, params: types.DocumentSymbolParams
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        path = path_of(params.text_document.uri)
        result = await self._session.result_for(path) if path else None
        parts = outline(result.story, path) if path and result and result.story else []
        if self._client("document_symbol.hierarchical_document_symbol_support"):
            return [self._symbol(part) for part in parts]
        return [
            types.SymbolInformation(
                location(each.extent, self._session.positions),
                each.name,
                each.kind,
                container_name=None if each is part else part.name,
            )
            for part in parts
            for each in (part, *part.parts)
        ]

    def _symbol(self, part: Part) -> types.DocumentSymbol:
        extent, at = self._session.positions.range(part.extent), self._session.positions.range(part.at)
        children = [self._symbol(each) for each in part.parts]
        return types.DocumentSymbol(part.name, part.kind, extent, at, part.detail or None, children=children)

    def _client(self, capability: str) -> Any:
        return self._session.capability(f"text_document.{capability}")

    def _buffer(self, document: types.TextDocumentIdentifier) -> Buffer | None:
        path = path_of(document.uri)
        return self._session.buffers.get(path) if path else None

    async def _pointed(
        self, document: types.TextDocumentIdentifier, position: types.Position, proved: bool = False
    ) -> _Pointed | None:
        buffer = self._buffer(document)
        result = await self._session.result_for(buffer.path, final=proved) if buffer else None
        story = result.story if result else None
        if not buffer or not isinstance(story, ScenarioAnalysis) or story.scenario.span.source is not buffer:
            return None
        names = names_of(story.scenario)
        found = names.at(self._session.positions.offset(buffer, position))
        return _Pointed(story, names, *found) if found else None

    async def _to_rename(self, document: types.TextDocumentIdentifier, position: types.Position) -> _Pointed | None:
        found, buffer = await self._pointed(document, position), self._buffer(document)
        result = self._session.results.get(buffer.path) if buffer and not found else None
        if result and isinstance(result.story, UnreadScenario) and result.story.format == KLEENE.name:
            raise _refusal("this file cannot be read as it stands; mend that first")
        return found

    def _locations(self, spans: Iterable[Span]) -> list[types.Location]:
        return [location(span, self._session.positions) for span in spans]

    def _workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        """With versions where the editor takes them, so that it refuses an edit made for an older text."""
        by_file: dict[tuple[str, int | None], list[types.TextEdit]] = {}
        for span, text in sorted(edits, key=lambda edit: edit.at.start):
            at = location(span, self._session.positions)
            version = span.source.version if isinstance(span.source, Buffer) else None
            by_file.setdefault((at.uri, version), []).append(types.TextEdit(at.range, text))
        if not self._session.capability("workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={uri: each for (uri, _), each in by_file.items()})
        return types.WorkspaceEdit(
            document_changes=[
                types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, version), each)
                for (uri, version), each in by_file.items()
            ]
        )


def _refusal(message: str) -> JsonRpcException:
    return JsonRpcException(printable(message), types.LSPErrorCodes.RequestFailed.value)
