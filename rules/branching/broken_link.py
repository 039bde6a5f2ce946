import re
from collections.abc import Iterator

from storylint.plugin import (
    Analysis,
    Edit,
    Fault,
    Fix,
    Related,
    ScenarioAnalysis,
    Severity,
    causes,
    quoted,
    rule,
)

_NEEDS_NO_QUOTES = re.compile(r"\w+(?:[ .-]+\w+)*")


@rule("broken-link", Severity.ERROR, formats="*")
def broken_link(story: Analysis) -> Iterator[Fault]:
    """A link names no node or ending, or an option has no link at all.

    Play cannot go on from there. In ink this is a divert or a call, and in Twine a link or a macro that names a
    passage. In Kleene it covers `next_node`, `blocked_next_node`, `outcome_nodes`, `start_node` and the entries under
    `external`. Links to the same missing id are one finding. Where an id is nearly the same, it is suggested, and what
    only that place leads to is not reported again. `--fix` writes it if it is the only one and differs just in case or
    separators, or if the link misspells an English word and no other option of that choice leads there. In a draft it
    never does.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: board, text: Board, next_node: dekc}
      deck:
        narrative: The wind rises.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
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
      deck:
        narrative: The wind rises.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    yield from story.problems("broken-link")
    if isinstance(story, ScenarioAnalysis):
        yield from _in_scenario(story)


def _in_scenario(story: ScenarioAnalysis) -> Iterator[Fault]:
    scenario, structure = story.scenario, story.structure
    for name, target in structure.missing_targets.items():
        if name in structure.unwritten:
            continue
        link = target.edges[0].link
        spans = list(dict.fromkeys(edge.link.span for edge in target.edges))
        fix = None
        if target.twins:
            help = f"did you mean {quoted(target.twins, 'or')}?"
            twin, *rivals = target.twins
            is_plain = _NEEDS_NO_QUOTES.fullmatch(twin) and all(span.text == name for span in spans)
            if is_plain and not rivals and not story.settings.draft and target.is_surely(twin):
                fix = Fix(f"Write `{twin}`", tuple(Edit(span, twin) for span in spans))
        elif name == "improvise":
            help = "to let the player improvise, write `next: improvise`"
        elif guess := target.guess:
            help = f"link to `{guess}` if that is what you meant, or else add `{name}`"
        else:
            help = f"add a node or an ending called `{name}`, or link to one that exists"
        yield Fault(
            f"there is no node or ending `{name}`" + (", so play cannot start" if link is scenario.start else ""),
            link.span,
            help,
            tuple(Related(span, "also linked here") for span in spans[1:]),
            explains=(causes.broken(link),),
            because=(causes.MALFORMED_OUTLINE,),
            fix=fix,
        )
    for node, option in structure.options_without_target():
        yield Fault(
            f"the option `{option.id}` of `{node.id}` leads nowhere",
            option.span,
            "give it a `next_node`" if scenario.has_conditions else "give it a `next`",
            explains=(causes.unlinked(node.id),),
            because=(causes.malformed(node.id),),
        )
