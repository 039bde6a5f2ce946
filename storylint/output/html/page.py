"""The whole page, with its style and script inside it."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files

from storylint.engine.report import Report, unchecked_lines
from storylint.engine.run import Run
from storylint.model.version import VERSION
from storylint.output.analysis import examined, unread
from storylint.output.html.markup import join, sentence, tag
from storylint.output.html.story import StoryPage, story_title
from storylint.source.files import shown_path
from storylint.translation.language import current_language, translated
from storylint.translation.message import tr, trn

_CONTENTS = "story-list"
_LANGUAGE_TAGS = {"zh": "zh-Hans"}


def report_page(run: Run, only: Sequence[str] = ()) -> str:
    articles, titles, contents = [], [], []
    for number, (story, findings) in enumerate(examined(run), 1):
        anchor = f"story-{number}"
        page = StoryPage(run, story, findings, only)
        articles.append(page.article(anchor, back=_CONTENTS if len(run.discovery.stories) > 1 else None))
        titles.append(story_title(story))
        link = tag("a", titles[-1], href=f"#{anchor}")
        contents.append(tag("li", link, " ", tag("span.quiet", shown_path(story.path)), page.figures()))
    title = titles[0] if len(titles) == 1 else trn("{count:,} story", "{count:,} stories", len(titles))
    body = tag(
        "body",
        tag(
            "main",
            (
                tag("p.failure", tr("This report is incomplete."), " ", sentence(each))
                for each in (*unchecked_lines(Report(unchecked=unread(run))), *run.report.failures)
            ),
            tag("nav.contents", tag("h1", title), tag("ol", contents), aria_label=tr("Stories"), id=_CONTENTS)
            if len(run.discovery.stories) > 1
            else None,
            articles,
        ),
        tag("footer.quiet", tr("Made by storylint {version}.", version=VERSION)),
    )
    style, script = (
        _assets("page.css", "map.css", "charts.css"),
        _assets("elements.js", "view.js", "finder.js", "map.js", "charts.js"),
    )
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; base-uri 'none'; form-action 'none'"
    )
    return _assets("page.html").format(
        language=_LANGUAGE_TAGS.get(current_language(), current_language()),
        policy=policy,
        title=join(f"{translated(title)} · storylint").replace("##[", "##&#91;"),
        style=style,
        script=script,
        # GitHub's runner obeys `##[` anywhere in a log.
        body=body.replace("##[", "##&#91;"),
    )


def _assets(*names: str) -> str:
    return "".join((files(__package__) / "assets" / name).read_text(encoding="utf-8") for name in names)


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
