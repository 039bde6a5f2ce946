import os
from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, counted, listed, quoted, rule


@rule("unclear-layout", Severity.WARNING)
def unclear_layout(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """So many chapters are doubled, missing or at odds with their headings that the files were probably misread.

    Without settings, storylint has to guess which files are the chapters and how they are numbered. Where the result
    is this untidy, the guess is likelier to be wrong than the writer. So the findings that rest on the numbering are
    held back, and this one says what was assumed, with the settings to paste; `storylint init` writes them. With
    `include` in the settings, or with this rule off, the numbering is believed and its faults are reported.

    ## Fails
    ```markdown chapter_1_mira.md
    The ferry left without her.
    ```
    ```markdown chapter_1_ansel.md
    He watched it go.
    ```
    ```markdown chapter_2_island.md
    She reached the island at last.
    ```
    ```markdown chapter_2_quay.md
    He was still on the quay.
    ```

    ## Passes
    ```markdown chapter_1_mira.md
    The ferry left without her.
    ```
    ```markdown chapter_2_island.md
    She reached the island at last.
    ```
    """
    if not (doubt := story.layout_doubt):
        return
    doubled, misnumbered, after_gaps = doubt
    faults = {
        f"{counted(len(doubled), 'number')} would be doubled": doubled,
        f"{counted(len(misnumbered), 'heading')} would give another number": misnumbered,
        f"the numbers would skip {counted(len(after_gaps), 'time')}": after_gaps,
    }
    related = [
        Related(each.at, f"taken for {each.name}, like `{one.path.name}`") for one, *rest in doubled for each in rest
    ]
    related += [Related(each.at, f"taken for {each.name}, against its heading") for each in misnumbered]
    related += [Related(each.at, f"taken for {each.name}, after a gap") for each in after_gaps]
    paths = dict.fromkeys(chapter.path for chapter in story.chapters)
    home = story.settings.path.parent if story.settings.path else story.manuscript.root
    folders = dict.fromkeys(os.path.relpath(path.parent, home.parent).replace(os.sep, "/") for path in paths)
    assumed = f"{counted(len(paths), 'file')} in {quoted(folders)} for one story, numbered by their names"
    if len(paths) == 1:
        assumed = "this file for one story, numbered by its headings"
    remedy = story.layout_remedy(home)
    settle = "to keep one file to each chapter" if remedy.exclude else "if that reading is right"
    yield Fault(
        f"the layout is unclear: storylint took {assumed}, but then {listed(text for text in faults if faults[text])}",
        related[0].at,
        f"{settle}, put {listed(f'`{line}`' for line in remedy.lines())} in {home.name}/storylint.yaml, as "
        "`storylint init` would; or name the chapters yourself with `include` or `exclude`",
        tuple(related[1:]),
        subject="layout",
    )
