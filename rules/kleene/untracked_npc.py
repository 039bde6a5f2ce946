from collections.abc import Iterator

from storylint.plugin import Fault, Kind, Related, ScenarioAnalysis, Severity, causes, rule, suggestion


@rule("untracked-npc", Severity.WARNING)
def untracked_npc(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A condition asks where a character is, but nothing ever puts them anywhere.

    A character who is neither in `npc_locations` nor moved by `move_npc` is nowhere, so `npc_at_location` always
    fails and `npc_not_at_location` always holds.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: npc_at_location, npc: pilot, location: harbour}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_world: {npc_locations: {pilot: harbour}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: npc_at_location, npc: pilot, location: harbour}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    usage = story.structure.usage
    for npc in story.structure.valueless(Kind.NPC):
        first, *others = usage.spans_of(npc)
        yield Fault(
            f"`{npc.name}` is looked for, but is never put anywhere",
            first,
            suggestion(npc.name, usage.names(Kind.NPC)) or "add them to `npc_locations`, or place them with `move_npc`",
            tuple(Related(span, "also looked for here") for span in others),
            explains=(causes.never_true(npc),),
            because=(causes.misplaced(npc.name),),
        )
