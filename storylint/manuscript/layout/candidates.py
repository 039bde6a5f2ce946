"""Gives each text file the name that it and its folders make, and sets aside what is plainly no chapter."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from storylint.manuscript.layout.walk import TEXT_SUFFIXES, TextFile
from storylint.manuscript.naming.labels import SEPARATORS, volume_label
from storylint.manuscript.naming.names import Edition, Name, Stage, read_name
from storylint.manuscript.naming.numbering import natural_key

_ABOUT = (
    r"summary|summaries|outline|synopsis|notes|review|beats|beat[ _-]sheet|critique|feedback|analysis|prompt|template"
    r"|scene[ _-]breakdown"
    r"|大纲|细纲|章纲|卷纲|总纲|摘要|梗概|审查报告|审稿报告|요약|줄거리|개요|플롯|시놉시스|검토|피드백"
)
_ABOUT_A_CHAPTER = re.compile(
    rf"(?:(?:chapter|scene|plot|edit|revision)[ _-])?(?:{_ABOUT})|.*(?:审查报告|[大细章]纲)", re.I
)
_ENDS_IN_NOTES = re.compile(rf"(?<![a-z])(?:{_ABOUT}|plan|report|audit|笔记|메모)[)\]]?$", re.IGNORECASE)
_MAY_BE_A_TITLE = re.compile(r"summary|notes|review|beats|critique|feedback|analysis|prompt|검토|피드백", re.I)
_NUMBERED_COPY = re.compile(r"(.+?) ?\(\d{1,2}\)")
_APPARATUS = re.compile(
    r"(?:table[ _-]of[ _-])?contents|toc|licen[cs]e.*|copyright|dedication|epigraph|preface|foreword|afterword|colophon"
    r"|acknowledge?ments|about[ _-]the[ _-]author|title(?:[ _-]?page)?|cover|(?:front|main|back)[ _-]?matter"
    r"|glossary|appendix.*|目录|前言|后记|简介|목차|차례|후기|작가의 ?말|공지",
    re.IGNORECASE,
)
_PAPERWORK = re.compile(
    rf"(?:.*[ _-])?(?:{_ABOUT}|readme|changelog|todo|dashboard|bible|timeline|characters|worldbuilding)(?:[ _.-].*)?"
    r"|_?index|about|book\.txt|contributing|code[ _-]of[ _-]conduct|security|authors|notice|history|agents|claude|404"
    r"|requirements.*|robots|cmakelists|world|character|plot|plan|ideas|config|research.*|style[ _-]?guide"
    r"|.*(?:[大细章卷总]纲|设定|世界观|时间线|설정|세계관|등장인물).*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    file: TextFile
    name: Name

    @property
    def path(self) -> Path:
        return self.file.path


def candidates_of(texts: list[TextFile]) -> list[Candidate]:
    by_folder: dict[tuple[str, ...], list[Candidate]] = defaultdict(list)
    for text in texts:
        stem = text.path.stem if text.path.suffix.lower() in TEXT_SUFFIXES else text.path.name
        by_folder[text.path.parts[:-1]].append(Candidate(text, read_name(stem)))
    return [candidate for siblings in by_folder.values() for candidate in _in_their_folder(siblings)]


def why_no_chapter(candidate: Candidate) -> str | None:
    name = candidate.name
    if candidate.file.is_spelt_out:
        return None
    if _ABOUT_A_CHAPTER.fullmatch(name.title.strip("()[]")) or _ABOUT_A_CHAPTER.fullmatch(name.series):
        return "by its name, a summary, an outline or notes"
    if is_apparatus(name):
        return "by its name, front or back matter, or the title page of a part"
    is_paperwork = _PAPERWORK.fullmatch(name.title) or _PAPERWORK.fullmatch(candidate.path.name)
    return "by its name, not part of a story" if name.number is None and is_paperwork else None


def may_be_titled(candidate: Candidate, chapters: list[Candidate]) -> bool:
    """Whether `ch07-notes.md` may be the chapter called "Notes": its neighbours have titles, and none its number."""
    name = candidate.name
    if name.number is None or not _MAY_BE_A_TITLE.fullmatch(name.title):
        return False
    others = [each.name for each in chapters if each.name.number is not None and each.name.series == name.series]
    is_free = all((other.volume, other.number) != (name.volume, name.number) for other in others)
    return is_free and 2 * sum(bool(other.title) for other in others) > len(others)


def is_named_for_notes(candidate: Candidate) -> bool:
    """As `05_the-quay_notes` is. So is `05_field-notes`, unless another file has its number."""
    return bool(_ENDS_IN_NOTES.search(candidate.name.title))


def is_apparatus(name: Name) -> bool:
    divider = volume_label(name.title) if name.place is not None else None
    is_divider = divider is not None and not divider.before and not divider.title.strip(SEPARATORS)
    return not name.is_strong and bool(
        is_divider or _APPARATUS.fullmatch(name.title) or _APPARATUS.fullmatch(name.series)
    )


def _in_their_folder(siblings: list[Candidate]) -> list[Candidate]:
    siblings = _with_copies_marked(siblings)
    place = siblings[0].file.place
    volume = place.volume
    if place.chapter and any(each.name.is_strong and each.name.number != place.chapter.number for each in siblings):
        volume = volume or (None if place.chapter.is_strong else place.chapter.number)
    elif place.chapter:
        siblings = _as_parts(siblings, place.chapter)
    if volume is None and place.stage == Stage.PLAIN:
        return siblings
    return [replace(each, name=_placed(each.name, volume, place.stage)) for each in siblings]


def _with_copies_marked(siblings: list[Candidate]) -> list[Candidate]:
    """`chapter_1 (1)` beside `chapter_1` is a second download. Alone, or starting at `(2)`, such files are parts."""
    bracketed = {each: found[1] for each in siblings if (found := _NUMBERED_COPY.fullmatch(each.path.stem))}
    stems = {each.path.stem for each in siblings} if bracketed else set()
    copies = {}
    for each, stem in bracketed.items():
        name = read_name(stem)
        if name.edition.stage == Stage.BACKUP or (stem in stems and {f"{stem} (1)", f"{stem}(1)"} & stems):
            copies[each] = replace(each, name=name._replace(edition=Edition(Stage.BACKUP)))
    return [copies.get(each, each) for each in siblings]


def _placed(name: Name, volume: int | None, stage: Stage) -> Name:
    edition = name.edition._replace(stage=stage) if name.edition.stage == Stage.PLAIN else name.edition
    return name._replace(volume=name.volume if volume is None else volume, edition=edition)


def _as_parts(siblings: list[Candidate], chapter: Name) -> list[Candidate]:
    """The files in one chapter's folder are its scenes, or editions of its text."""
    parts = [each for each in siblings if each.path.stem.lower() == "index" or not why_no_chapter(each)]
    parts = parts or [each for each in siblings if each.path.stem.lower() == "readme"]
    order = sorted({_part_key(each) for each in parts})
    named = {
        each: chapter._replace(
            part=order.index(_part_key(each)) + 1 if len(order) > 1 else chapter.part,
            edition=each.name.edition,
        )
        for each in parts
    }
    return [replace(each, name=named[each]) if each in named else each for each in siblings]


def _part_key(candidate: Candidate) -> tuple[int, int, str]:
    name = candidate.name
    if name.is_strong or name.title.lower() in ("", "index", "text", "chapter", "draft", "final", "revised"):
        return 0 if name.is_strong else name.number or 0, name.part or 0, ""
    return name.number or 0, name.part or 0, natural_key(name.title)
