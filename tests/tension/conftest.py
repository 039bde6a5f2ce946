import pytest

PASSAGES = {
    "calm": "They had lunch in the garden and talked of the price of apples. Aunt Bea poured the tea and smiled. ",
    "plain": "The committee met on Tuesday to go over the figures. Dana showed the slides, and Tom took the minutes. ",
    "tense": "Mara screamed as the blade went in. Blood ran down the wall, and she fled in terror from the killer. ",
}


@pytest.fixture
def prose():
    """A scene in one mood, long enough to be judged."""
    return lambda mood: (PASSAGES[mood] * 7).strip()


@pytest.fixture
def serial():
    """One chapter for each value, which it declares as its tension."""
    return lambda *levels, first=1: {
        f"chapter_{n}.md": f"---\ntension: {level}\n---\n# Chapter {n}\n\nOn day {n} the ferry crossed.\n"
        for n, level in enumerate(levels, first)
    }
