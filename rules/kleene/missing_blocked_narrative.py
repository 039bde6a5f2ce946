from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, quoted, rule


@rule("missing-blocked-narrative", Severity.NOTE, advice=True)
def missing_blocked_narrative(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A gated node does not say why it turns a player away.

    Without `blocked_narrative` the game falls back on a stock refusal. A node that sends the player elsewhere with
    `blocked_next_node` needs none. All such nodes make one note.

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
            - {id: sail, text: Sail, next_node: home}
      deck:
        narrative: The wind rises.
        precondition: {type: has_item, item: ticket}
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
            - {id: sail, text: Sail, next_node: home}
      deck:
        narrative: The wind rises.
        precondition: {type: has_item, item: ticket}
        blocked_narrative: The purser wants a ticket.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    gated = (node for node in story.structure.nodes if node.gate and not node.redirect)
    if silent := [node for node in gated if not node.has_blocked_narrative]:
        first, *others = silent
        yield Fault(
            f"{quoted(node.id for node in silent)} turn{'' if others else 's'} players away without telling them why",
            first.span,
            "add a `blocked_narrative`",
            tuple(Related(node.span, f"`{node.id}` has none either") for node in others),
            subject="gates",
        )
