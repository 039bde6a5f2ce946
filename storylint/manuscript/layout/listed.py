"""The story that a table of contents declares."""

from fnmatch import fnmatch

from storylint.manuscript.layout.candidates import APPARATUS, Candidate, Omissions, Trust
from storylint.manuscript.layout.evidence import Kind, Texts
from storylint.manuscript.layout.series import Series
from storylint.manuscript.naming.labels import normal, volume_label
from storylint.manuscript.text.index import index_in, missing_files

_FEW = 7
"""So many pages may happen to hold no narration."""


def listed_story(everything: list[Candidate], texts: Texts, left: Omissions) -> list[Series]:
    """None, if what it lists is no story: manuals have such tables too."""
    folders = dict.fromkeys(each.path.parent for each in everything)
    if not (index := next(filter(None, (index_in(texts.files, folder) for folder in folders)), None)):
        return []
    known = {normal(str(each.path)): each for each in everything}
    depths = {known[key]: entry.depth for entry in index.listed if (key := normal(str(entry.path))) in known}
    chapters = [each for each in depths if _is_chapter(each, texts)]
    if not chapters:
        return []
    first, reading = chapters[0], texts.reading_of([each.path for each in chapters])
    is_usual = len(chapters) <= _FEW or 2 * sum(each.name.is_strong for each in chapters) > len(chapters)
    is_expected = first.is_expected or (is_usual and not first.place.is_software)
    if reading.kind < (Kind.UNCLEAR if is_expected else Kind.NARRATION) and first.trust < Trust.MARKED:
        return []
    for each in (each for each in known.values() if each not in depths and not each.suspicion):
        is_ignored = any(fnmatch(each.path.stem, pattern) for pattern in index.ignored)
        is_lost = not each.is_book and texts.reading(each.path).size > 0 and texts.reading(each.path).kind > Kind.NOTES
        left.skip([each], f"`{index.path.name}` does not list it", False if is_ignored else is_lost or None)
    left.skip([each for each in everything if each.path == index.path], "it gives the order of the chapters", False)
    problems = tuple(missing_files(index, known, texts.files))
    members = _nested({each: depths[each] for each in chapters}, texts, left)
    return [Series(members, first.place.root, first.place.root, is_ordered=True, problems=problems)]


def _is_chapter(file: Candidate, texts: Texts) -> bool:
    """To be listed outranks a name, but a book lists its preface and its cast too."""
    if not file.suspicion:
        return True
    reading = texts.reading(file.path)
    is_matter = file.suspicion == APPARATUS or file.is_boilerplate
    return reading.is_plainly_story or (not is_matter and reading.kind >= Kind.UNCLEAR)


def _nested(depths: dict[Candidate, int], texts: Texts, left: Omissions) -> list[Candidate]:
    """An empty file with others nested under it is a heading. If it heads a chapter, they are its parts."""
    files, members = list(depths), []
    parent, count, part = None, 0, 0
    for each, following in zip(files, [*files[1:], None], strict=True):
        is_parent = following is not None and depths[following] > depths[each]
        if following and is_parent and texts.body(each.path) and not texts.reading(each.path).size:
            left.skip([each], "it only heads the files that are nested under it", could_be_story=False)
            is_chapter = not (volume_label(normal(each.path.stem)) or following.name.is_strong) or each.name.is_strong
            parent, part = each if is_chapter else None, 0
        elif parent and depths[each] > depths[parent]:
            count, part = count + (not part and not parent.name.role), part + 1
            number = parent.name.number if parent.name.is_strong or parent.name.role else count
            members.append(each.renamed(parent.name._replace(number=number, part=part, title=each.name.title)))
        else:
            parent, count = None, count + (not each.name.role)
            members.append(each)
    return members
