from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, rule


@rule("undersized-consequence", Severity.NOTE, advice=True)
def undersized_consequence(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A last choice changes a trait or a relationship far less than ordinary choices do.

    The choice that ends the story should not count for less than the small talk before it. A change counts when its
    option leads straight to an ending and it is at most a fifth of the median of at least three others.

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
            - {id: pace, text: Pace, consequence: [{type: modify_trait, trait: nerve, delta: -5}], next_node: quay}
            - {id: sing, text: Sing, consequence: [{type: modify_trait, trait: nerve, delta: 5}], next_node: quay}
            - {id: pray, text: Pray, consequence: [{type: modify_trait, trait: nerve, delta: 6}], next_node: quay}
            - {id: swim, text: Swim, consequence: [{type: modify_trait, trait: nerve, delta: 1}], next_node: across}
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
            - {id: pace, text: Pace, consequence: [{type: modify_trait, trait: nerve, delta: -5}], next_node: quay}
            - {id: sing, text: Sing, consequence: [{type: modify_trait, trait: nerve, delta: 5}], next_node: quay}
            - {id: pray, text: Pray, consequence: [{type: modify_trait, trait: nerve, delta: 6}], next_node: quay}
            - {id: swim, text: Swim, consequence: [{type: modify_trait, trait: nerve, delta: 8}], next_node: across}
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```
    """
    for (effect, site), usual in story.design.undersized:
        yield Fault(
            f"`{site}` ends the story but changes `{effect.variable.name}` by only {effect.amount:+,}, "
            f"where its usual change is {usual:,}",
            effect.span,
            help="give the last choice at least the weight of the others",
            subject=f"{site}:{effect.variable.name}",
        )
