from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, Unchecked, chapter_list, rule, tr

_HELP = {
    ("above", False): tr("give it a quieter scene, or change the act's range"),
    ("below", False): tr("raise its stakes, or change the act's range"),
    ("above", True): tr(
        "declare the chapter's `tension` if the estimate is off; otherwise give it a quieter scene,"
        " or change the act's range"
    ),
    ("below", True): tr(
        "declare the chapter's `tension` if the estimate is off; otherwise raise its stakes, or change the act's range"
    ),
}
"""By the side of the range, and whether the tension is estimated."""


@rule("arc-range", Severity.WARNING, advice="acts")
def arc_range(story: ManuscriptAnalysis) -> Iterator[Fault | Unchecked]:
    """A chapter's tension lies outside the range of its act.

    An opening that starts at full pitch leaves the climax nowhere to go, and a slack chapter in the climax lets the
    reader off. Each chapter's mean is held against the range that you gave its act under `acts`.

    An act without a range takes the usual one for its place: 2-5, 4-7, 6-9 and 3-6 for four acts. Without acts, the
    planned `chapters` are cut into four. Missing a usual range gives one note for the act. An estimate has to miss
    by more than a point.

    ## Fails
    ```yaml storylint.yaml
    acts:
      - {chapters: [1, 10], tension: [2, 5]}
    ```
    ```markdown chapter_1.md
    ---
    tension: 8
    ---
    The granary was already burning when Ines reached the square.
    ```

    ## Passes
    ```yaml storylint.yaml
    acts:
      - {chapters: [1, 10], tension: [2, 5]}
    ```
    ```markdown chapter_1.md
    ---
    tension: 4
    ---
    Ines smelled smoke, and told herself that it was the baker's.
    ```
    """
    if not story.tension.acts and any(plan.tension for plan in story.manuscript.plan.chapters.values()):
        yield Unchecked(
            tr("there are no acts to hold tension against; set `acts`, or the planned number of `chapters`")
        )
    yield from _outside_own_ranges(story)
    yield from _outside_usual_ranges(story)


def _outside_own_ranges(story: ManuscriptAnalysis) -> Iterator[Fault]:
    for act in story.tension.acts:
        for number, chapter in act.missed.items() if act.has_own_range else ():
            side = act.side_of(chapter)
            message, alike = _outside(number, chapter.shown, side, act.number, act.shown_range)
            cues = chapter.evidence if side == "above" else ()
            yield Fault(
                message,
                chapter.at,
                _HELP[side, chapter.estimated],
                (
                    *([Related(act.at, tr("the act's range"))] if act.at else []),
                    *(Related(cue, tr("`{cue}` raises the estimate", cue=cue.text)) for cue in cues),
                ),
                subject=f"chapter {number}",
                estimated=chapter.estimated,
                chapter=number,
                alike=alike,
                explains=() if chapter.estimated else (story.tension.cause_of(number, side),),
            )


def _outside(chapter: int, level: str, side: str, act: int, range: str) -> tuple[str, str]:
    """The message for one chapter, and for many."""
    if side == "above":
        return (
            tr(
                "chapter {chapter} has a tension of {level}, above the range of act {act} ({range})",
                chapter=chapter,
                level=level,
                act=act,
                range=range,
            ),
            tr("the tension of {chapters} is above the range of act {act} ({range})", act=act, range=range),
        )
    return (
        tr(
            "chapter {chapter} has a tension of {level}, below the range of act {act} ({range})",
            chapter=chapter,
            level=level,
            act=act,
            range=range,
        ),
        tr("the tension of {chapters} is below the range of act {act} ({range})", act=act, range=range),
    )


def _off_usual(chapters: str, sides: set[str], act: int, range: str) -> str:
    if sides == {"above"}:
        return tr(
            "the tension of {chapters} is above the usual range for act {act} ({range})",
            chapters=chapters,
            act=act,
            range=range,
        )
    if sides == {"below"}:
        return tr(
            "the tension of {chapters} is below the usual range for act {act} ({range})",
            chapters=chapters,
            act=act,
            range=range,
        )
    return tr(
        "the tension of {chapters} is outside the usual range for act {act} ({range})",
        chapters=chapters,
        act=act,
        range=range,
    )


def _outside_usual_ranges(story: ManuscriptAnalysis) -> Iterator[Fault]:
    for act in story.tension.acts:
        missed = act.missed
        if act.has_own_range or not missed:
            continue
        first, chapters = min(missed), chapter_list(range(act.first, act.last + 1))
        yield Fault(
            _off_usual(chapter_list(missed), set(map(act.side_of, missed.values())), act.number, act.shown_range),
            missed[first].at,
            tr(
                "act {act} is {chapters}; give your own ranges under `acts` in the settings",
                act=act.number,
                chapters=chapters,
            )
            if act.is_declared
            else tr(
                "act {act} is taken to be {chapters}; give your own ranges under `acts` in the settings",
                act=act.number,
                chapters=chapters,
            ),
            story.tension.places(missed),
            subject=f"act {act.number}",
            severity=Severity.NOTE,
            estimated=any(each.estimated for each in missed.values()),
            chapter=first,
        )
