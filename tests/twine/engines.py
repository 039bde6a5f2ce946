"""Plays a story in its real engine, in a Chromium that is offline and whose clock only moves when told to.

The engines are not ours to ship. TWINE_FORMATS names a folder of story formats, such as Twine's `story-formats`.
"""

import html
import json
import os
import re
from pathlib import Path

from storylint.formats.twine.lowering.clicks import WAIT
from storylint.program.expressions import Const

FORMATS = Path(os.environ["TWINE_FORMATS"]) if os.environ.get("TWINE_FORMATS") else None
_ADDRESS = "http://story.test/"
_IN_PAGE = Path(__file__).with_name("engines.js")
_MOMENT = 64
"""Milliseconds in which an engine finishes a turn."""
_PATIENCE = [500] * 6 + [1000] * 12 + [20_000] * 6
_BRIEFLY = [3000, 10_000]


def engine_for(format):
    """The template of the newest engine of the format's major version, or None."""
    found = FORMATS.glob(f"{format.name.lower()}-{format.version[0]}*/format.js") if FORMATS else ()
    if not (
        newest := max(found, key=lambda path: [int(n) for n in re.findall(r"\d+", path.parent.name)], default=None)
    ):
        return None
    text = newest.read_text(encoding="utf-8")
    return json.JSONDecoder().raw_decode(text[text.index('"source":') + 9 :].lstrip())[0]


def published(parsed, engine, scripts=()):
    names = list(parsed.passages)
    rows = (
        f'<tw-passagedata pid="{pid}" name="{html.escape(each.name)}" tags="{html.escape(" ".join(each.tags))}">'
        f"{html.escape(each.text.value)}</tw-passagedata>"
        for pid, each in enumerate(parsed.passages.values(), 1)
    )
    # Only a story's script can see Harlowe's state.
    script = ";\n".join(["window.stateOfPlay = State", *scripts])
    data = (
        f'<tw-storydata name="Story" startnode="{names.index(parsed.start.text) + 1}" format="{parsed.format.name}" '
        'ifid="7A1C0D52-3B64-4E1F-9C20-5D8E6F7A8B90" options="" hidden>'
        '<style role="stylesheet" id="twine-user-stylesheet" type="text/twine-css"></style>'
        f'<script role="script" id="twine-user-script" type="text/twine-javascript">{script}</script>'
        f"{''.join(rows)}</tw-storydata>"
    )
    return engine.replace("{{STORY_NAME}}", "Story").replace("{{STORY_DATA}}", data)


class Player:
    def __init__(self, browser):
        self._context = browser.new_context(offline=True)
        self._context.route(
            "**/*",
            lambda route: (
                route.fulfill(body=self._html, content_type="text/html; charset=utf-8")
                if route.request.url == _ADDRESS
                else route.abort()
            ),
        )
        self._context.add_init_script(path=_IN_PAGE)
        self._context.clock.install(time=0)
        self._context.clock.pause_at(60)
        self._page = self._context.new_page()
        self.load("")

    def load(self, page):
        self._html = page
        self.shown = set()
        """Every passage of it that has been seen."""

    def replay(self, story, playthrough):
        """None if it plays, and else what went wrong. It begins afresh."""
        self._begin(_answers(story, playthrough.draws))
        for number, move in enumerate(playthrough.moves, 1):
            self._call("expect", _answers(story, move.draws))
            if not self._make(story, move):
                return f"step {number}, `{move.text}`, is not offered in `{self.passage}`: {self._call('labels')}"
        return None

    def wander(self, random, clicks):
        self._begin([])
        for _ in range(clicks):
            if not self._until(lambda: self._call("clickAny", random.random()), _BRIEFLY):
                return
            self._run(_MOMENT)

    def comes_to(self, passage):
        return self._until(lambda: self.passage == passage)

    @property
    def passage(self):
        return self._call("passage")

    def _begin(self, answers):
        self._page.goto(_ADDRESS)
        self._call("expect", answers)
        self._until(lambda: self.passage)
        self._run(_MOMENT)

    def _make(self, story, move):
        if move.text == WAIT:
            before = self._call("everything")
            self._until(lambda: self._call("everything") != before)
        elif move.variant and move.variant != "other":
            kind, label = move.variant
            if not self._until(lambda: self._call("control", kind, label, move.choice.name)):
                return False
        else:
            at = move.choice.at
            ways = (use for use in story.uses if use.role == "link" and use.at.source is at.source)
            target = next((use.name for use in ways if at.start <= use.at.start < at.end), None)
            if not self._until(lambda: self._call("click", move.text, target)):
                return False
        self._run(_MOMENT)
        return True

    def _until(self, done, waits=_PATIENCE):
        for milliseconds in waits:
            if done():
                return True
            self._run(milliseconds)
        return False

    def _run(self, milliseconds):
        """Dialogs, and a passage that leads straight on, each need a moment more."""
        for _ in range(20):
            before = self.passage
            if milliseconds > _MOMENT:
                self._context.clock.fast_forward(milliseconds)
            self._context.clock.run_for(_MOMENT)
            self.shown.update(self._call("seen"))
            if not self._call("answerDialog") and self.passage == before:
                return
            milliseconds = _MOMENT

    def _call(self, name, *arguments):
        return self._page.evaluate("([name, given]) => window.player[name](...given)", [name, arguments])


def _answers(story, draws):
    given = (story.answers[luck][outcome] for luck, outcome in draws if luck in story.answers)
    return [each.value if isinstance(each, Const) else None for each in given]
