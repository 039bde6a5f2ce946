from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, Unchecked, chapter_list, rule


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
        yield Unchecked("there are no acts to hold tension against; set `acts`, or the planned number of `chapters`")
    yield from _outside_own_ranges(story)
    yield from _outside_usual_ranges(story)


def _outside_own_ranges(story: ManuscriptAnalysis) -> Iterator[Fault]:
    for act in story.tension.acts:
        for number, chapter in act.missed.items() if act.has_own_range else ():
            side = act.side_of(chapter)
            target = f"{side} the range of act {act.number} ({act.shown_range})"
            remedy = "give it a quieter scene" if side == "above" else "raise its stakes"
            cues = chapter.evidence if side == "above" else ()
            yield Fault(
                f"chapter {number} has a tension of {chapter.shown}, {target}",
                chapter.at,
                "declare the chapter's `tension` if the estimate is off; otherwise " * chapter.estimated
                + f"{remedy}, or change the act's range",
                (
                    *([Related(act.at, "the act's range")] if act.at else []),
                    *(Related(cue, f"`{cue.text}` raises the estimate") for cue in cues),
                ),
                subject=f"chapter {number}",
                estimated=chapter.estimated,
                chapter=number,
                alike=f"the tension of {{chapters}} is {target}",
                explains=() if chapter.estimated else (story.tension.cause_of(number, side),),
            )


def _outside_usual_ranges(story: ManuscriptAnalysis) -> Iterator[Fault]:
    for act in story.tension.acts:
        missed = act.missed
        if act.has_own_range or not missed:
            continue
        sides = set(map(act.side_of, missed.values()))
        side = sides.pop() if len(sides) == 1 else "outside"
        first = min(missed)
        yield Fault(
            f"the tension of {chapter_list(missed)} is {side} the usual range for act {act.number} ({act.shown_range})",
            missed[first].at,
            f"act {act.number} is {'' if act.is_declared else 'taken to be '}"
            f"{chapter_list(range(act.first, act.last + 1))}; give your own ranges under `acts` in the settings",
            story.tension.places(missed),
            subject=f"act {act.number}",
            severity=Severity.NOTE,
            estimated=any(each.estimated for each in missed.values()),
            chapter=first,
        )
