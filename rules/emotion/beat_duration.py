from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("beat-duration", Severity.WARNING)
def beat_duration(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A beat that is too short or too long for its kind.

    A micro-moment lasts 5 to 10 seconds, a crack 15 to 30 and a confession 30 to 60. A turning point takes its whole
    episode: as long as the timecodes say, or without them at least as long as the longest confession. A beat that is
    too short does not land, and one that is too long stalls the plot. A marker without seconds is not judged.

    ## Fails
    ```markdown episode_1.md
    # Episode 1

    <!-- emotion: crack 50s -->
    Ines counts the fares twice.
    ```

    ## Passes
    ```markdown episode_1.md
    # Episode 1

    <!-- emotion: crack 20s -->
    Ines counts the fares twice.
    ```
    """
    limits = story.emotion.beat_seconds
    for beat in story.emotion.beats:
        seconds = beat.seconds
        if beat.kind is None or seconds is None:
            continue
        if beat.kind in limits:
            least, most = limits[beat.kind]
            if least <= seconds <= most:
                continue
            expected = f"a {beat.kind} takes {least} to {most}"
            fitting = [kind for kind, (low, high) in limits.items() if low <= seconds <= high]
            help = "lengthen it" if seconds < least else "trim it"
            help += f", or mark it as a `{fitting[0]}`" if fitting else ""
        elif seconds < (beat.episode_seconds or limits["confession"][1]):
            expected = "a turning point takes the whole episode"
            help = "build the episode around it, or mark it as a smaller beat"
        else:
            continue
        yield Fault(
            f"this beat lasts {seconds:g} second{'' if seconds == 1 else 's'}, but {expected}",
            beat.at,
            help,
            subject=f"{beat.kind} {beat.episode}",
            chapter=beat.episode,
            alike=f"{expected}{' seconds' if beat.kind in limits else ''}, but not in {{chapters}}",
        )
