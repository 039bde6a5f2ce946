import pytest

from tests.inquiry.shops import SHOPS


@pytest.fixture(params=SHOPS)
def shop(request, write):
    """Writes the story in each format in turn, with any pairs of old and new text, and gives its file's name."""

    def shop(*changes, **other_files):
        text = SHOPS[request.param]
        for old, new in changes:
            text = text.replace(old, new)
        write({request.param: text, **{f"{name}.yaml": body for name, body in other_files.items()}})
        return request.param

    return shop
