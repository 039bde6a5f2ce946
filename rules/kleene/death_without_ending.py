from collections.abc import Iterator

from storylint.plugin import Fault, Node, Related, ScenarioAnalysis, Severity, causes, rule


@rule("death-without-ending", Severity.WARNING)
def death_without_ending(story: ScenarioAnalysis) -> Iterator[Fault]:
    """The character dies or departs, and the link leads on to a node.

    That node is never shown: play stops on arrival with a stock death, even after a departure.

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
            - id: swim
              text: Swim
              consequence:
                - {type: character_dies}
              next_node: deck
      deck:
        narrative: The wind rises.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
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
            - {id: board, text: Board, next_node: deck}
            - id: swim
              text: Swim
              consequence:
                - {type: character_dies}
              next_node: drowned
      deck:
        narrative: The wind rises.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
      drowned: {type: death, narrative: The tide takes you.}
    ```
    """
    for effect, site, link, place in story.structure.fates():
        if isinstance(place, Node):
            yield Fault(
                f"after the {effect.reason} in `{site}`, play stops with a stock death instead of showing `{place.id}`",
                link.span,
                f"lead to an ending, or move the {effect.reason} to the option that does",
                (Related(effect.span, f"the {effect.reason}"),),
                explains=(causes.fatal(place.id),),
            )
