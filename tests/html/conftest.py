from contextlib import ExitStack
from functools import cache

import pytest

from tests.html.browsing import CHROMIUM, chromium


@pytest.fixture(scope="module")
def browser():
    """For one module at a time, since Playwright's event loop would be in the way of other asynchronous tests."""
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def tab(browser):
    """The one tab with the given options. To open a tab takes longer than most tests do."""

    @cache
    def tab(**options):
        page = browser.new_context(offline=True, **options).new_page()
        page.set_default_timeout(60_000)
        return page

    return tab


@pytest.fixture
def report(tab, cli, tmp_path, few_random_games):
    """Opens the report of `analyze ARGUMENTS`. The test fails if the page complains, or asks for anything."""
    addresses, complaints = [], []
    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(error),
        "request": lambda request: request.url == addresses[-1] or complaints.append(request.url),
    }

    def report(*arguments, status=0, color_scheme="light", **options):
        path = tmp_path / f"report-{len(addresses)}.html"
        result = cli("analyze", "--format", "html", "-o", path, *arguments)
        assert (result.exit_code, result.stdout) == (status, ""), result.output
        listening.close()
        addresses.append(path.as_uri())
        page = tab(**options)
        page.set_viewport_size({"width": 1280, "height": 900})
        page.emulate_media(media="screen", color_scheme=color_scheme)
        page.mouse.move(0, 0)
        for event, listener in listeners.items():
            page.on(event, listener)
            listening.callback(page.remove_listener, event, listener)
        page.goto(addresses[-1])
        return page

    with ExitStack() as listening:
        yield report
    assert complaints == []
