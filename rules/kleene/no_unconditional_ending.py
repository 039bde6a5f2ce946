from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, rule


@rule("no-unconditional-ending", Severity.NOTE, advice=True)
def no_unconditional_ending(story: ScenarioAnalysis) -> Iterator[Fault]:
    """Every way to an ending passes a precondition.

    A player who misses what the preconditions ask for has no plain way to finish. One route that needs nothing, even
    to a poor ending, is a safety net. Whether a player can really be trapped is for `soft-lock` to say.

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
            - id: board
              text: Board
              precondition: {type: trait_minimum, trait: nerve, minimum: 3}
              next_node: across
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
            - {id: board, text: Board, next_node: across}
            - {id: swim, text: Swim, next_node: drowned}
    endings:
      across: {narrative: You reach the far bank., type: victory}
      drowned: {narrative: The river keeps you., type: death}
    ```
    """
    flow = story.design.linked
    if flow.endings and not story.design.has_free_ending:
        yield Fault(
            "every way to an ending passes a precondition",
            story.scenario.start.span if story.scenario.start else story.scenario.span,
            help="leave one route that needs nothing, even if it ends badly",
        )
