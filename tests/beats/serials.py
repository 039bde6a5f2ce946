"""Small serials for the tests."""

FILLER = {
    "en": "The carts stood in a row along the quay, and the clerk went from one to the next with his list. " * 7,
    "ko": "수레는 부두를 따라 한 줄로 놓여 있었고, 서기는 장부를 들고 짐의 수를 하나씩 적어 나갔다. " * 11,
    "zh": "货车沿着码头排成一行，管事的拿着账本，把每一辆车上的货物逐件登记下来。" * 16,
}
"""Enough prose for a chapter to be judged, with no cue in it."""


def serial(settings, *chapters):
    """A chapter is its text, or a pair of front matter and text."""
    files = {"storylint.yaml": settings + "\n"}
    for number, chapter in enumerate(chapters, 1):
        front, text = chapter if isinstance(chapter, tuple) else ("", chapter)
        files[f"chapter_{number}.md"] = f"---\n{front}\n---\n{text}\n" if front else f"{text}\n"
    return files


def declaring(settings, *fronts):
    return serial(settings, *((front, f"The clerk counted cart {number}.") for number, front in enumerate(fronts, 1)))


def told(findings):
    return [(each.severity, each.message) for each in findings]
