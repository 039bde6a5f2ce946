import pytest


@pytest.fixture
def book():
    """Chapters whose front matter takes one value from each list; `words` gives their lengths."""

    def book(planned=None, words=None, **columns):
        count = len(words or next(iter(columns.values())))
        files = {"storylint.yaml": f"chapters: {planned}"} if planned else {}
        for index in range(count):
            front = "".join(f"{key}: {values[index]}\n" for key, values in columns.items() if values[index] is not None)
            text = "stone " * (words[index] if words else 10)
            files[f"chapter_{index + 1}.md"] = f"---\n{front}---\n{text}" if front else text
        return files

    return book
