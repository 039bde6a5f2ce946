from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, causes, rule


@rule("single-option", Severity.NOTE, advice=True)
def single_option(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A node asks the player to choose, and offers one option.

    A menu of one is a page turn that looks like a decision. An option that improvises is fine on its own, since the
    player's words decide where it leads. So is a node that goes on to the next without showing a menu.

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
            - {id: board, text: Board, next_node: across}
            - {id: swim, text: Swim, next_node: drowned}
    endings:
      across: {narrative: You reach the far bank., type: victory}
      drowned: {narrative: The river keeps you., type: death}
    ```
    """
    for node in story.design.single_options:
        yield Fault(
            f"`{node.id}` offers only one option, so the player has nothing to decide",
            node.span,
            help="add a second option, or join this passage to the next",
            because=(causes.malformed(node.id), f"no-choice:{node.id}"),
        )
