from collections.abc import Iterator

from storylint.plugin import Fault, Fix, ManuscriptAnalysis, Related, Severity, rule, tr, trn


@rule("name-variant", Severity.NOTE)
def name_variant(story: ManuscriptAnalysis, *, allow: list[str] = []) -> Iterator[Fault]:  # noqa: B006
    """A rare spelling is one letter away from a common name.

    In English it occurs at most three times, and the name is five times as common or is in the cast. One that sounds
    the same may occur more often, and one that differs only in accents at any count. In Korean and
    Chinese only the cast's names of three characters or more are checked, for one wrong Hangul letter or one character
    with the same sound. `allow` lists spellings that are meant; so does the cast. `--fix` corrects an English spelling
    that stands in the narration and is no word or name of its own.

    ## Fails
    ```yaml storylint.yaml
    cast: [Ysolde]
    ```
    ```markdown chapter_1.md
    Ysolde lit the lamp. Then Ysolda sat down.
    ```

    ## Passes
    ```yaml storylint.yaml
    cast: [Ysolde]
    rules:
      name-variant: {allow: [Ysolda]}
    ```
    ```markdown chapter_1.md
    Ysolde lit the lamp. Then Ysolda sat down.
    ```
    """
    for written, (first, *others), name, count, is_certain in story.slips.name_variants(allow):
        edits = tuple(edit for spot in (first, *others) for edit in spot.edits)
        yield Fault(
            tr(
                "{written} may be a slip for {name}",
                written=_counted(written, len(others) + 1),
                name=_counted(name, count),
            ),
            first.at,
            tr("write `{name}`; if it is meant, list it in the cast or under this rule's `allow`", name=name),
            tuple(Related(spot.at, tr("here too")) for spot in others),
            subject=written,
            chapter=first.chapter.number,
            fix=Fix(tr("Write `{word}`", word=name), edits) if edits and is_certain else None,
        )


def _counted(word: str, count: int) -> str:
    return trn("`{word}` ({count:,} time)", "`{word}` ({count:,} times)", count, word=word)
