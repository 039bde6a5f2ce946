"""What sets Word files apart among a story's files: they may be exports, and may not open."""

from storylint.manuscript.layout.candidates import Candidate, Omissions
from storylint.manuscript.layout.evidence import Texts
from storylint.manuscript.layout.series import Series
from storylint.manuscript.layout.walk import Walk
from storylint.manuscript.naming.names import Stage


def without_exports(files: list[Candidate], left: Omissions) -> list[Candidate]:
    """A Word file beside plain text with its number was built from that. Under the same name, that is certain."""
    sources = [
        each for each in files if not (each.is_word or each.is_named_for_notes or each.name.edition.stage < Stage.PLAIN)
    ]
    exports = [each for each in files if sources and each.is_word and not (each.is_declared or each.name.part)]
    for each in exports:
        is_certain = any(source.path.stem == each.path.stem for source in sources)
        left.skip([each], f"it was taken for an export of `{sources[0].path.name}`", could_be_story=not is_certain)
    return [each for each in files if each not in exports]


def damaged_books(walk: Walk, stories: list[Series], texts: Texts, left: Omissions) -> list[Series]:
    """A Word file that will not open gives no evidence. With no other story, it is taken for the book."""
    read = {path for story in stories for path in story.paths}
    documents = (each for each in walk.texts if each.is_word and each.path not in read and not each.suspicion)
    damaged = [each for each in documents if not (each.place.is_software or texts.body(each.path))]
    if stories or walk.indexes:
        left.skip(damaged, "it is damaged or locked, and cannot be opened", could_be_story=True)
        return []
    return [Series([each], each.path, each.place.root) for each in damaged]
