"""Makes the pictures in docs/images: `python -m tests.html.pictures`, from the top of the repository."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.html.browsing import chromium

WIDTH = 1180


def photograph(browser, story, name, height, last, click=None):
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.html"
        subprocess.run([sys.executable, "-m", "storylint", "analyze", story, "--format=html", "-o", report], check=True)
        page = browser.new_page(viewport={"width": WIDTH, "height": height})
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
            "scenarios/faulty/heist.yaml",
            "report-scenario",
            800,
            "Story map",
            ".pick:has-text('never finish')",
        )
        photograph(browser, "scenarios/sound/eleven-minutes", "report-serial", 800, "Hooks")
