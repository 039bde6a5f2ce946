from collections.abc import Iterator

from storylint.plugin import Fault, Kind, Related, ScenarioAnalysis, Severity, causes, rule, suggestion


@rule("location-value-never-set", Severity.WARNING)
def location_value_never_set(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A property or the environment of a location is tested, but never given a value.

    Such a property is always 0, and every test of such an environment fails.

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
              precondition: {type: location_property_minimum, location: harbour, property: depth, minimum: 3}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_world:
      location_state:
        harbour: {properties: {depth: 4}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: location_property_minimum, location: harbour, property: depth, minimum: 3}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    usage = story.structure.usage
    for variable in story.structure.valueless(Kind.LOCATION_PROPERTY, Kind.ENVIRONMENT):
        first, *others = usage.spans_of(variable)
        owner = f"`{variable.place}`" if isinstance(variable.place, str) else "the current location"
        result = "every test of it fails" if variable.kind is Kind.ENVIRONMENT else "it is always 0"
        yield Fault(
            f"`{variable.name}` of {owner} is never given a value, so {result}",
            first,
            suggestion(variable.name, usage.names(variable.kind)) or "give it one in the location's `initial_state`",
            tuple(Related(span, "also tested here") for span in others),
            explains=(causes.never_true(variable),),
            because=(causes.misspelt(variable), causes.misplaced(variable.name)),
        )
