from collections.abc import Iterator

from storylint.plugin import Fault, Kind, Related, ScenarioAnalysis, Severity, causes, near_twin, rule


@rule("misspelt-relationship", Severity.WARNING)
def misspelt_relationship(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A relationship is not declared, and its name is nearly that of one that is.

    A new relationship simply starts at 0, so the slip makes a second character, and the first one's standing does
    not move. An undeclared relationship with a name of its own is fine, unless it is never tested and its near twin
    is never changed.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {relationships: {pilot: 0}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Tip her and sail
              consequence:
                - {type: modify_relationship, npc: pliot, delta: 5}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {relationships: {pilot: 0}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Tip her and sail
              consequence:
                - {type: modify_relationship, npc: pilot, delta: 5}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    usage = story.structure.usage
    relationships = usage.variables(Kind.RELATIONSHIP)
    declared = [each.name for each in relationships if each in usage.starting]
    awaited = [each.name for each in relationships if not usage.writes_of(each) and each not in usage.starting]
    for relationship in relationships:
        meant = declared if usage.reads_of(relationship) else [*declared, *awaited]
        if relationship not in usage.starting and (twin := near_twin(relationship.name, meant)):
            first, *others = usage.spans_of(relationship)
            yield Fault(
                f"`{relationship.name}` is not under `relationships`, so it counts as a new character",
                first,
                f"did you mean `{twin}`?",
                tuple(Related(span, "also used here") for span in others),
                explains=(causes.never_true(relationship), causes.never_true(relationship._replace(name=twin))),
            )
