"""The beginnings that a Korean verb or adjective takes when it is conjugated."""

# Unicode numbers the syllables by initial, then vowel, then final. These are the vowels' and finals' places there.
_FIRST, _VOWELS, _FINALS = 0xAC00, 21, 28
_A, _EO, _YEO, _O, _WA, _WAE, _OE, _U, _WO, _EU, _I = 0, 4, 6, 8, 9, 10, 11, 13, 14, 18, 20
_N, _L, _M, _B, _SS = 4, 8, 16, 17, 20
_CONTRACTED = {_O: _WA, _U: _WO, _I: _YEO, _OE: _WAE}


def _parts(syllable: str) -> tuple[int, int, int]:
    rest, final = divmod(ord(syllable) - _FIRST, _FINALS)
    return (*divmod(rest, _VOWELS), final)


def _joined(initial: int, vowel: int, final: int = 0) -> str:
    return chr(_FIRST + (initial * _VOWELS + vowel) * _FINALS + final)


def _closed(stem: str, *finals: int) -> list[str]:
    """The stem, and the stem with each of these consonants at the end of its last syllable."""
    initial, vowel, _ = _parts(stem[-1])
    return [stem, *(stem[:-1] + _joined(initial, vowel, final) for final in finals)]


def stems(word: str) -> list[str]:
    """`달리다` gives 달리, 달린, 달려, 달렸 and so on. A word that does not end in 다 stands as it is."""
    stem = word.removesuffix("다")
    if stem == word or not stem or not "가" <= stem[-1] <= "힣":
        return [word]
    head, (initial, vowel, final) = stem[:-1], _parts(stem[-1])
    if final == _B and head:
        bare = head + _joined(initial, vowel)
        return [stem, *_closed(bare + "우", _N, _L, _M), *_closed(bare + "워", _SS)]
    if final:
        return [stem]
    is_bright = "가" <= head[-1:] <= "힣" and _parts(head[-1])[1] in (_A, _O)
    if stem[-1] == "하":
        fused = head + "해"
    elif stem[-1] == "르" and "가" <= head[-1:] <= "힣":
        fused = _closed(head, _L)[1] + ("라" if is_bright else "러")
    elif vowel == _EU:
        fused = head + _joined(initial, _A if is_bright else _EO)
    else:
        fused = head + _joined(initial, _CONTRACTED.get(vowel, vowel))
    return [*_closed(stem, _N, _L, _M, _B), *_closed(fused, _SS)]
