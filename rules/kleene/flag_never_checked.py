from collections.abc import Iterator

from storylint.plugin import Fault, Kind, Related, ScenarioAnalysis, Severity, causes, rule


@rule("flag-never-checked", Severity.NOTE)
def flag_never_checked(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A flag is set, but no condition tests it.

    It may be a consequence that was planned and not written, or it may be there for the narrator alone. Flags that
    begin with `improv_` and those under `external.flags` are left alone.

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
      deck:
        narrative: The wind rises.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: flag_set, flag: paid}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    usage = story.structure.usage
    if not story.scenario.has_conditions or story.structure.unwritten:
        return
    for flag in usage.variables(Kind.FLAG):
        spans = list(dict.fromkeys(write.effect.span for write in usage.writes_of(flag) if write.makes_true))
        if spans and not (usage.reads_of(flag) or usage.is_opaque(flag) or flag.name in usage.maybe_read):
            twin = story.structure.tested_twin(flag.name)
            yield Fault(
                f"the flag `{flag.name}` is set but never tested",
                spans[0],
                f"did you mean `{twin}`?" if twin else "let a later `precondition` depend on it, or remove it",
                tuple(Related(span, "also set here") for span in spans[1:]),
                because=(causes.misspelt(flag), causes.mixed_up(flag.name)),
            )
