"""Small English words that were typed twice."""

import re
from collections.abc import Iterator

from storylint.manuscript.slips.proofing.prose import Prose, Slip
from storylint.source.regex import deferred

_NEVER_TWICE = {
    *("the", "a", "an", "and", "but", "or", "of", "my", "your", "our", "their", "its", "from", "with", "they", "she"),
    *("he", "we", "i", "been", "would", "could", "should", "into", "his", "has", "be"),
}
_OPEN_CLAUSE = r"\b(?:[Ww]h(?:at|o|ere|ich)\w*|[Aa]ll|only|[Hh]ow\w*|\w*thing|that)\b[^,.;:!?]{0,40} \Z"
_TWICE_AFTER = {
    "to": r"\b(?:ha(?:ve|s|d|ving)|(?:need|want)(?:s|ed)?|c[oa]me|go|went|used|able|ought) \Z",
    **dict.fromkeys(("was", "were", "are", "have", "at", "as"), _OPEN_CLAUSE),
}
"""Words that may end one clause and start the next, each with what then stands before them."""
_CLAUSE = 60
_SET_PHRASE = deferred(r"at at (?:least|all|once|first|last)")
_DOUBLED = deferred(r" ([a-zI]{1,6}+) \1(?=[ .])(?! \1\b)")
_DOUBLED_OPENINGS = [
    deferred(rf"({first}({rest})) {first.lower()}\2(?= )(?! {first.lower()}\2\b)")
    for first, rest in {"T": "hey?", "A": "nd?|", "B": "ut", "H": "e", "S": "he", "W": "e"}.items()
]
"""Six patterns that start with a fixed letter are quicker than one that does not."""
_SAFE_TO_CUT = {"the", "an", "and", "their", "its", "from", "your", "our", "my", "they", "been"}


def doubled_words(prose: Prose) -> Iterator[Slip]:
    """Only small words that English seldom sets side by side. Three in a row are a stammer."""
    text = prose.text
    openings = (each for pattern in _DOUBLED_OPENINGS for each in pattern.finditer(text))
    for found in (*_DOUBLED.finditer(text), *openings):
        start, word = found.start(1), found[1].lower()
        before = " " + text[max(0, start - _CLAUSE) : start]
        if before[-1].isalpha() or re.search(rf"(?i)\b{word} \Z", before) or _SET_PHRASE.match(text, start):
            continue
        if word in _NEVER_TWICE or (word in _TWICE_AFTER and not re.search(_TWICE_AFTER[word], before)):
            yield Slip("doubled", start, found.end(), found[1] if word in _SAFE_TO_CUT else None)
