from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("malformed-beat-marker", Severity.WARNING)
def malformed_beat_marker(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """An `emotion:` marker that cannot be read.

    A marker gives the kind of beat, then its seconds if you know them, then any remark after a colon:
    `emotion: crack 20s: her hands shake`. Other comments are left alone in a story that does not use the scheme.

    ## Fails
    ```yaml storylint.yaml
    emotion: {}
    ```
    ```markdown episode_1.md
    # Episode 1

    <!-- emotion: 20s crack -->
    Ines counts the fares twice.
    ```

    ## Passes
    ```yaml storylint.yaml
    emotion: {}
    ```
    ```markdown episode_1.md
    # Episode 1

    <!-- emotion: crack 20s -->
    Ines counts the fares twice.
    ```
    """
    yield from story.problems("malformed-beat-marker")
