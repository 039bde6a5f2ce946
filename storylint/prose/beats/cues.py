"""Finds many phrase patterns in one pass.

A pattern is a regular expression over lower-case text, in which `~` stands for a few words of the same sentence.
Each must open with literal text. Those openings go into one automaton, and a pattern is compiled and tried only
where its opening occurs.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from storylint.model.manuscript import Language

L = TypeVar("L")

# A gap never steps over a negation: "her heart did not race" is no racing heart.
_GAP = {
    "en": r"(?:(?!\bnot\b|n't|\bnever\b)[^.!?;\n]){0,32}?",
    "ko": r"(?:(?! [안못] )[^.!?\n]){0,14}?",
    "zh": r"(?:不[由禁住自觉受]|[^。！？；\n不没]){0,8}?",
}
_NEGATED_BEFORE = {
    "en": r"(?:\b(?:not|never|no|nor|without|hardly|nothing|neither)|n't)(?! help| but| only)(?: [\w']+){0,3} $",
    "ko": r"(?:^|\s)[안못] $",
    "zh": r"(?:[不没别未]|没有|没什么|毫无|并非|无需|不[再用必会是算要想能敢])(?:那么|太|很|有|觉得|感到)?$",
}
_NEGATED_AFTER = {
    "en": r"\w* (?:had |was )?(?:eased|faded|drained|melted|dissolved|lifted|gone)\b",
    "ko": r"[가-힣]{0,4}(?: [가-힣]{0,3})?지[는도가]? ?(?:않|마[\s.,!라세요]|말[고아라자])"
    r"|[은는이가도]? 안 [나났난하했해되됐돼]"
    r"|[가-힣]{0,3} (?:[가-힣]{1,2} )?(?:없[었다어는이]|아니[었다야라었]|아닌)",
    "zh": r"(?:感)?(?:消失|消散|散去|不起来|不了)",
}
_LOOKBEHINDS = re.compile(r"(?:\(\?<[!=][^()]*\))*")
_ATOM = re.compile(r"(?:\(([^()\[\\?*+.~{]+)\)|\[([^\]\\^-]+)\]|\\(\W)|([^()\[\\?*+.~{$^|]))(?![?*{])")
_PLAIN_GROUP = re.compile(r"\((?!\?)([^()]+)\)(?![?*{])")
_PIECE = re.compile(r"\\.|\[[^\]]*\]|.")
_TILDE = re.compile(r"(\\.)|~")
_STOPS = ".!?。！？\n"
_LONGEST_CLAUSE = 100
_MOST_OPENINGS = 64
_FIRST_SYLLABLE, _LAST_SYLLABLE, _FINALS = 0xAC00, 0xD7A3, 28


class Hit(NamedTuple, Generic[L]):
    start: int
    end: int
    label: L
    pattern: str


class Matcher(Generic[L]):
    def __init__(self, language: Language, patterns: Iterable[tuple[L, str]]) -> None:
        import ahocorasick

        self._language = language
        by_opening: dict[str, list[tuple[L, str]]] = {}
        for label, pattern in patterns:
            for branch in _branches(pattern):
                for opening in _openings(branch):
                    by_opening.setdefault(opening, []).append((label, branch))
        self._automaton = ahocorasick.Automaton()
        for opening, candidates in by_opening.items():
            self._automaton.add_word(opening, (len(opening), candidates))
        self._automaton.make_automaton()

    def find(self, text: str) -> list[Hit[L]]:
        """The matches in folded text, by where they start, longest first."""
        if not len(self._automaton):
            return []
        hits = []
        for last, (length, candidates) in self._automaton.iter(text):
            start = last + 1 - length
            if self._language == "en" and start and text[start].isalpha() and text[start - 1].isalpha():
                continue
            for label, branch in candidates:
                if found := _compiled(branch, self._language).match(text, start):
                    hits.append(Hit(start, found.end(), label, branch))
        return sorted(hits, key=lambda hit: (hit.start, -hit.end))


def fold(text: str) -> str:
    """One line in lower case with plain quotes, each character staying at its index."""
    text = text.replace("İ", "i").lower().replace("\n", " ")
    return text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')


def is_negated(text: str, start: int, end: int, language: Language) -> bool:
    before = _compiled(_NEGATED_BEFORE[language], language).search(text, max(start - 40, 0), start)
    return bool(before or _compiled(_NEGATED_AFTER[language], language).match(text, end))


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The bounds of the sentence that holds `text[start:end]`, without its stop, and no further than a clause away."""
    first, last = max(start - _LONGEST_CLAUSE, 0), min(end + _LONGEST_CLAUSE, len(text))
    before = max(text.rfind(stop, first, start) for stop in _STOPS)
    after = (place for stop in _STOPS if (place := text.find(stop, end, last)) >= 0)
    return max(before + 1, first), min(after, default=last)


def any_of(patterns: Iterable[str], language: Language) -> re.Pattern[str]:
    """One expression for patterns that are searched for only in a short stretch. They may open with anything."""
    either = "|".join(patterns) or "(?!)"
    return _compiled(rf"(?!(?<=[a-z])[a-z])(?:{either})" if language == "en" else either, language)


def lines(block: str) -> tuple[str, ...]:
    """The patterns of a lexicon entry: one to a line, with `#` comments."""
    return tuple(line for line in map(str.strip, block.splitlines()) if line and not line.startswith("#"))


def phrase_patterns(phrases: Iterable[str]) -> tuple[str, ...]:
    """The patterns for a project's own plain phrases, each with the regular endings of its last word."""
    return tuple(_with_endings(" ".join(fold(phrase).split())) for phrase in phrases if phrase.strip())


def _with_endings(text: str) -> str:
    pattern = "".join("\\" + char if char in r"\.^$*+?{}[]|()~" else char for char in text)
    last = text[-1]
    if last.isascii() and last.isalpha():
        return pattern + r"(?:s|es|d|ed|ing)?(?![a-z])"
    code = ord(last)
    if len(text) > 1 and _FIRST_SYLLABLE <= code <= _LAST_SYLLABLE and (code - _FIRST_SYLLABLE) % _FINALS == 0:
        # An ending may close the stem's open syllable: 설레 gives 설렌, 설렘 and 설렜.
        return f"{pattern[:-1]}[{last}-{chr(code + _FINALS - 1)}]"
    return pattern


@cache
def _compiled(pattern: str, language: Language) -> re.Pattern[str]:
    return re.compile(_TILDE.sub(lambda found: found[1] or _GAP[language], pattern))


def _branches(pattern: str) -> Iterator[str]:
    """The alternatives at the top level."""
    depth = start = 0
    for piece in _PIECE.finditer(pattern):
        depth += (piece[0] == "(") - (piece[0] == ")")
        if piece[0] == "|" and not depth:
            yield pattern[start : piece.start()]
            start = piece.end()
    yield pattern[start:]


def _openings(branch: str) -> list[str]:
    """The literal texts with one of which every match begins."""
    lookbehinds = _LOOKBEHINDS.match(branch)
    position = lookbehinds.end() if lookbehinds else 0
    openings = [""]
    while atom := _ATOM.match(branch, position):
        choices = atom[1].split("|") if atom[1] else list(atom[2] or atom[3] or atom[4])
        if position and len(openings) * len(choices) > _MOST_OPENINGS:
            break
        openings = [opening + choice for opening in openings for choice in choices]
        position = atom.end()
    if openings == [""] and (group := _PLAIN_GROUP.match(branch, position)):
        return list(dict.fromkeys(opening for choice in _branches(group[1]) for opening in _openings(choice)))
    if "" in openings:
        raise ValueError(f"the pattern {branch!r} does not open with literal text")
    return list(dict.fromkeys(openings))
