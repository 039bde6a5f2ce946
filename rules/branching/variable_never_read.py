from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Related, ScenarioAnalysis, Severity, causes, near_twin, rule


@rule("variable-never-read", Severity.NOTE)
def variable_never_read(story: BranchingAnalysis) -> Iterator[Fault]:
    """A variable is set, but nothing tests or shows it.

    It may be a consequence that was planned and not written, or a misspelling. One that a script or the host game may
    read is left alone. Kleene has a rule for each kind of variable instead.

    ## Fails
    ```ink story.ink
    VAR paid = false
    * [Pay]
      ~ paid = true
    * [Slip past]
    - You are aboard. -> END
    ```

    ## Passes
    ```ink story.ink
    VAR paid = false
    * [Pay]
      ~ paid = true
    * [Slip past]
    - You are aboard{not paid:, for now}. -> END
    ```
    """
    if isinstance(story, ScenarioAnalysis):
        return
    uses = story.uses
    read = [variable.name for variable in uses.variables if variable in uses.reads]
    for variable in filter(uses.is_unread, uses.variables):
        if spans := uses.written_at(variable):
            twin = near_twin(variable.name, read)
            yield Fault(
                f"`{variable.name}` is set but never read",
                spans[0],
                f"did you mean `{twin}`?" if twin else "let something depend on it, or remove it",
                tuple(Related(span, "also set here") for span in spans[1:]),
                subject=variable.name,
                because=(causes.never_read(variable.name),),
            )
