"""Whether files read like a story, for those whose names do not settle it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from pathlib import Path

from storylint.manuscript.text.front_matter import body_start
from storylint.manuscript.text.language import language_of
from storylint.manuscript.text.markers import MARKUP
from storylint.source.files import Files
from storylint.source.problem import UnreadableError


class Reading(Enum):
    STORY = "it reads like a story"
    UNCLEAR = "nothing shows that it is a story"
    LIST = "it reads like notes, not like a story"
    MANUAL = "it reads like documentation, not like a story"


_SAMPLED_FILES = 5
_SAMPLED_CHARACTERS = 8000
_COMMENT = re.compile(r"<!--[^<]*-->")
_STRUCTURE = re.compile(r"[-*+] +[^*\s-]|[-*+] +\*\*|\d+[.)] |\||\*\*[^*]+(?::\*\*|\*\*:)")
_CODE = re.compile(r"```(?!text|txt|md|markdown)\w|\$ \w")
_REFERENCE = re.compile(r"`[^`]+`|\]\(|https?://")
_TRADE_WORDS = re.compile(
    r"\b(?:install\w*|configur\w+|tutorial|api|database|functions?|variables?|software|repository|compiler?|deploy\w*"
    r"|command line|you(?: will|'ll) learn|this (?:chapter|guide|section|lesson|post|document)|exercises?"
    r"|developers?|applications?|servers?|implement\w*|interfaces?|frameworks?|parameters?|for example)\b"
    r"|安装|配置|函数|变量|教程|接口|代码|本节|설치|함수|변수|튜토리얼|예제|프로그래밍",
    re.IGNORECASE,
)
_SPEECH = re.compile(r"[\"“‘「『].*[\"”’」』]")
_NARRATION = re.compile(r"\b(?:he|she|his|her|him|said|asked|was|were|had)\b", re.IGNORECASE)
_CHINESE_NARRATION = re.compile("[他她说說道了着著]")
_KOREAN_SENTENCE_END = re.compile(r"([가-힣])([가-힣])[.!?](?!\S)")
_PAST_TENSE_FINAL = 20
"""The place of ㅆ among the final consonants of a Hangul syllable."""


def reading_of(files: Files, paths: Sequence[Path]) -> Reading:
    """The commonest verdict on a few files spread over the lot."""
    step = max(1, len(paths) // _SAMPLED_FILES)
    verdicts = Counter(_file_reading(files, path) for path in paths[::step][:_SAMPLED_FILES])
    # A stub says nothing against the chapters beside it.
    if len(verdicts) > 1 and verdicts[Reading.UNCLEAR] <= 2 * verdicts[Reading.STORY]:
        del verdicts[Reading.UNCLEAR]
    return max(Reading, key=verdicts.__getitem__) if verdicts else Reading.UNCLEAR


def _file_reading(files: Files, path: Path) -> Reading:
    try:
        source = files.read(path)
    except UnreadableError:
        return Reading.UNCLEAR
    start = body_start(source)
    return text_reading(source.text[start : start + _SAMPLED_CHARACTERS])


def text_reading(text: str) -> Reading:
    text = _COMMENT.sub("", unicodedata.normalize("NFC", text))
    lines = [line.strip()[:1000] for line in text.splitlines() if line.strip()]
    body = [line for line in lines if not line.startswith(("#", "![")) and not MARKUP.fullmatch(line[:200])]
    if not body:
        return Reading.UNCLEAR
    structured = sum(bool(_STRUCTURE.match(line)) for line in body) / len(body)
    referring = sum(bool(_REFERENCE.search(line)) for line in body) / len(body)
    has_code = any(_CODE.match(line) for line in body)
    trade_words = _TRADE_WORDS.findall(text.lower())
    is_technical = len(trade_words) > len(text) / 500 and len(set(trade_words)) > 1
    speech = sum(bool(_SPEECH.match(line)) for line in body) / len(body)
    is_narrated = _is_narrated(text)
    # A story may be about programmers, but then it has both speech and narration.
    is_told = (speech >= 0.1 and is_narrated) if has_code or is_technical else (speech >= 0.2 or is_narrated)
    if is_told and structured + referring < 0.35:
        return Reading.STORY
    if has_code or (is_technical and not is_narrated) or referring >= 0.15:
        return Reading.MANUAL
    return Reading.LIST if structured >= 0.35 else Reading.UNCLEAR


def _is_narrated(text: str) -> bool:
    language = language_of(text)
    if language == "ko":
        endings = _KOREAN_SENTENCE_END.findall(text)
        past = sum(last == "다" and (ord(stem) - ord("가")) % 28 == _PAST_TENSE_FINAL for stem, last in endings)
        return past > 0.25 * len(endings)
    if language == "zh":
        return len(_CHINESE_NARRATION.findall(text)) > 0.02 * len(text)
    return len(_NARRATION.findall(text)) > 0.035 * len(text.split())
