"""Tells a speech that runs on into the next paragraph from one that has lost its closing mark.

Both leave a quotation open before a paragraph that opens with a mark. But a writer breaks a speech because it is long,
and gives no new tag to the one who is still speaking.
"""

import re

from storylint.manuscript.slips.proofing.prose import LETTERS_PER_WORD, Prose
from storylint.manuscript.slips.proofing.speech import SPEECH_VERBS

_SHORT_REPLY = 15
_SHORT_SPEECH = 45
"""Both in words."""
_LEADS_ON = (":", "：", "——", "……")
_SUBJECT = r"(?:s?he|I|(?:(?:Mrs?|Dr)\.\s)?[A-Z]\w+(?: [A-Z]\w+)?|(?:the|his|her|my) \w+(?: \w+)?)"
_TAG = re.compile(rf" (?:({_SUBJECT}) (?:{SPEECH_VERBS})|(?:{SPEECH_VERBS}) ({_SUBJECT}))\b")
_SWALLOWED_TAG = re.compile(rf"[^\"“”‘’]*?[,!?]{_TAG.pattern}[^\"“”‘’,]{{0,20}}\.$")
_GOING_ON = re.compile(
    r".{0,40}?\b(?:continu|add[es]|went on|resum|pursu|conclud|finish|proceed)|.{0,20}?(?:继续|接着|이었)"
)
_QUOTATION = re.compile(
    r"[*_]*(?:[\"“](?!\s?[‘'])[^\"“”\n]*[\"”]|‘(?!\s?[“\"])[^‘\n]*?[,.!?—…]’|「[^「」\n]*」|『[^『』\n]*』)"
)


def lost_closing_mark(prose: Prose, opening: int, next_line: int) -> str | None:
    """`unclosed` or `doubtful`; None where the speech that starts at `opening` seems to run on."""
    text, per_word = prose.text, LETTERS_PER_WORD[prose.language]
    end = next_line - 1
    is_short = end - opening <= _SHORT_SPEECH * per_word
    if is_short and _SWALLOWED_TAG.match(text, opening + 1, end):
        return "unclosed"
    reply = _QUOTATION.match(text, next_line)
    if not reply or text.endswith(_LEADS_ON, 0, end) or _GOING_ON.match(text, reply.end()):
        return None
    words = len(reply[0]) / per_word
    asks_reply = end - opening <= _SHORT_REPLY * per_word or (is_short and text[end - 1] in "?？")
    if not (tag := _TAG.match(text, reply.end())):
        # A long speech may well close with one short line, but seldom breaks after a dash or a short question.
        is_brief_question = end - opening <= _SHORT_REPLY * per_word and text[end - 1] in "?？"
        is_broken_off = is_short and text[end - 1] == "—"
        most = _SHORT_SPEECH if is_brief_question or is_broken_off else _SHORT_REPLY if asks_reply else 0
        return "doubtful" if words <= most else None
    earlier = _TAG.search(text, prose.line_at(opening)[0], opening)
    speakers = [each[1] or each[2] for each in (earlier, tag) if each]
    if len(speakers) > len(set(speakers)) and not asks_reply:
        return None
    is_other_speaker = len(speakers) > 1 and not {"he", "she"} & set(speakers) and is_short
    if (asks_reply or is_other_speaker) and words <= _SHORT_REPLY:
        return "unclosed"
    return "doubtful" if words <= _SHORT_SPEECH else None
