from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, rule


@rule("too-many-options", Severity.NOTE)
def too_many_options(story: ScenarioAnalysis, *, max_options: int = 4) -> Iterator[Fault]:
    """A node always offers more options than a menu shows.

    A menu shows at most four options, and the author does not pick which. Options with a precondition are not
    counted, since they may never be open together. Set `max_options` if your menus are longer.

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
            - {id: swim, text: Swim, next_node: across}
            - {id: row, text: Row, next_node: across}
            - {id: wade, text: Wade, next_node: across}
            - {id: sail, text: Sail, next_node: across}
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
    for node in flow.nodes.values():
        always = sum(not flow.is_conditional(option) for option in node.options)
        if always > max_options:
            yield Fault(
                f"`{node.id}` always offers {always} options or more, but a menu shows only {max_options}",
                node.span,
                help="move some to a node of their own, or give them preconditions",
                subject=node.id,
            )
