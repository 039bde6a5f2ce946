from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, quoted, rule


@rule("relationship-skip", Severity.WARNING)
def relationship_skip(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """The relationship jumps over a stage.

    The stages run transaction, alliance, investment, bond, integration, and each earns the next. Two state files are
    not blamed when enough episodes lie between them for the stages in between.

    ## Fails
    ```yaml storylint.yaml
    emotion:
      relationship:
        - {episode: 1, stage: transaction}
        - {episode: 4, stage: bond}
    ```
    ```markdown episode_1.md
    # Episode 1

    Ines counts the fares twice.
    ```

    ## Passes
    ```yaml storylint.yaml
    emotion:
      relationship:
        - {episode: 1, stage: transaction}
        - {episode: 4, stage: alliance}
    ```
    ```markdown episode_1.md
    # Episode 1

    Ines counts the fares twice.
    ```
    """
    for move in story.emotion.moves:
        if move.steps > 1 and not move.has_blind_spot:
            before, after = move.before, move.after
            who = f"`{move.character}`" if move.character else "the relationship"
            yield Fault(
                f"{who} jumps from `{before.stage}` to `{after.stage}` by episode {after.episode}",
                after.at,
                f"pass through {quoted(move.passed_over)} first",
                (Related(before.at, f"`{before.stage}` at episode {before.episode}"),),
                subject=f"{who} {before.stage} {after.stage}",
            )
