from collections.abc import Iterator

from storylint.plugin import Ending, Fault, Related, ScenarioAnalysis, Severity, rule

_CLASHING_TYPES = {"death": ("victory", "unchanged"), "departure": ("death",)}


@rule("ending-type-mismatch", Severity.WARNING)
def ending_type_mismatch(story: ScenarioAnalysis) -> Iterator[Fault]:
    """The character dies or departs, and the ending's type says otherwise.

    A death should lead to a `death` or a `transcendence`; a departure to anything but a `death`. A type of your own
    is taken to fit. The ending is shown all the same, and is counted as its type says.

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
            - id: swim
              text: Swim
              consequence:
                - {type: character_dies}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
      drowned: {type: death, narrative: The tide takes you.}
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
            - id: swim
              text: Swim
              consequence:
                - {type: character_dies}
              next_node: drowned
    endings:
      home: {type: victory, narrative: You sail home.}
      drowned: {type: death, narrative: The tide takes you.}
    ```
    """
    for effect, site, link, place in story.structure.fates():
        if isinstance(place, Ending) and place.type in _CLASHING_TYPES.get(effect.reason or "", ()):
            yield Fault(
                f"the {effect.reason} in `{site}` leads to `{place.id}`, an ending of type `{place.type}`",
                link.span,
                "lead to another ending, or change this one's `type`",
                (Related(effect.span, f"the {effect.reason}"), Related(place.span, "the ending")),
            )
