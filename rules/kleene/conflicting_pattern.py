from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, rule


@rule("conflicting-pattern", Severity.WARNING)
def conflicting_pattern(story: ScenarioAnalysis) -> Iterator[Fault]:
    """The same words both permit and block an improvised reply.

    `permits` is tried first, so those words never block. That is also so when a blocked phrase contains a permitted
    one, as `threaten` contains `eat`.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
            - id: talk
              text: Talk to the pilot
              next: improvise
              improvise_context: {permits: ["ask|bribe"], blocks: ["bribe|threaten"]}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
            - id: talk
              text: Talk to the pilot
              next: improvise
              improvise_context: {permits: ["ask"], blocks: ["bribe|threaten"]}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    for permit, block, permitted, blocked in story.structure.clashing_patterns():
        is_same = permitted.casefold() == blocked.casefold()
        why = "it is also permitted" if is_same else f"it contains `{permitted}`, which is permitted"
        yield Fault(
            f"`{blocked}` can never block a reply: {why}, and `permits` is tried first",
            block.span,
            "keep it in only one of the lists"
            if is_same
            else f"to permit only the whole word, write `\\b{permitted}\\b`",
            (Related(permit.span, "permitted here"),),
        )
