from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, causes, rule


@rule("unreachable-node", Severity.WARNING, needs_proofs=True)
def unreachable_node(story: ScenarioAnalysis) -> Iterator[Fault]:
    """No player can enter a node.

    Either no link leads to it, or its gate turns away everyone who comes. Only the first node that is cut off is
    reported, with those behind it as related places; if an ending is among them, the finding is an error. A node
    that is reached only by improvising is reachable. List a node under `external.entries` if something outside the
    file starts players there.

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
      deck:
        narrative: The wind rises.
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
      deck:
        narrative: The wind rises.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    structure = story.structure
    for node in structure.nodes:
        if (proof := structure.shut_out(node)) is None:
            continue
        cause, help = causes.unreached(node.id), None
        message = f"no player can reach `{node.id}`"
        if (linked_from := structure.attribution.orphans.get(node.id)) is not None:
            message = f"no link leads to `{node.id}`"
            if linked_from:
                message = f"the only links to `{node.id}` come from nodes behind it"
            message += structure.stakes(cause)
            help = "link to it from a node that players reach, or delete it"
        elif proof.reason:
            message = f"no player can enter `{node.id}`: it {proof.reason}"
            help = "ease its `precondition`, or give players a way to meet it" if node.gate else None
        yield Fault(
            message + structure.caveats(proof),
            node.span,
            help,
            proof.related,
            subject=node.id,
            severity=Severity.NOTE if structure.is_left_to_free_text(proof) else None,
            explains=(cause,),
            because=(*proof.because, causes.MALFORMED_OUTLINE),
        )
