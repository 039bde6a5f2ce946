"""Tells a speech that runs on into the next paragraph from one that has lost its closing mark.

Both leave a quotation open before a paragraph that opens with a mark, so the signs for each are weighed. The weights
are log odds, most from a logistic regression of the run-ons in finished novels against closing marks taken out.
"""

import re
from collections.abc import Iterator
from math import log2

from storylint.manuscript.slips.proofing.prose import LETTERS_PER_WORD, OPENING_MARKS, Prose
from storylint.manuscript.slips.proofing.speech import SPEECH_VERBS
from storylint.source.regex import deferred

_PRIOR = 9.5
_LIKELY = {"en": 4.4, "ko": 4.4, "zh": 7.5}
"""Chinese serials break a speech after any short sentence."""
_NEARBY_LINES = 8
_SHORT_SPEECH = 250
_NEAR_THE_BREAK = 120
"""Both in letters."""

_SUBJECT = r"(?:s?he|I|(?:(?:Mrs?|Dr)\.\s)?[A-Z]\w+(?: [A-Z]\w+)?|(?:the|his|her|my) \w+(?: \w+)?)"
_PRONOUNS = ("He", "She", "It", "They", "We")
_VERB = rf"(?:{SPEECH_VERBS}|[a-z]+ed|(?!was|has)[a-z]{{3,}}s)"
_TAG = deferred(rf" (?:({_SUBJECT}) {_VERB}|{_VERB} ({_SUBJECT}))\b")
_TAG_IN_LINE = deferred(rf"[”\"’]{_TAG.pattern}")
_SWALLOWED_TAG = deferred(
    rf"(?:[^\"“”‘’]|’(?=[a-z]))*?[,!?] "
    rf"(?:{_SUBJECT} (?:{SPEECH_VERBS})|(?:{SPEECH_VERBS}) {_SUBJECT})\b[^\"“”‘’,]{{0,20}}\.$"
)
_GOES_ON = deferred(
    r".{0,40}?\b(?:continu|add[es]|went on|resum|pursu|conclud|finish|proceed|again|presently|at l[ae]|pause|after a)"
    r"|.{0,20}?(?:继续|接着|이었)"
)
_ANSWERS = deferred(
    r".{0,30}?(?:repli|answer|return|rejoin|inter(?:pos|rupt)|retort|respond|agree|assent|ask|inquir|cried|exclaim"
    r"|demand|object|protest|echo)"
)
_RESPONSE = deferred(r"(?:Yes|Yeah|No|Nay|Aye?|Oh?|Ah|Eh|Thanks?|Sorry|Excuse|Certainly|Indeed|Nonsense)\b")
_QUESTION = deferred(r"[^.!。！]*?[?？]")
_YOU = deferred(r"\b[Yy]ou")
_PAST_TENSE = deferred(r"\b(?:was|were|had|\w{3}ed)\b")
_SPEECH = deferred(r"[*_]*(?:[\"“]([^\"“”]*)[\"”]?|‘((?:[^’]|(?<![,.!?—…])’)*)’?|「([^」]*)」?|『([^』]*)』?)")
_OPEN_SINGLE = deferred(r"^‘(?:.*‘)?(?:[^‘’]|’(?=[a-z]))*$")
_LAST_CHARACTER = {**dict.fromkeys("?？", 1.0), "!": 0.9, **dict.fromkeys("’'", -1.3), **dict.fromkeys(",;，", -1.1)}
_LEADS_ON = (":", "：", "——", "……", ":—", ":\u2060—")


def lost_closing_mark(prose: Prose, opening: int, next_line: int) -> str | None:
    """`doubtful` by the odds, or `unclosed` where it has swallowed its own tag. None where it seems to run on."""
    speech = prose.text[opening + 1 : next_line - 1]
    if len(speech) <= _SHORT_SPEECH and _SWALLOWED_TAG.match(speech):
        return "unclosed"
    number = prose.line_number(next_line)
    reply = _SPEECH.match(prose.lines[number])
    # Within a tale that is itself quoted, the outer mark opens the line.
    is_inner = prose.text[opening] in "‘'" and prose.lines[number].lstrip("*_")[:1] not in "‘'"
    if not reply or is_inner or speech.endswith(_LEADS_ON):
        return None
    odds = _PRIOR + sum((*_speech_signs(speech, prose), *_reply_signs(reply, prose), *_setting_signs(prose, number)))
    odds += _speaker_sign(prose.lines[number - 1], reply)
    return "doubtful" if odds >= _LIKELY[prose.language] else None


def _speech_signs(speech: str, prose: Prose) -> Iterator[float]:
    """A speech is broken because it is long. One that turns to its hearer wants an answer."""
    yield -0.6 * _size(speech, prose)
    yield 2.0 if speech[-1:].isalpha() else _LAST_CHARACTER.get(speech[-1:], 0)
    yield 0.9 * bool(_YOU.search(speech[-_NEAR_THE_BREAK:]))
    yield -0.7 * ("‘" in speech[-_SHORT_SPEECH:])


def _reply_signs(reply: re.Match[str], prose: Prose) -> Iterator[float]:
    """A new speaker is named, answers or asks, and is brief. The old one goes on telling."""
    line, words = reply.string, reply[reply.lastindex or 0]
    yield -0.5 * _size(line, prose)
    yield -3.6 * _is_left_open(line)
    yield -1.3 * words.lstrip().startswith(("‘", "'"))
    yield 1.5 * bool(_RESPONSE.match(words))
    yield 0.8 * bool(_QUESTION.match(words))
    yield 0.8 * bool(_YOU.search(words[:_NEAR_THE_BREAK]))
    yield -0.5 * (len(_PAST_TENSE.findall(words[:_NEAR_THE_BREAK])) > 1)
    if reply.end() == len(line) or _GOES_ON.match(line, reply.end()):
        # With nothing to say who speaks, a long paragraph is more of the same.
        yield -1.0 * (len(line) > _SHORT_SPEECH)
        return
    if not (tag := _TAG.match(line, reply.end())):
        yield 0.9
        return
    yield 1.4 if (tag[1] or tag[2]).capitalize() in _PRONOUNS else 2.3
    yield 0.8 * bool(_ANSWERS.match(line, reply.end()))


def _speaker_sign(line: str, reply: re.Match[str]) -> float:
    """Where both paragraphs name their speaker, it is the same one or another."""
    tags = _TAG_IN_LINE.search(line), _TAG.match(reply.string, reply.end())
    names = [name for tag in tags if tag and (name := tag[1] or tag[2]).capitalize() not in _PRONOUNS]
    if len(names) < 2:
        return 0
    if names[0] in names[1] or names[1] in names[0]:
        return 0 if names[0] == "I" else -_PRIOR
    return 4.5 * all(name[0].isupper() for name in names)


def _setting_signs(prose: Prose, reply: int) -> Iterator[float]:
    """Run-ons come in runs, and lost marks amid quick exchanges."""
    lines = prose.lines
    before = lines[reply - 2] if reply > 1 else ""
    nearby = (*lines[max(0, reply - 1 - _NEARBY_LINES) : max(0, reply - 2)], *lines[reply + 1 : reply + _NEARBY_LINES])
    yield -2.8 if _is_left_open(before) else 1.2 * before.endswith(tuple('"”’」』'))
    yield -1.6 * any(map(_is_left_open, nearby))
    yield 0.8 * any(line.startswith(tuple(OPENING_MARKS)) for line in lines[reply + 1 : reply + 2])


def _size(text: str, prose: Prose) -> float:
    """The logarithm of its length in English letters."""
    return log2(8 + len(text) * LETTERS_PER_WORD["en"] / LETTERS_PER_WORD[prose.language])


def _is_left_open(line: str) -> bool:
    is_odd = sum(map(line.count, '“”"「」')) % 2 == 1
    return is_odd or bool(_OPEN_SINGLE.match(line))
