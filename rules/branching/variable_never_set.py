from collections.abc import Iterator

from storylint.plugin import (
    BranchingAnalysis,
    Fault,
    Related,
    ScenarioAnalysis,
    Severity,
    causes,
    near_twin,
    rule,
)


@rule("variable-never-set", Severity.WARNING, needs_proofs=True)
def variable_never_set(story: BranchingAnalysis) -> Iterator[Fault]:
    """A variable is read, but nothing gives it a value.

    It is usually a misspelling. A variable that is declared and never changed, such as a debug switch, gets one note
    if it shuts something, with all that it shuts. Kleene has a rule for each kind of variable instead.

    ## Fails
    ```ink story.ink
    VAR DEBUG = false
    * {DEBUG} [Skip to the end] -> END
    * [Board] -> END
    ```

    ## Passes
    ```ink story.ink
    VAR paid = false
    * [Pay]
      ~ paid = true
    * [Slip past]
    - The purser looks up.
    * {paid} [Show your ticket] -> END
    * [Run] -> END
    ```
    """
    told = list(story.problems("variable-never-set"))
    yield from told
    if isinstance(story, ScenarioAnalysis):
        return
    uses = story.uses
    for variable in filter(uses.is_unset, uses.variables):
        is_told = any(causes.never_set(variable.name) in fault.explains for fault in told)
        if not is_told and (spans := uses.read_at(variable)):
            twin = near_twin(variable.name, (each.name for each in uses.variables if not uses.is_unset(each)))
            yield Fault(
                f"`{variable.name}` is read but never set",
                spans[0],
                f"did you mean `{twin}`?" if twin else "give it a value before this, or correct the name",
                tuple(Related(span, "also read here") for span in spans[1:]),
                subject=variable.name,
                explains=(causes.never_set(variable.name), *([causes.never_read(twin)] if twin else [])),
            )
    for switch, shut in story.verdicts.switches().items():
        value = story.words.value(switch, switch.initial) if switch not in uses.writes else None
        state = f"is always {value}" if value else "is never switched on" if not switch.initial else "never changes"
        yield Fault(
            f"`{switch.name}` {state}, which shuts {story.words.goals(shut)}",
            switch.at or next(iter(uses.written_at(switch)), story.verdicts.home),
            "that is fine for a debug switch; else set it somewhere, or list it under `external.variables`",
            subject=switch.name,
            severity=Severity.NOTE,
            explains=(causes.never_set(switch.name),),
            because=story.verdicts.of(next(iter(shut))).because,
        )
