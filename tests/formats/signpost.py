"""A toy format, as a package would add it. A line is `use FILE`, `go PLACE` or `place PLACE`; `;` begins a comment."""

import re

from storylint.plugin import (
    Analysis,
    BranchingAnalysis,
    BranchingStory,
    Fault,
    Format,
    Problem,
    Program,
    StoryFiles,
    UnreadableError,
    comment_directives,
    rule,
)


def used_by(path, files):
    try:
        return [path.parent / name for name in re.findall(r"(?m)^use (\S+)", files.read(path).text)]
    except UnreadableError:
        return []


def find(candidates):
    paths = {path for each in candidates.paths for _, below in candidates.around(each) for path in below}
    uses = {path: used_by(path, candidates.files) for path in sorted(paths)}
    if any(path.name == "cursed.sign" for path in candidates.paths):
        raise KeyError("cursed")
    for path, used in uses.items():
        if not any(path in others for others in uses.values()):
            yield StoryFiles(path, (path, *used))


def read(story, context):
    try:
        sources = [context.files.read(path) for path in story.files]
    except UnreadableError as error:
        return BranchingStory(story.path, (error.problem,), (), None)

    def spans(source, pattern):
        return [source.span(*found.span(1)) for found in re.finditer(pattern, source.text, re.MULTILINE)]

    places = {at.text for source in sources for at in spans(source, r"^place (\w+)")}
    links = [at for source in sources for at in spans(source, r"^go (\w+)")]
    problems = [Problem("lost-walker", f"no `{at.text}`", at) for at in links if at.text not in places]
    directives = [each for source in sources for each in comment_directives(spans(source, r"(;.*)"))]
    return BranchingStory(story.path, tuple(problems), tuple(directives), Program((), ()))


FORMAT = Format("signpost", (".sign",), "`.sign` files", find, read, comment="; {}")


@rule("lost-walker", "error", formats=["signpost"], group="walking")
def lost_walker(story: BranchingAnalysis):
    yield from story.problems("lost-walker")


@rule("says-nothing", "note")
def says_nothing(story: Analysis):
    yield from (Fault("seen", each.at) for each in story.directives)
