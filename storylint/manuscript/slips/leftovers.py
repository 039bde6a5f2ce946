"""What the making of a chapter left in it: plans, counts, reminders, a chatbot's words, stand-ins for missing text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from storylint.manuscript.slips.marks import Hit, Mark, search_prose
from storylint.model.manuscript import Chapter, Paragraph

_TODO_WORD = r"TODO|FIXME|TBD|TKTK"
_TODO = re.compile(
    rf"(?=[TF\[(（【])(?:^(?:{_TODO_WORD})\b(?![.,?!] +\w)[^\n]*|\b(?:{_TODO_WORD}) ?[:：][^\n]*"
    rf"|[\[(（【] ?(?:(?:{_TODO_WORD}|TK)\b|(?i:todo|note to self|fix this|rewrite this|expand this|citation needed)\b"
    r"|待(?:补充?|修改|完善|扩写)(?![^\W\d])|추후 ?(?:수정|보완|작성|추가)|(?:수정|보완|묘사 ?추가) ?필요)"
    r"[^\n\])）】]{0,200}[\])）】])",
    re.MULTILINE,
)
_TODO_SIGNS = (*"[(（【", *_TODO_WORD.split("|"))
_QUOTE_OPENS = re.compile(r"[\"“‘「`](?:(?://|#|/\*) ?)?\Z")
_TODO_IN_COMMENT = re.compile(rf"\b(?:{_TODO_WORD})\b")
_PLACEHOLDER = re.compile(
    r"(?=[\[(（【<l])(?:[\[(（【<] ?(?:"
    r"(?:scene|chapter|episode)(?: \w+)?:? (?:content |text )?(?:is )?"
    r"(?:unavailable|missing|not (?:yet )?(?:generated|written))"
    r"|(?:(?:scene|chapter) )?(?:content|text) (?:unavailable(?! [a-z])|(?:goes )?here)"
    r"|(?:scene|chapter|content|text) generation failed"
    r"|(?:error|failed)(?: to| while)? generat|placeholder\b|to be written"
    r"|(?:scene|chapter)(?: \w+)? (?:goes here|to come)"
    r"|(?:insert|add|write) [^\n\])]{1,60} here|rest of (?:the )?(?:chapter|scene) (?:continues|remains|unchanged|goes)"
    r"|(?:本章|章节|正文|内容)(?:内容)?(?:生成失败|待写|待生成|缺失)"
    r"|此处(?:省略|插入|补充|填写)[^\n\])）】]{0,12}(?:情节|描写|内容|正文|场景)"
    r"|(?:본문|내용|장면|원고) ?(?:생성 ?실패|작성 ?예정|준비 ?중)|여기에 [^\n\])]{1,30}(?:작성|삽입)"
    r")[^\n\])）】>]{0,120}[\])）】>]|lorem ipsum dolor[^\n.]*)",
    re.IGNORECASE,
)
_PLACEHOLDER_SIGNS = (*"[(（【<", " ipsum", " Ipsum")
_WHOLE_PLACEHOLDER = re.compile(
    r"[\W_]*(?:coming soon|to be written|placeholder|(?:error: )?(?:chapter |content )?generation failed"
    r"|(?:본문 |내용 )?(?:작성|집필) ?(?:예정|중)"
    r"|준비 ?중(?:입니다)?|生成失败|待写|待更新|占位符?)[\W_]*",
    re.IGNORECASE,
)
_PIECE = r"(?:chapter|scene|episode|draft|revision|rewrite|version|continuation)"
_CHATBOT = re.compile(
    r"[*_]*(?:"
    rf"(?:(?:sure|certainly|of course|absolutely|okay|great)\b[^\n]{{0,40}}?)?(?:here(?:['’]s| is)|below is) "
    rf"(?:(?:the|a|an|your|my) )?"
    r"(?:(?:revised|rewritten|edited|expanded|updated|polished|full|complete|next|first|final|new),? )*"
    rf"{_PIECE}(?: \w+)?(?:[:!]|\.$| you (?:requested|asked for)[:.!]"
    r"|,? (?:of|for|with|as|based|in)\b.*(?::$|\b(?:your|you)\b))"
    r"|as an ai(?:(?: language)? model\b|, i (?:can(?:not|['’]t)|am unable to) (?:write|generate|continue|assist))"
    r"|i(?:['’]m| am) sorry, but i (?:can(?:not|['’]t)) (?:write|generate|assist|help with)"
    rf"|(?:let me know if you|would you like me to|do you want me to|shall i|i hope (?:this|you enjoy))\b.{{0,90}}"
    rf"(?:\b{_PIECE}\b|any (?:changes|revisions|adjustments|edits))"
    r"|(?:(?:好的|当然|没问题)[^\n]{0,20}?)?(?:以下|下面)是[^\n]{0,30}(?:第.{1,6}章|章节|续写|正文|改写|润色)"
    r"|作为一?个?(?:AI|人工智能)语言模型|(?:如果?您?你?需要|需要我|希望这一?章)[^\n]{0,30}(?:续写|下一章|润色|符合[您你]的)"
    r"|(?:네|물론입니다|알겠습니다)[^\n]{0,30}\d ?[화장][을를][^\n]{0,12}(?:작성|집필)[^\n]{0,10}니다"
    r"|(?:(?:네|물론입니다|알겠습니다)[^\n]{0,20}?)?(?:요청하신|다음은|아래는)"
    r"[^\n]{0,40}(?:\d ?[화장]|원고|초고|본문)[^\n]{0,30}니다"
    r"|[^\n]{0,30}(?:수정|다음 ?화|이어서 작성)[^\n]{0,30}(?:필요하시면|원하시면|있으시면)[^\n]{0,15}(?:말씀|알려)"
    r")",
    re.IGNORECASE,
)
_CHATBOT_REACH = 3
"""It speaks in the first or last paragraphs. In between, such words are a character's."""
_LENGTH_TARGET = re.compile(r"\d ?[~–-] ?\d[\d,]{2,} ?(?:자|字|words)")
_SCENE_NUMBER = re.compile(r"\W*Scene (\d+)")


def leftovers_in(chapter: Chapter) -> Iterator[Mark]:
    """Of the kinds `plan`, `length`, `conflict`, `scene-title`, `todo`, `chatbot` and `placeholder`."""
    for aside in chapter.asides:
        if aside.kind in ("plan", "length", "conflict"):
            yield Mark(aside.kind, aside.span.first_line())
        elif aside.kind == "heading" and _LENGTH_TARGET.search(aside.span.text):
            yield Mark("plan", aside.span)
        elif (
            aside.kind == "comment" and "storylint:" not in aside.span.text and _TODO_IN_COMMENT.search(aside.span.text)
        ):
            yield Mark("todo", aside.span)
    yield from _doubled_scene_titles(chapter)
    yield from (Mark("todo", hit.at) for hit in search_prose(chapter, _TODO, _TODO_SIGNS) if _is_reminder(chapter, hit))
    placeholders = [
        Mark("placeholder", hit.at)
        for hit in search_prose(chapter, _PLACEHOLDER, _PLACEHOLDER_SIGNS)
        if not hit.paragraph.boxed
    ]
    yield from placeholders
    paragraphs = chapter.paragraphs
    if len(paragraphs) == 1 and not placeholders and _WHOLE_PLACEHOLDER.fullmatch(paragraphs[0].text):
        yield Mark("placeholder", paragraphs[0].span)
    edges = (*paragraphs[:_CHATBOT_REACH], *paragraphs[_CHATBOT_REACH:][-_CHATBOT_REACH:])
    yield from (Mark("chatbot", each.span.first_line()) for each in edges if _is_chatbot(each))
    for aside in chapter.asides:
        if aside.kind == "author-note" and _CHATBOT.match(aside.span.first_line().text[:400]):
            yield Mark("chatbot", aside.span.first_line())


def _is_reminder(chapter: Chapter, hit: Hit) -> bool:
    """Not one that the story quotes, as from a program."""
    is_quoted = hit.text[0].isalpha() and _QUOTE_OPENS.search(chapter.prose[max(0, hit.offset - 6) : hit.offset])
    return not (hit.paragraph.boxed or is_quoted)


def _is_chatbot(paragraph: Paragraph) -> bool:
    return (
        not paragraph.boxed and paragraph.text[0] not in "\"“‘'「『[【" and bool(_CHATBOT.match(paragraph.text[:400]))
    )


def _doubled_scene_titles(chapter: Chapter) -> Iterator[Mark]:
    for one, other in pairwise(chapter.asides):
        if one.kind == other.kind == "heading" and (first := _SCENE_NUMBER.match(one.span.text)):
            second = _SCENE_NUMBER.match(other.span.text)
            if second and second[1] == first[1] and not chapter.source.text[one.span.end : other.span.start].strip():
                yield Mark("scene-title", one.span)
