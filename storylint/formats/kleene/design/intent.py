"""What a player means by an option: to act, to find out, or to get away."""

import re
from typing import Literal

Intent = Literal["chooses", "unknown", "avoids"]

# English and Chinese put the verb first, and Korean last.
_AVOIDS = re.compile(
    r"""^\W*(?:(?:i|just|quietly|politely|quickly|try\ to)\ )*
        (?:flee|run(?:\ away|\ off|\ for\ it|\W*$)|retreat|refuse|decline|ignore|hide(?!\ (?:the|your|it|a)\b)|escape
          |withdraw|abandon|avoid|surrender|give\ up|(?:walk|back|turn|slip|sneak|look)\ away|(?:turn|go)\ back\W*$
          |back\ (?:down|off|out)|leave(?!\ (?:a|an|for)\b)|(?:do|say)\ nothing|stay\ (?:silent|out))\b
      | ^\W*(?:转身|悄悄|立刻|赶紧)?(?:逃|撤退|拒绝|无视|躲|放弃|离开|回避)
      | (?:도망[가간치친]|달아[나난]|(?:후퇴|거절|무시|포기|회피|외면)[하한]
          |숨[는기]|떠[나난]|물러[나난서선])[다기]\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_WONDERS = re.compile(
    r"""^\W*(?:(?:i|just|quietly|carefully)\ )*
        (?:wait|hesitate|observe|watch|listen|examine|inspect|study|explore|investigate|look\ (?:around|at|closer))\b
      | ^\W*(?:仔细|静静|先)?(?:等待|犹豫|观察|查看|调查|探索)
      | (?:기다[리린]|망설[이인]|(?:살펴|지켜|둘러)[보본]|(?:관찰|조사)[하한])[다기]\W*$""",
    re.IGNORECASE | re.VERBOSE,
)


def intent_of_words(text: str) -> Intent | None:
    """An estimate from the option's main verb. None when it shows neither retreat nor hesitation."""
    if _AVOIDS.search(text):
        return "avoids"
    return "unknown" if _WONDERS.search(text) else None
