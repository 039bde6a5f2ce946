"""Speech tags, and the other signs that a name in the prose is someone in the scene."""

import re
from functools import cache
from typing import NamedTuple

from storylint.manuscript.slips.proofing.prose import OPENING_MARKS, Prose
from storylint.model.manuscript import Language

SPEECH_VERBS = (
    "said|says|asked|asks|replied|replies|answered|cried|whispered|whispers|shouted|shouts|muttered|murmured|exclaimed"
    "|called|snapped|yelled|growled|added|continued|demanded|inquired|enquired|returned|retorted|remarked|observed"
    "|hissed|agreed|insisted|interrupted|repeated|responded|declared|explained|screamed|admitted|warned|went on"
)
_KOREAN_VERBS = "말했|(?<!악)물었|외쳤|답했|중얼거렸|속삭였|소리쳤|입을 열었|덧붙였|대꾸했|말한|묻는"
_CHINESE_VERBS = "(?:说道?|說道?|问道?|問道?|喊道?|回答|开口|開口|(?<![知难難味街一大通轨频報报])道)"
_TITLE = r"(?:(?:old|young|little|poor|the|Mrs?\.|Dr\.|[A-Z]\w+)\s)?"
_REACH = 60


class _Tag(NamedTuple):
    """What stands before and after the speaker's name."""

    before: re.Pattern[str]
    after: re.Pattern[str]


def _tags(*pairs: tuple[str, str]) -> list[_Tag]:
    return [_Tag(re.compile(rf"(?:{before})\Z"), re.compile(after)) for before, after in pairs]


@cache
def _tags_of(language: Language) -> list[_Tag]:
    if language == "en":
        closed, verb = r"[,.!?—…-][\"”’'] ", rf" (?:\w+ly )?(?:{SPEECH_VERBS})\b"
        return _tags(
            (rf"{closed}(?:{SPEECH_VERBS}) {_TITLE}", r"(?![’']s| [A-Z])"),
            (rf"{closed}{_TITLE}", verb),
            (rf"(?:^|\n|[.!?] ){_TITLE}", rf"{verb}(?: \w+ly)?[,:] [\"“‘']"),
        )
    if language == "ko":
        said = rf"(?:이?가|이는?|은|는|도) [^.!?\"“”\n]{{0,14}}(?:{_KOREAN_VERBS})다"
        return _tags((r"[\"”」](?:\s*(?:이?라고|하고))?\s+", said), (r"^|\n|[.!?] ", rf"{said}[.:]\s*[\"“「]"))
    manner = r"(?![的和与跟])[^\W曾过過没沒不未]{0,6}?"
    return _tags(
        (r"[^\n：:][\"”」]\s?", rf"{manner}{_CHINESE_VERBS}[。，]"),
        (r"^|[\n。！？，]", rf"{manner}{_CHINESE_VERBS}[：:，]\s?[\"“「]"),
    )


def speaks(prose: Prose, start: int, end: int) -> bool:
    """The name here is in a speech tag that touches a quotation, and stands outside all others."""
    before = prose.text[max(0, start - _REACH) : start]
    is_tag = any(tag.after.match(prose.text, end) and tag.before.search(before) for tag in _tags_of(prose.language))
    return is_tag and not prose.is_quoted(start)


def is_addressed(prose: Prose, start: int, end: int) -> bool:
    """The name here is set off within speech, as in `Good evening, Tamsin.`"""
    before, after = prose.text[max(0, start - 2) : start], prose.text[end : end + 4]
    opens = before.endswith(tuple(OPENING_MARKS)) and after.startswith((",", "，"))
    closes = before.rstrip().endswith((",", "，")) and after.startswith(tuple(",.!?，。！？"))
    is_called = bool(re.match(r"(?:[아야]| ?[씨님])[,.!?]", after))
    return (opens or closes or is_called) and prose.is_quoted(start)


def acts(prose: Prose, start: int, end: int) -> bool:
    """The name here is the subject that opens a sentence of the narration."""
    opens = re.search(r"(?:^|\n|[.!?] |[。！？])\Z", prose.text[max(0, start - 3) : start]) and not prose.is_quoted(
        start
    )
    after = {"en": r" (?!had |was |is |would )[a-z]", "ko": r"(?:이?가|이는?|은|는) ", "zh": r"(?![的是曾])\w"}
    return bool(opens and re.match(after[prose.language], prose.text[end : end + 8]))


def speakers(prose: Prose) -> list[str]:
    """What stands for the speaker in each speech tag, where it may be a name."""
    found = re.finditer(_SPEAKER[prose.language], prose.text)
    return [name for each in found if not re.search(_NO_NAME, name := each[each.lastindex or 0])]


_NAME = r"(?:(?:Mrs?|Dr)\.\s)?[A-Z][a-z]+(?: [A-Z][a-z]+)?"
_SPEAKER: dict[Language, str] = {
    "en": rf"[\"”’'] (?:(?:{SPEECH_VERBS}) ({_NAME})(?![’'\w])|({_NAME}) (?:{SPEECH_VERBS})\b)",
    "ko": rf"(?:^|[\n\"”.] ?)([가-힣]{{2,4}}?)(?:이|가|은|는) [^.!?\"“”\n]{{0,8}}(?:{_KOREAN_VERBS})다",
    "zh": r"[\"”」\n]([\u4e00-\u9fff]{2,3}?)(?:[低轻沉冷]声|淡淡|笑着?|开口)?(?:说道?|问道?|道)[。，：]",
}
_NO_NAME = (
    r"^(?:He|She|They|We|You|It|Someone|그녀?|그들|남자|여자|누군가|목소리|노인)$"
    r"|^(?:或者|可以|继续|换句话|老人|男人|女人|누군|우리)$|[他她我你它那这有没不是的了想在又就才再知]"
)
