from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Severity, causes, rule


@rule("unreachable-node", Severity.WARNING, needs_proofs=True)
def unreachable_node(story: BranchingAnalysis) -> Iterator[Fault]:
    """No player can enter a node.

    A node is a knot or a stitch in ink, and a passage in Twine. Either no link leads to it, or a condition turns away
    everyone who comes. Only the first node that is cut off is reported, with those behind it as related places; if an
    ending is among them, the finding is an error. A node that is reached only by improvising is reachable. List a node
    under `external.entries` if a game or another story starts players there.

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
    words = story.words
    for place in story.verdicts.places:
        if place.kind != "node" or not (shut := story.verdicts.shutout(place)):
            continue
        proof, help = shut.proof, shut.help
        message = f"no player can reach `{place.name}`"
        if shut.orphan:
            message = f"no {words.link} leads to `{place.name}`"
            if shut.orphan == "in a circle":
                message = f"the only {words.link}s to `{place.name}` come from {words.node}s behind it"
            help = f"{words.link} to it from a {words.node} that players reach, or delete it"
        elif proof.reason:
            message = f"no player can enter `{place.name}`: it {proof.reason}"
        cause = causes.unreached(place.name)
        yield Fault(
            message + shut.stakes + proof.caveats,
            shut.at,
            help,
            proof.related,
            subject=place.name,
            severity=shut.severity,
            explains=(cause, *shut.guards),
            because=(*proof.because, cause, causes.shut(shut.at), causes.MALFORMED_OUTLINE, *shut.guards),
            gist=words.gist,
        )
