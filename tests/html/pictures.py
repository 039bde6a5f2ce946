"""Makes the pictures in docs/images: `python -m tests.html.pictures`, from the top of the repository."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.html.browsing import chromium

WIDTH = 1180


def photograph(browser, arguments, name, last, click=None):
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.html"
        subprocess.run(
            [sys.executable, "-m", "storylint", "analyze", *arguments, "--format=html", "-o", report], check=True
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": 840})
        page.goto(report.as_uri())
        if click:
            page.locator(click).click()
        box = page.locator("section", has=page.get_by_role("heading", name=last, exact=True)).bounding_box()
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": box["y"] + box["height"] + 16}
        page.screenshot(path=f"docs/images/{name}.png", full_page=True, clip=clip)


if __name__ == "__main__":
    with chromium() as browser:
        photograph(
            browser,
            ["scenarios/faulty/heist.yaml"],
            "report-scenario",
            "Story map",
            ".pick:has-text('never finish')",
        )
        photograph(
            browser, ["scenarios/sound/eleven-minutes", "--only=tension,beats,threads"], "report-serial", "Threads"
        )
