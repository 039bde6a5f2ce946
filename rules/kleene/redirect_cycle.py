from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, Unchecked, quoted, rule


@rule("redirect-cycle", Severity.WARNING, needs_proofs=True)
def redirect_cycle(story: ScenarioAnalysis) -> Iterator[Fault | Unchecked]:
    """Gated nodes send a blocked player to each other in a circle.

    A player for whom all of the gates are shut is passed round and never arrives. A circle whose gates cannot all
    be shut at once, such as one that tests a flag and one that tests its absence, is fine.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: board, text: Board, next_node: deck}
            - {id: buy, text: Buy a ticket, consequence: [{type: gain_item, item: ticket}], next_node: quay}
      deck:
        narrative: The wind rises.
        precondition: {type: has_item, item: ticket}
        blocked_next_node: deck
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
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
            - {id: board, text: Board, next_node: deck}
            - {id: buy, text: Buy a ticket, consequence: [{type: gain_item, item: ticket}], next_node: quay}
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
    found, unsettled = story.probes.redirect_cycles()
    if unsettled:
        yield Unchecked(f"there are too many ways to come to {quoted(ring[0].id for ring in unsettled)}")
    for ring in found:
        first, *others = (node.redirect for node in ring if node.redirect)
        circle = " > ".join(f"`{node.id}`" for node in (*ring, ring[0]))
        yield Fault(
            f"a blocked player is sent round in a circle: {circle}",
            first.span,
            "let one `blocked_next_node` lead to a node without a `precondition`",
            tuple(Related(link.span, f"sent on to `{link.target}`") for link in others),
        )
