from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, rule


@rule("oversized-consequence", Severity.NOTE, advice=True)
def oversized_consequence(story: ScenarioAnalysis) -> Iterator[Fault]:
    """An ordinary choice changes a trait or a relationship by a catastrophic amount.

    One such change drowns out every other decision, and is sometimes a slip of the finger. A change counts when it
    is 15 or more for a trait or 50 or more for a relationship, more than the starting value, and at least three times
    the stat's usual change. A choice that leads straight to an ending may change as much as it likes.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida, traits: {nerve: 3}}
    initial_world: {current_location: quay}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: pace, text: Pace, consequence: [{type: modify_trait, trait: nerve, delta: 20}], next_node: quay}
            - {id: board, text: Board, next_node: across}
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida, traits: {nerve: 3}}
    initial_world: {current_location: quay}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: pace, text: Pace, consequence: [{type: modify_trait, trait: nerve, delta: 2}], next_node: quay}
            - {id: board, text: Board, next_node: across}
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```
    """
    for (effect, site), usual in story.design.oversized:
        scale = "a size fit for a catastrophe" if usual is None else f"where the usual change is {usual:,}"
        yield Fault(
            f"`{site}` changes `{effect.variable.name}` by {effect.amount:+,}, {scale}",
            effect.span,
            help="make it smaller, unless this is a turning point of the story",
            subject=f"{site}:{effect.variable.name}",
        )
