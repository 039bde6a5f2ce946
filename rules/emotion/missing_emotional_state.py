from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("missing-emotional-state", Severity.WARNING)
def missing_emotional_state(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """The settings name a state file that is not there, or that holds no `emotional_state`.

    Without it the recorded cracks, stages and relationship markers go unchecked.

    ## Fails
    ```yaml storylint.yaml
    emotion:
      state: notes/feelings.json
    ```
    ```markdown episode_1.md
    # Episode 1

    Ines counts the fares twice.
    ```

    ## Passes
    ```yaml storylint.yaml
    emotion:
      state: notes/feelings.json
    ```
    ```json notes/feelings.json
    {"emotional_state": {"relationship": {"current_stage": "Alliance"}}}
    ```
    ```markdown episode_1.md
    # Episode 1

    Ines counts the fares twice.
    ```
    """
    yield from story.problems("missing-emotional-state")
