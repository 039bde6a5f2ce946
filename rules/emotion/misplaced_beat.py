from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule

_REASONS = {"hook": "which goes by too fast for it", "escalation": "where the action drowns it"}


@rule("misplaced-beat", Severity.NOTE, advice="emotion")
def misplaced_beat(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """An emotional beat in the hook or the escalation.

    The hook is too quick for feeling, and the escalation belongs to the action. Beats land in the setup, the turn and
    the cliffhanger. The parts are known from an episode's headings. A turning point spans them all and is not judged.

    ## Fails
    ```fountain series.fountain
    [[EPISODE 1: Last Fare]]

    # [00:00 - 00:05] THE HOOK

    [[emotion: micro-moment 5s]]
    The ferry drifts.

    # [00:05 - 00:15] THE SETUP

    Ines straightens the boy's collar.
    ```

    ## Passes
    ```fountain series.fountain
    [[EPISODE 1: Last Fare]]

    # [00:00 - 00:05] THE HOOK

    The ferry drifts.

    # [00:05 - 00:15] THE SETUP

    [[emotion: micro-moment 5s]]
    Ines straightens the boy's collar.
    ```
    """
    for beat in story.emotion.beats:
        if beat.part in _REASONS and beat.kind != "turning-point":
            yield Fault(
                f"this {beat.kind or 'beat'} stands in the {beat.part}, {_REASONS[beat.part]}",
                beat.at,
                "move it to the setup, the turn or the cliffhanger",
                chapter=beat.episode,
                alike=f"emotional beats stand in the {beat.part} of {{chapters}}",
            )
