from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, quoted, rule


@rule("empty-improvisation", Severity.NOTE)
def empty_improvisation(story: ScenarioAnalysis) -> Iterator[Fault]:
    """An option that improvises has no `permits` patterns, or no `blocks` patterns.

    The player's reply is matched against `permits` for a discovery and against `blocks` for a constraint. With a list
    empty, no reply matches it.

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
            - id: ask
              text: Talk to the ferryman
              next: improvise
              improvise_context: {theme: haggling, permits: [coin]}
              outcome_nodes: {discovery: across}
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
            - id: ask
              text: Talk to the ferryman
              next: improvise
              improvise_context: {theme: haggling, permits: [coin], blocks: [threat]}
              outcome_nodes: {discovery: across}
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```
    """
    for choice in story.design.linked.choices:
        if context := choice.option.improvisation:
            lists = {"permits": context.permits, "blocks": context.blocks}
            if empty := [name for name, patterns in lists.items() if not patterns]:
                yield Fault(
                    f"`{choice.name}` improvises but has no {quoted(empty, 'or')} patterns for a reply to match",
                    choice.option.span,
                    help=f"list some words under {quoted(empty)} in its `improvise_context`",
                )
