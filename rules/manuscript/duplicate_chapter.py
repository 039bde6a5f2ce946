from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, rule


@rule("duplicate-chapter", Severity.ERROR)
def duplicate_chapter(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """Two chapters have the same number.

    Nothing says which of them is the story, or which comes first. A draft, a backup or an original beside its revision
    is no duplicate if its name says so, and neither are the parts of one chapter, such as `ep008-1` and `ep008-2`.

    ## Fails
    ```markdown chapter_1.md
    The ferry left without her.
    ```
    ```markdown chapter_01.md
    She caught the ferry.
    ```

    ## Passes
    ```markdown chapter_1.md
    The ferry left without her.
    ```
    ```markdown chapter_1_draft.md
    She caught the ferry.
    ```
    """
    meant = story.text.numbering.meant_numbers()
    for first, *others in story.text.numbering.duplicates():
        for other in others:
            is_one_file = other.path == first.path
            folder = "" if first.path.parent == other.path.parent else f"{first.path.parent.name}/"
            where = "an earlier heading" if is_one_file else f"`{folder}{first.path.name}`"
            help = "renumber one of them" + ("" if is_one_file else ", or end the older one's name with `_draft`")
            causes = [f"duplicate:{other.number}"]
            if is_one_file and other in meant:
                help = f"by its place it is chapter {meant[other] - other.numbers_before}"
                causes.append(f"missing-chapter:{meant[other]}")
            yield Fault(
                f"this is {other.name}, and so is {where}",
                other.at,
                help,
                (Related(first.at, f"the other {first.name}"),),
                chapter=other.number,
                alike="{chapters} are each there more than once",
                explains=tuple(causes),
            )
