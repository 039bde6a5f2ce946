"""What the text around a cue says of it: its sentence, and whether it is negated or spoken."""

import re
from functools import cache

from storylint.model.manuscript import Language

_NEGATED_BEFORE = {
    "en": r"(?:\b(?:not|never|no|nor|without|hardly|nothing|neither|lest|unless|used to)|n't)"
    r"(?! help| but| only| doubt| stop| believe| been so| felt so)(?: (?!and |but |as )[\w']+){0,3} $",
    "ko": r"(?:^|\s)[안못] $",
    "zh": r"(?:[不没别未]|没有|没什么|毫无|并非|无需|不[再用必会是算要想能敢])(?:那么|太|很|有|觉得|感到)?$",
}
_NEGATED_AFTER = {
    "en": r"\w* (?:had |was )?(?:eased|faded|drained|melted|dissolved|lifted|gone)\b",
    "ko": r"[가-힣]{0,4}(?: [가-힣]{0,3})?지[는도가]? ?(?:않|못|마[\s.,!라세요]|말[고아라자])"
    r"|[은는이가도]? 안 [나났난하했해되됐돼]"
    r"|[가-힣]{0,3} (?:[가-힣]{1,2} )?(?:없[었다어는이]|아니[었다야라었]|아닌)",
    "zh": r"(?:感)?(?:消失|消散|散去|不起来|不了)",
}
_NEGATION_REACH = 40
_STOP = re.compile(r"[.!?。！？\n]")
_TO_LAST_STOP = re.compile(f"(?s).*{_STOP.pattern}")
_LONGEST_CLAUSE = 100


def is_negated(text: str, start: int, end: int, language: Language) -> bool:
    before, after = _negations(language)
    return bool(before.search(text, max(start - _NEGATION_REACH, 0), start) or after.match(text, end))


def is_spoken(text: str, place: int) -> bool:
    """Whether a place in folded text lies within double quotes that its paragraph opened."""
    return text.count('"', text.rfind("\n", 0, place) + 1, place) % 2 == 1


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The bounds of the sentence that holds `text[start:end]`, without its stop, and no further than a clause away."""
    first, last = max(start - _LONGEST_CLAUSE, 0), min(end + _LONGEST_CLAUSE, len(text))
    before, after = _TO_LAST_STOP.match(text, first, start), _STOP.search(text, end, last)
    return before.end() if before else first, after.start() if after else last


@cache
def _negations(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(_NEGATED_BEFORE[language]), re.compile(_NEGATED_AFTER[language])
