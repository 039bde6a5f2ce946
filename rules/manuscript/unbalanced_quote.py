from collections.abc import Iterator

from storylint.plugin import Fault, Fix, ManuscriptAnalysis, Related, Severity, Span, counted, rule

_WORDING = {
    "unclosed": ("this quotation is never closed", "add the closing mark"),
    "unopened": ("this mark closes a quotation that was never opened", "add the opening mark, or delete this one"),
    "reopened": ("a quotation opens here, but the one before it is still open", "close that one, or delete this mark"),
    "reversed": ("this quotation mark faces the wrong way", "turn it round"),
    "misplaced": ("this quotation mark faces the wrong way or has no partner", "check the marks of this paragraph"),
    "spaced": ("there is a space after this opening mark", "delete the space"),
    "misspaced": ("the space is on the wrong side of this quotation mark", "move the space outside the quotation"),
    "doubled": ("this quotation mark is typed twice", "delete one"),
    "apostrophe": ("this opening mark is never closed", "if it is an apostrophe, write ’; otherwise close it"),
    "elision": ("this apostrophe curls the wrong way, like an opening mark", "write ’"),
    "doubtful": ("this speech is left open, and does not seem to go on", "if it ends here, add the closing mark"),
    "unmarked": ("a speech runs on into this paragraph with no new opening mark", "open each paragraph of a speech"),
    "nested": ("this quotation stands inside another with the same marks", "use the other kind of mark inside"),
}
_NOTES = ("apostrophe", "elision", "doubtful", "unmarked", "nested")
_CONTEXT = 30


@rule("unbalanced-quote", Severity.WARNING)
def unbalanced_quote(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A quotation mark is missing, reversed or stray.

    A speech may run over several paragraphs, each with an opening mark and only the last with a closing one. Where it
    looks more like two speakers, that is a note; so are, in English, a run-on with no new opening mark and a quotation
    inside another with the same marks, and an apostrophe that curls the wrong way. Straight single marks in English
    are not checked, since they cannot be told from apostrophes. In Korean and Chinese, single marks get a note.

    A slip that the book makes many times is one finding. `--fix` turns a reversed mark round.

    ## Fails
    ```markdown chapter_1.md
    “The ferry is late, said Ansel.

    Nobody answered.
    ```

    ## Passes
    ```markdown chapter_1.md
    “The ferry is late,” said Ansel. “It has been late all week, and I will tell you why:

    “They have sold the engine.”
    ```
    """
    for first, *others in story.slips.quotes():
        what, help = _WORDING[first.kind]
        words = story.text.quote(_around(first.at, looks_back=first.kind in ("unopened", "doubled")))
        # In Korean and Chinese, single marks hold thoughts and terms, with looser rules.
        is_loose = first.chapter.language != "en" and first.at.text in "‘’'"
        edits = tuple(edit for spot in (first, *others) for edit in spot.edits)
        yield Fault(
            f"{what}: {words}" + (f"; the same in {counted(len(others), 'more place')}" if others else ""),
            first.at,
            help,
            tuple(Related(spot.at, "here too") for spot in others),
            subject=first.kind if others else f"{first.kind} {words}",
            severity=Severity.NOTE if first.kind in _NOTES or is_loose else None,
            chapter=first.chapter.number,
            because=() if others else (f"last-line:{first.at.path}:{first.at.line}",),
            fix=Fix("Correct the quotation mark" + "s" * (len(edits) > 1), edits) if edits else None,
        )


def _around(mark: Span, looks_back: bool) -> Span:
    mark = mark.in_file
    line = mark.source.line_span(mark.line)
    if not looks_back:
        return line._replace(start=mark.start)
    start = max(line.start, mark.start - _CONTEXT)
    return mark._replace(start=max(start, mark.source.text.find(" ", start, mark.start - _CONTEXT // 2) + 1))
