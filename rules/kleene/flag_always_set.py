from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, rule


@rule("flag-always-set", Severity.WARNING, needs_proofs=True)
def flag_always_set(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A condition needs a flag to be unset, but every route there has already set it.

    The test can never pass. Where that shuts a whole option or node, this is listed under that finding.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: board
              text: Board
              consequence:
                - {type: set_flag, flag: paid}
              next_node: deck
      deck:
        narrative: The wind rises.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
            - id: hide
              text: Hide
              precondition: {type: flag_not_set, flag: paid}
              next_node: home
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
            - id: board
              text: Board
              consequence:
                - {type: set_flag, flag: paid}
              next_node: deck
            - {id: sneak, text: Sneak aboard, next_node: deck}
      deck:
        narrative: The wind rises.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
            - id: hide
              text: Hide
              precondition: {type: flag_not_set, flag: paid}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    structure = story.structure
    for flag in structure.usage.variables(Kind.FLAG):
        for read in structure.usage.reads_of(flag):
            if not read.needs_true and not structure.may_gain_routes and story.verdicts.is_always_set(flag, read.site):
                proof = story.proofs.at(read.site)
                shut = (*filter(None, [proof.cause]), *proof.because) if proof else ()
                yield Fault(
                    f"the flag `{flag.name}` is always set by the time `{read.site}` needs it unset",
                    read.test.span,
                    "clear it on the way there, add a route that does not set it, or drop the test",
                    because=shut,
                )
