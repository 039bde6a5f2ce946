"""Speech tags, and the other signs that a name in the prose is someone in the scene."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from storylint.manuscript.slips.proofing.prose import OPENING_MARKS, Prose
from storylint.model.manuscript import Language

SPEECH_VERBS = (
    "said|says|asked|asks|replied|replies|answered|cried|whispered|whispers|shouted|shouts|muttered|murmured|exclaimed"
    "|called|snapped|yelled|growled|added|continued|demanded|inquired|enquired|returned|retorted|remarked|observed"
    "|hissed|agreed|insisted|interrupted|repeated|responded|declared|explained|screamed|admitted|warned|went on"
)
_ANY_VERB = rf"(?:{SPEECH_VERBS}|told|tells|began|spoke|sang|swore|spat|(?:put|cut|broke) in|(?!used|died)[a-z]+ed)"
_KOREAN_VERBS = (
    "말했|말한|(?<!악)물었|묻는|외쳤|답했|(?:중얼|투덜)거렸|속삭였|소리쳤"
    "|입을 열었|말을 이었|덧붙였|대꾸했|읊조렸|내뱉었"
)
_CHINESE_VERBS = "(?:[说說问問喊]道?|回?答|[开開]口|自[语語]|(?<![知难難味街一大通轨频報报])道)"
_TITLE = r"(?:(?:old|young|little|poor|the|an? \w+|Mrs?\.|Dr\.|[A-Z]\w+)\s)?"
_REACH = 60


class _Tag(NamedTuple):
    """What stands before and after the speaker's name."""

    before: re.Pattern[str]
    after: re.Pattern[str]


def _tags(*pairs: tuple[str, str]) -> list[_Tag]:
    return [_Tag(re.compile(rf"(?:{before})\Z"), re.compile(after)) for before, after in pairs]


@cache
def _tags_of(language: Language) -> list[_Tag]:
    return _tags(*{"en": _english_tags, "ko": _korean_tags, "zh": _chinese_tags}[language]())


def _english_tags() -> Iterator[tuple[str, str]]:
    """After a comma, any verb makes a tag. After a full stop, only one of speech does."""
    closed, handed_on = r"(?:[,.!?—…-][\"”’']|\w[\"”],?)[*_]? ", r"(?:,[\"”’'][*_]?|[\"”][*_]?,) "
    adverb, no_owner = r" (?:\w+ly )?", r"(?![’']s| [A-Z])"
    yield rf"(?:{closed}(?:{SPEECH_VERBS})|{handed_on}{_ANY_VERB}) {_TITLE}", no_owner
    yield rf"{closed}{_TITLE}", rf"{adverb}(?:{SPEECH_VERBS})\b"
    yield rf"{handed_on}{_TITLE}", rf"{adverb}{_ANY_VERB}\b"
    yield rf"[!?—][\"”’'][*_]? {_TITLE}", rf"{adverb}{_ANY_VERB}(?: \w+ly)?[,.]"
    deed = r"(?: (?!had |was |would )[a-z]+(?: (?!s?he |they )[a-z]+){0,8},? (?:and|then))?"
    yield rf"(?:^|\n|[.!?] ){_TITLE}", rf"{deed}{adverb}(?:{SPEECH_VERBS})(?: \w+ly)?[,:] [\"“‘']"


def _korean_tags() -> Iterator[tuple[str, str]]:
    """No other subject, no negation and no reported clause stands between the name and the verb."""
    manner = r"(?:(?!그녀?는 |[안못] )[가-힣]+(?<![가자])(?<![다라]고),? ){0,7}?[가-힣]{0,2}"
    said, opener = rf"(?:이?가|이는?|은|는|도) {manner}(?:{_KOREAN_VERBS})다", "(?:그[가-힣]{1,2},? |이윽고 )?"
    yield rf"[\"”」](?:\s*(?:이?라고|하고))?\s+{opener}", said
    yield rf"(?:^|\n|[.!?] ){opener}", rf"{said}[.:]\s*[\"“「]"


def _chinese_tags() -> Iterator[tuple[str, str]]:
    """A second clause keeps the subject only if it is the verb and its manner alone."""
    deed = r"(?![的和与跟死])[^\W曾过過没沒不未写寫留]{0,8}?"
    said = rf"{deed}(?:，(?:[^\W他她]{{1,3}}[声聲地着著])?[说說问問]?)?{_CHINESE_VERBS}"
    yield r"[^\n：:][\"”」]\s?", rf"{said}(?:[。，\n]|\Z)"
    yield r"(?:^|[\n。！？，])(?:[这這此][时時]|[于於]是|只[见見听聽])?", rf"(?:{said}[：:，]|{deed}[：:])\s?[\"“「]"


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
    "ko": rf"(?:^|[\n\"”.] ?)([가-힣]{{2,4}}?)[이가] [^.!?\"“”\n]{{0,8}}(?:{_KOREAN_VERBS})다",
    "zh": r"[\"”」\n]([\u4e00-\u9fff]{2,3}?)"
    r"(?:[低轻輕沉冷][声聲]|淡淡|微?笑[着著]?|[开開]口|也)?(?:[说說问問]道?|道)[。，：]",
}
_NO_NAME = (
    r"^(?:He|She|They|We|You|It|Someone|그녀?|그들|남자|여자|누군가|목소리|노인)$"
    r"|^(?:或者|可以|继续|换句话|老人|男人|女人|누군|우리)$|[他她我你它那这有没不是的了想在又就才再知疑]"
)
