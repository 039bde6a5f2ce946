from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, causes, rule


@rule("unreachable-ending", Severity.ERROR, needs_proofs=True)
def unreachable_ending(story: ScenarioAnalysis) -> Iterator[Fault]:
    """No player can reach an ending.

    An ending that no link leads to is reported at its id. One that lies behind another fault is listed under that
    fault, which becomes an error. Where the listed options cannot get there but free text might, it is a warning.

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
    endings:
      home: {type: victory, narrative: You sail home.}
      ashore: {type: unchanged, narrative: You watch it go.}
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
            - {id: sail, text: Sail, next_node: home}
            - {id: stay, text: Stay, next_node: ashore}
    endings:
      home: {type: victory, narrative: You sail home.}
      ashore: {type: unchanged, narrative: You watch it go.}
    ```
    """
    structure = story.structure
    for ending in story.scenario.endings.values() if story.scenario.nodes else ():
        if (proof := structure.shut_out(ending)) is None:
            continue
        if ending.id in structure.attribution.orphans:
            message, help = (
                f"no link leads to the ending `{ending.id}`",
                "give it an option that leads there, or delete it",
            )
        elif proof.reason:
            message, help = f"no player can reach the ending `{ending.id}`: it {proof.reason}", None
        else:
            message, help = f"no player can reach the ending `{ending.id}`", "every way to it is shut; open one"
        severity = Severity.WARNING if proof.free_text else None
        yield Fault(
            message + structure.caveats(proof),
            ending.span,
            help,
            proof.related,
            subject=ending.id,
            severity=Severity.NOTE if structure.is_left_to_free_text(proof) else severity,
            explains=(causes.unreached(ending.id),),
            because=(*proof.because, causes.MALFORMED_OUTLINE),
        )
