from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, rule


@rule("world-flag-starts-true", Severity.WARNING)
def world_flag_starts_true(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A tested flag starts true among the world's flags only.

    storylint takes it to be set, but `flag_set` and `flag_not_set` are defined on the character's flags, so a game
    may find it unset. World flags that start false are the same either way.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_world: {flags: {paid: true}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: flag_set, flag: paid}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {flags: {paid: true}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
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
    own = {initial.variable for initial in story.scenario.initial if not initial.of_world}
    for flag, value, span, of_world in story.scenario.initial:
        if of_world and value is True and flag not in own and (reads := story.structure.usage.reads_of(flag)):
            yield Fault(
                f"`{flag.name}` starts true as a world flag, but conditions look at the character's flags",
                span,
                "move it to `initial_character.flags`",
                tuple(Related(read.test.span, "tested here") for read in reads),
            )
