"""A Scrivener project: the binder in its `.scrivx`, and one RTF file to a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree.ElementTree import Element

from storylint.manuscript.applications.binder import Item, add_chapters
from storylint.manuscript.applications.draft import Draft, parse_index, place_of
from storylint.model.skipped import Skipped
from storylint.source.converted import Converted
from storylint.source.files import Files
from storylint.source.limits import MAX_DEPTH, too_deep
from storylint.source.problem import UnreadableError
from storylint.source.text import Source
from storylint.translation.message import tr
from storylint.translation.phrases import labelled

_ID = re.compile(r"[\w-]{1,64}")


def read_scrivener(path: Path, files: Files) -> list[Draft]:
    """Raises UnreadableError."""
    index = files.read(path)
    # Authors rename the draft folder.
    folder = parse_index(index).find("Binder/BinderItem[@Type='DraftFolder']")
    if folder is None:
        raise UnreadableError(tr("this project's binder has no draft folder"), index.line_span(1))
    draft = Draft(path)
    add_chapters(draft, list(_Binder(index, files, draft).items_in(folder, 0)))
    return [draft]


@dataclass
class _Binder:
    index: Source
    files: Files
    draft: Draft

    def items_in(self, parent: Element, depth: int) -> Iterator[Item]:
        """Each item says for itself whether it is compiled, whatever its folder says."""
        if depth > MAX_DEPTH:
            raise too_deep(place_of(parent.get("UUID") or parent.get("ID", ""), self.index))
        for element in parent.findall("Children/BinderItem"):
            title, path = " ".join(element.findtext("Title", "").split()), self._text_file(element)
            children = tuple(self.items_in(element, depth + 1))
            is_compiled = element.findtext("MetaData/IncludeInCompile", "").strip() == "Yes"
            if path and is_compiled:
                yield self._read(path, title)._replace(children=children)
            elif children or (is_compiled and title and _is_planned(element)):
                yield Item(title, place_of(element.get("UUID") or element.get("ID", ""), self.index), children)
            if path and not is_compiled:
                self.draft.skipped.append(Skipped(path, tr("`{title}` is not included in compile", title=title)))

    def _text_file(self, element: Element) -> Path | None:
        """Version 3 keeps it under the UUID, and earlier ones under the ID."""
        places = (("UUID", "Files/Data/{}/content.rtf"), ("ID", "Files/Docs/{}.rtf"))
        names = (form.format(id) for key, form in places if _ID.fullmatch(id := element.get(key, "")))
        return next(filter(self.files.is_file, (self.index.path.parent / name for name in names)), None)

    def _read(self, path: Path, title: str) -> Item:
        try:
            source = self.files.read(path)
        except UnreadableError as error:
            self.draft.problems.append(replace(error.problem, message=labelled(f"`{title}`", error.problem.message)))
            return Item(title, error.problem.at, is_readable=False)
        source = replace(source, title=title) if isinstance(source, Converted) else source
        return Item(title, source.span(0, len(source.text)))


def _is_planned(element: Element) -> bool:
    """For an item with no text. A folder whose texts are all kept out of compile was cut, not planned."""
    return element.get("Type") in ("Text", "Folder") and element.find("Children/BinderItem") is None
