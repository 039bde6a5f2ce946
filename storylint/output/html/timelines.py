"""Timelines of characters and threads."""

from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.model.ledger import Thread
from storylint.model.wording import listed
from storylint.output.html.chart import LANE, Lane, Scale, bar_sample, sign_sample
from storylint.output.html.markup import Html, clipped, figure, legend, tag
from storylint.output.sections import entities

_MOST_EVENTS = 8


def entity_lanes(story: ManuscriptAnalysis) -> Iterator[Html]:
    scale, cast = Scale(story), entities.SECTION.data(story, tuple)["entities"]
    if not cast:
        return
    names: dict[int, list[str]] = defaultdict(list)
    for entity in cast:
        for each in entity["appearances"]:
            if (column := scale.numbered(each["chapter"])) is not None:
                names[column].append(entity["name"] + (f" ×{each['mentions']}" if each["mentions"] else ""))
    most = max((each["mentions"] for entity in cast for each in entity["appearances"]), default=1) or 1
    lanes = [
        Lane(
            entity["name"] + ("" if entity["kind"] == "character" else f" ({entity['kind']})"),
            list(_appearances(scale, entity, most)),
            f"{len(entity['appearances']):,} ch.",
        )
        for entity in cast
    ]
    notes = {column: [listed(found, most=10)] for column, found in names.items()}
    yield tag("p.lead", "Who and what appears in each chapter. A taller bar is more mentions.")
    yield from scale.lanes("Appearances by chapter", lanes, notes)
    presences = {bool(each["present"]) for entity in cast for each in entity["appearances"]}
    yield legend(
        (bar_sample("declared"), "declared present") if True in presences else None,
        (bar_sample("estimated"), "mentioned") if False in presences else None,
        (sign_sample("bad", "†"), "dies") if any(entity["death_chapter"] is not None for entity in cast) else None,
    )


def _appearances(scale: Scale, entity: dict[str, Any], most: int) -> Iterator[Html]:
    for each in entity["appearances"]:
        if (column := scale.numbered(each["chapter"])) is not None:
            yield scale.bar("declared" if each["present"] else "estimated", column, sqrt(each["mentions"] / most))
    if (column := scale.numbered(entity["death_chapter"])) is not None:
        yield scale.sign("bad", column, "†")


def thread_lanes(story: ManuscriptAnalysis) -> Iterator[Html]:
    records, scale = story.continuity, Scale(story)
    threads = [
        *((each.thread, "overdue" if each.overdue_by else "open") for each in records.open_threads),
        *((thread, "closed") for thread in records.ledger.threads if thread.closed),
    ]
    if not threads:
        return
    events: dict[int, list[str]] = defaultdict(list)
    for thread, _ in threads:
        for verb, mark in (("Plants", thread.planted), ("Due", thread.due), ("Pays off", thread.paid)):
            if mark and (column := scale.numbered(mark.chapter)) is not None:
                events[column].append(f"{verb}: {clipped(thread.title, 90)}")
    notes = {
        column: lines
        if len(lines) <= _MOST_EVENTS
        else [*lines[:_MOST_EVENTS], f"and {len(lines) - _MOST_EVENTS} more"]
        for column, lines in events.items()
    }
    lanes = [Lane(thread.title, list(_thread(scale, thread, state, records.now)), state) for thread, state in threads]
    states = [state for _, state in threads]
    tally = listed(f"{states.count(state):,} {state}" for state in dict.fromkeys(states))
    yield tag(
        "p.lead", f"From plant to payoff: {tally}." + " The most pressing come first." * (len(records.open_threads) > 1)
    )
    yield from scale.lanes("Threads by chapter", lanes, notes)
    meanings = {"open": "open", "overdue": "past its due chapter", "closed": "closed"}
    yield legend(
        (tag("circle.declared", cx=14, cy=8, r=4), "planted"),
        (_diamond(14, 8), "due"),
        (tag("rect.paid", x=10, y=4, width=8, height=8), "paid off"),
        *(
            (tag(f"path.thread.{state}", d="M0 8H28"), meaning)
            for state, meaning in meanings.items()
            if state in states
        ),
    )
    if any(each.thread.from_event for each in records.open_threads):
        yield tag(
            "p.quiet", "These come from the log of events. A payoff that does not name its thread leaves it open."
        )


def _thread(scale: Scale, thread: Thread, state: str, now: int) -> Iterator[Html]:
    y = LANE / 2
    planted, due, paid = (mark.chapter if mark else None for mark in (thread.planted, thread.due, thread.paid))
    stretches = {"closed": (planted, paid)} if state == "closed" else {"open": (planted, now)}
    if state == "overdue":
        stretches = {"open": (planted, due), "overdue": (due, now)}
    for kind, (first, last) in stretches.items():
        if first is not None and last is not None and (columns := scale.between(first, last)):
            left, right = (figure(scale.middle(column)) for column in columns)
            yield tag(f"path.thread.{kind}", d=f"M{left} {figure(y)}H{right}")
    if (column := scale.numbered(due)) is not None:
        yield _diamond(scale.middle(column), y)
    if (column := scale.numbered(planted)) is not None:
        yield tag("circle.declared", cx=scale.middle(column), cy=y, r=4)
    if (column := scale.numbered(paid)) is not None:
        yield tag("rect.paid", x=scale.middle(column) - 4, y=y - 4, width=8, height=8)


def _diamond(x: float, y: float) -> Html:
    return tag("path.due", d=f"M{figure(x - 6)} {figure(y)}l6 -6l6 6l-6 6z")
