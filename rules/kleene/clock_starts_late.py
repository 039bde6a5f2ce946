from collections.abc import Iterator

from storylint.plugin import Fault, Kind, Related, ScenarioAnalysis, Severity, Variable, rule


@rule("clock-starts-late", Severity.WARNING)
def clock_starts_late(story: ScenarioAnalysis) -> Iterator[Fault]:
    """The clock does not start at 0, and a condition tests the time elapsed.

    Such a condition reads the clock itself, not the time since play began. With a start at 8 in the morning, "at
    least 2 hours" holds from the first turn.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_world: {time: 28800}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: time_elapsed_minimum, amount: 2, unit: hours}
              next_node: home
            - id: wait
              text: Wait
              consequence:
                - {type: advance_time, amount: 1, unit: hours}
              next_node: quay
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_world: {time: 0}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: time_elapsed_minimum, amount: 2, unit: hours}
              next_node: home
            - id: wait
              text: Wait
              consequence:
                - {type: advance_time, amount: 1, unit: hours}
              next_node: quay
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    clock = Variable(Kind.CLOCK)
    reads = story.structure.usage.reads_of(clock)
    for variable, value, span, _ in story.scenario.initial:
        if variable == clock and isinstance(value, int | float) and value > 0 and reads:
            yield Fault(
                f"the clock starts at {value / 3600:g} h, and tests of the time elapsed count that as already passed",
                span,
                "start `time` at 0, or make sure that each test's amount includes the starting time",
                tuple(Related(read.test.span, "tested here") for read in reads),
                subject="clock",
            )
