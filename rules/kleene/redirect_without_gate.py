from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, causes, rule


@rule("redirect-without-gate", Severity.WARNING)
def redirect_without_gate(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A node has `blocked_next_node` but no `precondition`.

    No one is ever blocked, so no one is sent there. The condition has probably been lost.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {inventory: [ticket]}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: board, text: Board, next_node: deck}
      deck:
        narrative: The wind rises.
        blocked_next_node: quay
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {inventory: [ticket]}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: board, text: Board, next_node: deck}
      deck:
        narrative: The wind rises.
        precondition: {type: has_item, item: ticket}
        blocked_next_node: quay
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    for node in story.structure.nodes:
        if node.redirect and not node.gate:
            yield Fault(
                f"`{node.id}` has no `precondition`, so no one is ever sent to `{node.redirect.target}`",
                node.redirect.span,
                "add the `precondition`, or remove `blocked_next_node`",
                explains=(causes.idle_redirect(node.id),),
            )
