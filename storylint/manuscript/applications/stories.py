"""The stories that a novelist's application declares. They are believed, and what repeats them is an export."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from storylint.manuscript.applications.find import read_drafts
from storylint.manuscript.layout import places
from storylint.manuscript.layout.candidates import Candidate, leave_out
from storylint.manuscript.layout.evidence import Kind, Library, letters_of, opening_of, read_text
from storylint.manuscript.naming.names import Name, read_name
from storylint.manuscript.text.contents import ChapterFile, Contents
from storylint.manuscript.words import has_one_of, is_one_of
from storylint.model.manuscript import UNNAMED
from storylint.model.skipped import Skipped
from storylint.source.files import Files
from storylint.translation.message import tr

if TYPE_CHECKING:
    from storylint.manuscript.applications.draft import Draft, DraftChapter

_SAMPLED_SENTENCES = 60


class Applications:
    def __init__(self, indexes: list[Path], files: Files) -> None:
        self.stories: list[Contents] = []
        self.skipped: list[Skipped] = []
        self.unchecked: list[Skipped] = []
        self._files = files
        self._letters: list[tuple[Path, str]] = []
        drafts = [(index, draft) for index in indexes for draft in read_drafts(index, files)]
        for index, draft in sorted(drafts, key=lambda pair: (_is_backup(pair[0]), -_size(pair[1]))):
            self._add(index, draft)

    def without_exports(self, files: list[Candidate]) -> Iterator[Candidate]:
        for each in files:
            openings = replace(each, is_book=True).openings if self.stories else []
            if index := self._holder([sentence for opening in openings for sentence in sorted(opening.sentences)]):
                leave_out([each], tr("a compiled copy of the chapters in `{index}`", index=index.name), True)
            else:
                yield each

    def _add(self, index: Path, draft: "Draft") -> None:
        draft.chapters = self._without_compiled([each for each in draft.chapters if self._is_chapter(each)])
        openings = (opening_of(UNNAMED, chapter.text.text) for chapter in draft.chapters)
        if original := self._holder([sentence for opening in openings for sentence in sorted(opening.sentences)]):
            reason = tr("it was taken for another version of `{name}`", name=f"{original.parent.name}/{original.name}")
            if original == index:
                reason = tr("it was taken for another version of another novel folder")
            self.unchecked.append(Skipped(draft.path, reason))
            return
        paths = [at.path for each in draft.chapters for at in each.text.source.stretches(0, each.text.end)]
        files = tuple(ChapterFile(path, Name()) for path in dict.fromkeys((*paths, index)))
        self.stories.append(Contents(draft.path, _root(index, self._files), files, True, draft=draft))
        self.skipped += draft.skipped
        self._letters.append((index, "".join(letters_of(chapter.text.text) for chapter in draft.chapters)))

    def _is_chapter(self, chapter: "DraftChapter") -> bool:
        """Writers keep notes and cuts in the draft too. A chapter may be called "Notes", if it reads like one."""
        folder = next((title for title in chapter.folders if _is_named(title, "notes", "put_away", "apparatus")), None)
        is_cut, is_apparatus = _is_named(chapter.title, "put_away"), _is_named(chapter.title, "apparatus")
        if not (folder or is_cut or is_apparatus or _is_named(chapter.title, "notes", "plans")):
            return True
        reading = read_text(chapter.text.text)
        if not folder and (not chapter.is_readable or reading.kind >= (Kind.SCENE if is_apparatus else Kind.NARRATION)):
            return True
        reason = tr("by its title, `{title}` is no part of the story", title=folder or chapter.title)
        (self.unchecked if reading.is_plainly_story else self.skipped).append(Skipped(chapter.text.path, reason))
        return False

    def _without_compiled(self, chapters: list["DraftChapter"]) -> list["DraftChapter"]:
        """Without a document into which the other chapters were pasted."""
        by_file: dict[Path, list[DraftChapter]] = defaultdict(list)
        for chapter in chapters:
            by_file[chapter.text.path].append(chapter)
        for path, own in [(path, own) for path, own in by_file.items() if 2 < len(own) < len(chapters)]:
            library = Library()
            library.add(None, (opening_of(UNNAMED, each.text.text) for each in chapters if each.text.path != path))
            if 2 * sum(bool(library.holding(opening_of(UNNAMED, each.text.text), 3)) for each in own) > len(own):
                self.unchecked.append(Skipped(path, tr("it was taken for a compiled copy of the other chapters")))
                chapters = [each for each in chapters if each.text.path != path]
        return chapters

    def _holder(self, sentences: list[str]) -> Path | None:
        """The project that has most of them."""
        sample = sentences[:: 1 + len(sentences) // _SAMPLED_SENTENCES]
        held = (index for index, letters in self._letters if 2 * sum(map(letters.__contains__, sample)) > len(sample))
        return next(held, None)


def _is_named(title: str, *lists: str) -> bool:
    return is_one_of(title.rstrip("0123456789. "), *lists)


def _size(draft: "Draft") -> int:
    return sum(chapter.text.end - chapter.text.start for chapter in draft.chapters)


def _is_backup(index: Path) -> bool:
    names = index.parent.stem, index.parent.parent.name
    return any(has_one_of(name, "put_away") or not read_name(name).edition.stage for name in names)


def _root(index: Path, files: Files) -> Path:
    """A `.scriv` folder, or one behind a `.msk` stub, is one document to its writer. So settings belong beside it."""
    folder = index.parent
    is_document = folder.suffix.lower() == ".scriv" or files.is_file(folder.parent / f"{folder.name}.msk")
    return folder.parent if is_document and not places.mark_of(files, folder) else folder
