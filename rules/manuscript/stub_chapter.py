from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, Unchecked, counted, listed, rule


@rule("stub-chapter", Severity.WARNING)
def stub_chapter(story: ManuscriptAnalysis, *, share: float = 0.25) -> Iterator[Fault | Unchecked]:
    """A chapter has no prose, or only a small part of the story's usual length.

    It was never written, or it was cut off when it was saved. Headings, outlines and notes do not count as prose. A
    chapter under `share` of the median length gets only a note, since it may be short on purpose; prologues and the
    parts of a chapter get none.

    ## Fails
    ```markdown chapter_1.md
    # Chapter 1: The Ferry
    ```

    ## Passes
    ```markdown chapter_1.md
    # Chapter 1: The Ferry

    It left without her.
    ```
    """
    text = story.text
    if unread := [f"`{chapter.path.name}`" for chapter in story.chapters if not chapter.readable]:
        yield Unchecked(f"{listed(unread)} could not be read, so no rule has seen the text there")
    if unread := [chapter.name for chapter in story.chapters if chapter.has_unread_front_matter]:
        yield Unchecked(f"some of the front matter of {listed(unread)} could not be read, so no rule has used it")
    written = {chapter.number for chapter in story.chapters if chapter.part and text.length(chapter)}
    for chapter in story.chapters:
        length, usual = text.length(chapter), text.usual_length
        is_title_page = not chapter.part and chapter.number in written
        if not chapter.readable or is_title_page:
            continue
        if not length:
            which = f"this part of {chapter.name}" if chapter.part else chapter.name
            message, severity = f"{which} has no prose", None
            alike = "{chapters} have no prose"
        elif usual and length < share * usual and chapter.number and not chapter.part:
            size = counted(length, text.unit(chapter))
            message, severity = f"{chapter.name} has only {size}, where the story's median is {usual:,}", Severity.NOTE
            alike = "{chapters} are far shorter than the others"
        else:
            continue
        yield Fault(
            message,
            chapter.at,
            "finish it, or restore the text if it was cut off",
            subject=chapter.name,
            severity=severity,
            chapter=chapter.number,
            alike=alike,
            explains=(f"stub:{chapter.number}",),
            because=(f"placeholder:{chapter.number}",),
        )
