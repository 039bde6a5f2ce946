from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, causes, near_twin, quoted, rule


@rule("undefined-location", Severity.NOTE)
def undefined_location(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A location is named, but is not under `locations`.

    Play allows it, so all such names make one note. A name that is nearly that of a defined location is a warning
    of its own, since the move or the test misses the real place. A scenario that lists no locations is left alone.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_world:
      locations: [{id: harbour, name: The Harbour}]
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Sail
              consequence:
                - {type: move_to, location: harbor}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_world:
      locations: [{id: harbour, name: The Harbour}]
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Sail
              consequence:
                - {type: move_to, location: harbour}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    defined = story.scenario.locations
    others = {}
    for name, mentions in story.structure.undefined_locations().items():
        first, *rest = (mention.span for mention in mentions)
        if twin := near_twin(name, defined):
            missed = [mention.variable for mention in mentions if mention.variable]
            yield Fault(
                f"there is no location `{name}`",
                first,
                f"did you mean `{twin}`?",
                tuple(Related(span, "also named here") for span in rest),
                severity=Severity.WARNING,
                explains=(*map(causes.never_true, missed), *map(causes.misspelt, missed)),
            )
        else:
            others[name] = first
    if others:
        at, *places = (Related(span, f"`{name}` is first named here") for name, span in others.items())
        yield Fault(
            f"{quoted(others)} {'are' if places else 'is'} not under `locations`",
            at.at,
            "play allows it, but such a place has no description, gate or travel times",
            tuple(places),
            subject="locations",
        )
