from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("unknown-emotion-term", Severity.WARNING)
def unknown_emotion_term(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A word that the emotional architecture does not have.

    Kinds of beat, anchor types, aches, relationship stages, sizes of catharsis and emotional cliffhangers each come
    from a short list. A word outside its list cannot be checked. A plain slip is read as the word that was meant.

    ## Fails
    ```yaml storylint.yaml
    emotion:
      anchors: {Pim: sidekick}
    ```
    ```markdown episode_1.md
    # Episode 1

    Ines counts the fares twice.
    ```

    ## Passes
    ```yaml storylint.yaml
    emotion:
      anchors: {Pim: cub}
    ```
    ```markdown episode_1.md
    # Episode 1

    Ines counts the fares twice.
    ```
    """
    yield from story.problems("unknown-emotion-term")
