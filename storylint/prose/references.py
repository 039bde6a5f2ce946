"""Prose that cites the story's own chapters, which its characters cannot know of."""

import re
from collections.abc import Iterator

from storylint.model.manuscript import Chapter, Language
from storylint.prose.marks import Hit, Mark, search_prose

_SHORTHAND = r"(?<![A-Za-z])Ch\.?\d{1,4}(?![\dA-Za-z])"
_SMALL_NUMBER = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_CITATIONS: dict[Language, re.Pattern[str]] = {
    "en": re.compile(
        rf"(?=[Cc])(?:{_SHORTHAND}|(?:(?<=\b[Ii]n )|(?<=\b[Ss]ince )|(?<=\b[Ff]rom )|(?<=\bduring )|(?<=\bof )|(?<=\())"
        rf"(?:[Cc]hapter|Ch\.) (?:\d{{1,4}}|(?i:{_SMALL_NUMBER}))\b(?![:.]\d))"
    ),
    "ko": re.compile(
        rf"(?=[C\d제지])(?:{_SHORTHAND}|(?<![\w.])제?\d{{1,4}}화(?=에서|에[ 는도]|의 |까지|부터|[ ,](?!분량|짜리))|지난 화(?=에서|의 ))"
    ),
    "zh": re.compile(
        rf"(?=[C第上])(?:{_SHORTHAND}|第\d{{1,4}}章(?![ :：])|(?:(?<=想起)|(?<=想起了)|(?<=早在))第[一二三四五六七八九十百]{{1,5}}章"
        r"|(?<![\u4e00-\u9fff])上一?章(?!节|程|鱼))"
    ),
}
_ANOTHER_WORK = re.compile(
    r"\b(?:books?|\w+books?|novels?|manuals?|manuscripts?|pages?|verses?|volumes?|read(?:s|ing)?|wr[io]t\w+|bible|gospel"
    r"|treatise|thesis|codex|code|charter|regulations?|rules|guide|memoirs?|edition|text|section|paragraph|author|draft"
    r"|homework|exam|quiz|class|lecture|bankruptcy|protection)\b|[*_][A-Z]"
    r"|[《》]|[这那本古全此该]书|书[中里上的页]|[读翻页]|手册|协议|条款|条例|守则|法典|教材|课本|经[文书]|功法|秘籍|原[著文作]|小说|第.{1,4}[条款节]"
    r"|원작|소설|드라마|웹툰|만화|애니|방송|연재|시즌|대본|시청|댓글|독자|작가",
    re.IGNORECASE,
)
_INSIDE_A_STORY = re.compile("원작|소설 속|웹툰 속|原著|穿书|原书")
"""Someone who wakes up inside a novel does speak of its chapters."""


def references_in(chapter: Chapter) -> Iterator[Mark]:
    hits = list(search_prose(chapter, _CITATIONS[chapter.language]))
    if hits and not any(search_prose(chapter, _INSIDE_A_STORY)):
        places = {id(paragraph): index for index, paragraph in enumerate(chapter.paragraphs)}
        for hit in hits:
            index = places[id(hit.paragraph)]
            if hit.text.startswith("Ch") and hit.text[2].isdigit() and chapter.language != "en":
                yield Mark("reference", hit.at)
            elif not _is_of_another_work(hit, chapter.paragraphs[index - 1].text if index else ""):
                yield Mark("reference", hit.at)


def _is_of_another_work(hit: Hit, before: str) -> bool:
    context = f"{before}\n{hit.paragraph.text[: hit.end + 150]}"[-500:]
    return hit.paragraph.boxed or bool(_ANOTHER_WORK.search(context))
