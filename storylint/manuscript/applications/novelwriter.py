"""A novelWriter project. Its chapters are `##` headings in a run of documents, and its tags declare the cast."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree.ElementTree import Element

from storylint.manuscript.applications.draft import Draft, DraftChapter, cast_of, lists_of, parse_index, place_of
from storylint.model.skipped import Skipped
from storylint.source.directives import comment_directives
from storylint.source.files import Files
from storylint.source.joined import join
from storylint.source.limits import MAX_DEPTH
from storylint.source.problem import Problem, UnreadableError
from storylint.source.text import Source, Span
from storylint.source.tree import Mapping
from storylint.translation.message import tr

_HANDLE = re.compile(r"\w{1,64}")
_HEADER = re.compile(r"\+\+\+[ \t]*(?=[\r\n]).*?[\r\n]\+\+\+[ \t]*(?![^\r\n])|(?:%%~[^\r\n]*\r?\n?)*", re.DOTALL)
_HEADING = re.compile(r"(#{1,4})(!?) +(?=\S)")
_BOOK_TITLE = re.compile(r"(?<![^\r\n])#! ")
_STORY_HEADING = re.compile(r"(?<![^\r\n])###?!? ")
_KEYWORD = re.compile(r"@(\w+) ?:")
_VALUE = re.compile(r"[^\s,|](?:[^,|]*[^\s,|])?")
_CODE = re.compile(
    r"^>>? ?| ?<<?$|\[(?:/?(?:[bisum]|sup|sub)|br|new ?page|vspace(?::\d+)?|(?:footnote|field):[^\[\]]*)\]",
    re.IGNORECASE,
)
_DECLARED_AS = {"pov": "characters", "focus": "characters", "char": "characters", "mention": "mentions"}
_SHORTEST_PIECE = 600
"""Under a part's heading, less text than this is its title page."""


def read_novelwriter(path: Path, files: Files) -> list[Draft]:
    """One draft to each novel folder. Raises UnreadableError."""
    index = files.read(path)
    project = _Project(index, files, parse_index(index).findall("content/item"))
    people = list(project.characters())
    tags = {name.text.casefold() for person, aliases in people for name in (person, *aliases)}
    drafts: list[Draft] = []
    for root in project.roots("NOVEL"):
        name = re.sub(r"[^\w ]+", " ", root.findtext("name", "")).strip() or "Novel"
        is_taken = any(each.path.name == name for each in drafts) or files.exists(path.parent / name)
        draft = Draft(path.parent / (f"{name} {len(drafts) + 1}" if is_taken else name), cast=cast_of(people))
        chapters = _chapters(list(_sections(project.documents(root, draft), draft)), tags, draft)
        draft.chapters = [each._replace(folders=project.folders[each.text.path]) for each in chapters]
        drafts += [draft] if draft.chapters or draft.problems else []
    return drafts if len(drafts) > 1 else [replace(drafts[0], path=path) if drafts else Draft(path)]


def _setting(item: Element, key: str) -> str:
    """Before format 1.4, each was an element of its own."""
    name = item.find("name")
    return item.get(key) or (None if name is None else name.get(key)) or item.findtext(key) or ""


class _Project:
    def __init__(self, index: Source, files: Files, items: list[Element]) -> None:
        self._index, self._files = index, files
        self.folders: dict[Path, tuple[str, ...]] = {}
        """Those that each document which was read lies in."""
        self._items = {item.get("handle"): item for item in items}
        self._children: dict[str, list[Element]] = defaultdict(list)
        for item in sorted(items, key=lambda item: item.get("order", "").zfill(9)):
            self._children["" if _setting(item, "type") == "ROOT" else item.get("parent") or "None"].append(item)

    def roots(self, kind: str) -> list[Element]:
        """An item's own class is no guide: archived and trashed documents may keep it, and stay active."""
        return [root for root in self._children[""] if _setting(root, "class") == kind]

    def characters(self) -> Iterator[tuple[Span, list[Span]]]:
        """`@tag: Bob | Robert Smith` gives a name, with the tag as its alias."""
        for root in self.roots("CHARACTER"):
            for path in filter(None, map(self._file, self._files_below(root))):
                try:
                    lines = list(_lines(self._files.read(path)))
                except UnreadableError:
                    continue
                for line in lines:
                    if (keyword := _KEYWORD.match(line.text)) and keyword[1] == "tag":
                        names = _values(line, keyword.end())[:2]
                        yield from [(names[-1], names[:-1])] if names else ()

    def documents(self, root: Element, draft: Draft) -> Iterator[tuple[str, Source | Span]]:
        """Each with its name. In place of one that cannot be read comes the place of its fault."""
        for item in self._files_below(root):
            name, path = item.findtext("name", ""), self._file(item)
            is_active = (_setting(item, "active") or _setting(item, "exported")).lower() not in ("no", "false")
            if _setting(item, "layout") == "NOTE" or not is_active:
                draft.skipped += [Skipped(path, tr("`{name}` is a note, or is not active", name=name))] if path else []
            elif path:
                self.folders[path] = tuple(self._folders_above(item))
                try:
                    yield name, self._files.read(path)
                except UnreadableError as error:
                    draft.problems.append(error.problem)
                    yield name, error.problem.at
            elif item.find("meta[@wordCount]") is not None and item.find("meta[@wordCount='0']") is None:
                at = place_of(item.get("handle", ""), self._index)
                message = tr("the project lists `{name}`, but its file is not in `content`", name=name)
                draft.problems.append(
                    Problem("chapter-gap", message, at, tr("restore the file, or delete the document"))
                )

    def _folders_above(self, item: Element) -> Iterator[str]:
        for _ in range(MAX_DEPTH):
            if (parent := self._items.get(item.get("parent", ""))) is None:
                return
            yield from [parent.findtext("name", "")] if _setting(parent, "type") == "FOLDER" else ()
            item = parent

    def _files_below(self, root: Element) -> Iterator[Element]:
        pending, seen = [root], {""}
        while pending:
            item = pending.pop()
            if (handle := item.get("handle", "")) not in seen:
                seen.add(handle)
                yield from [item] if _setting(item, "type") == "FILE" else ()
                pending += reversed(self._children[handle])

    def _file(self, item: Element) -> Path | None:
        """Format 1.6 changed the suffix."""
        handle = item.get("handle", "")
        names = [f"content/{handle}{suffix}" for suffix in (".md", ".nwd")] if _HANDLE.fullmatch(handle) else []
        return next(filter(self._files.is_file, (self._index.path.parent / name for name in names)), None)


@dataclass
class _Section:
    """From one heading, or the start of a document, to the next."""

    title: str
    level: int
    """0 for text with no heading."""
    opens_document: bool
    is_unnumbered: bool = False
    parts: list[Span | str] = field(default_factory=list)
    keywords: list[tuple[str, Span]] = field(default_factory=list)
    size: int = 0
    unread: Span | None = None


def _lines(source: Source) -> Iterator[Span]:
    header = _HEADER.match(source.text)
    lines = map(source.line_span, range(1, len(source.line_starts) + 1))
    return (line for line in lines if not header or line.start >= header.end())


def _values(line: Span, start: int) -> list[Span]:
    return [line.source.span(*each.span()) for each in _VALUE.finditer(line.source.text, line.start + start, line.end)]


def _sections(documents: Iterator[tuple[str, Source | Span]], draft: Draft) -> Iterator[_Section]:
    for name, source in documents:
        if isinstance(source, Span):
            yield _Section(name, 2, True, unread=source)
            continue
        if _BOOK_TITLE.search(source.text) and not _STORY_HEADING.search(source.text):
            draft.skipped.append(Skipped(source.path, tr("`{name}` is a title page", name=name)))
            continue
        section = _Section(name, 0, True)
        for line in _lines(source):
            if heading := _HEADING.match(line.text):
                is_first = not (section.level or section.size)
                yield from () if is_first else [section]
                words = source.span(line.start + heading.end(), line.end)
                section = _Section(words.text.strip(), len(heading[1]), is_first, bool(heading[2]))
                section.parts += source.span(line.start, line.start + len(heading[1])), " ", words, "\n"
            else:
                _add_line(section, line)
        yield section
        draft.directives += comment_directives(line for line in _lines(source) if line.text.startswith("%"))


def _add_line(section: _Section, line: Span) -> None:
    text = line.text
    if keyword := _KEYWORD.match(text):
        section.keywords += [(keyword[1], value) for value in _values(line, keyword.end())]
    elif text.startswith("%"):
        section.parts += () if text.startswith("%~") or "-->" in text else ("<!--", line, "-->\n")
    else:
        cuts = [0, *(end for code in _CODE.finditer(text) for end in code.span()), len(text)]
        section.parts += [
            line.source.span(line.start + a, line.start + b) for a, b in zip(cuts[::2], cuts[1::2], strict=True)
        ]
        section.parts.append("\n")
        section.size += 0 if text.startswith(">>") else len(text.strip().encode("utf-8", "replace"))


def _chapters(sections: list[_Section], tags: set[str], draft: Draft) -> Iterator[DraftChapter]:
    """In a novel with no chapter headings, each document is a chapter."""
    has_headings = any(section.level == 2 and not section.unread for section in sections)
    groups: list[list[_Section]] = []
    for section in sections:
        if not groups or section.level in (1, 2) or (section.opens_document and not has_headings):
            groups.append([])
        groups[-1].append(section)
    volume = None
    for group in groups:
        first, size = group[0], sum(section.size for section in group)
        is_title_page = first.level == 1 and size < (_SHORTEST_PIECE if has_headings else 1)
        volume = (volume or 0) + 1 if first.level == 1 and not first.is_unnumbered and has_headings else volume
        if first.unread:
            yield DraftChapter(first.title, first.unread, volume=volume, is_readable=False)
        elif is_title_page or (first.level != 2 and not size):
            places = (part.path for part in first.parts if isinstance(part, Span))
            draft.skipped += [Skipped(path, tr("`{title}` is a title page", title=first.title)) for path in set(places)]
        else:
            text = join(part for section in group for part in (*section.parts, "\n"))
            is_numbered = (first.level == 2 and not first.is_unnumbered) or not has_headings
            declared = _declared([each for section in group for each in section.keywords], tags, text)
            yield DraftChapter(first.title, text, None if is_numbered else "interlude", volume, declared)


def _declared(keywords: list[tuple[str, Span]], tags: set[str], text: Span) -> Mapping:
    """A mention may be of a place or a thing too."""
    lists: dict[str, list[Span]] = defaultdict(list)
    for keyword, name in keywords:
        if keyword in _DECLARED_AS and (keyword != "mention" or name.text.casefold() in tags):
            lists[_DECLARED_AS[keyword]].append(name)
    return lists_of(((names[0], key, names) for key, names in lists.items()), text.source.span(0, 0))
