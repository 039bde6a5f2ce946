"""Builds small Twine stories for tests."""

import html
import json
import textwrap


def twee(format, passages, version=None, **data):
    """`passages` maps a header, such as `Top [header]`, to its text."""
    declared = {"format": format, **({"format-version": version} if version else {}), **data}
    parts = [f":: {header}\n{textwrap.dedent(text).strip()}\n" for header, text in passages.items()]
    return "\n".join([f":: StoryData\n{json.dumps(declared)}\n", *parts])


def story_data(format, passages, version="", script="", name="Tide", start="Start"):
    """As Twine writes it: all on one line, but for the passages' own line breaks."""
    rows, start_pid = [], ""
    for pid, (header, text) in enumerate(passages.items(), 1):
        title, _, tags = header.partition(" [")
        start_pid = pid if title == start else start_pid
        attributes = f'pid="{pid}" name="{html.escape(title)}" tags="{tags.removesuffix("]")}"'
        rows.append(f"<tw-passagedata {attributes}>{html.escape(textwrap.dedent(text).strip())}</tw-passagedata>")
    return (
        f'<tw-storydata name="{name}" startnode="{start_pid}" format="{format}" format-version="{version}" hidden>'
        f'<script role="script" id="twine-user-script" type="text/twine-javascript">{script}</script>'
        f"{''.join(rows)}</tw-storydata>"
    )


def page(*arguments, **options):
    return f"<!DOCTYPE html>\n<html><body>{story_data(*arguments, **options)}</body></html>\n"
