from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, Unchecked, listed, rule, tr, trn


@rule("withheld-catharsis", Severity.WARNING, advice="emotion")
def withheld_catharsis(story: ManuscriptAnalysis) -> Iterator[Fault | Unchecked]:
    """A finished series never reaches its full catharsis, or a whole act gives no release at all.

    With nothing paid out, the ache turns to frustration and the climax feels unearned. An act without even a small win
    is a note. Only what is written is judged, and only when the `emotion:` block plans a B-story.

    ## Fails
    ```yaml storylint.yaml
    chapters: 4
    emotion:
      catharsis:
        - {episode: 1, size: micro}
    ```
    ```markdown episode_{1..4}.md
    # Episode {n}

    Ines counts the fares twice.
    ```

    ## Passes
    ```yaml storylint.yaml
    chapters: 4
    emotion:
      catharsis:
        - {episode: 1, size: micro}
        - {episode: 2, size: medium}
        - {episode: 3, size: micro}
        - {episode: 4, size: full}
    ```
    ```markdown episode_{1..4}.md
    # Episode {n}

    Ines counts the fares twice.
    ```
    """
    emotion = story.emotion
    schedule, frame = emotion.schedule, emotion.frame
    if not schedule.at:
        return
    if not frame:
        yield Unchecked(emotion.no_acts)
        return
    last = frame.climax.last
    if emotion.last_episode >= last and not any(catharsis.size == "full" for catharsis in schedule.catharses):
        help = tr("give `catharsis` a `full` release in {climax}", climax=frame.climax)
        yield Fault(tr("the series ends without a full catharsis"), schedule.at, help, explains=("catharsis",))
    dry = [
        name
        for name, act in frame.acts.items()
        if act.last <= emotion.last_episode and not any(act.holds(each.episode) for each in schedule.catharses)
    ]
    if dry:
        yield Fault(
            trn("{acts} passes with no catharsis", "{acts} pass with no catharsis", len(dry), acts=listed(dry)),
            schedule.at,
            tr("pay out a small win every few episodes, and list it under `catharsis`"),
            subject="acts",
            severity=Severity.NOTE,
            because=("catharsis",),
        )
