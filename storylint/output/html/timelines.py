"""Timelines of characters and threads."""

from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.model.ledger import Thread
from storylint.model.wording import counted, listed
from storylint.output.html.chart import LANE, Lane, Scale, bar_sample, sign_sample
from storylint.output.html.markup import Html, clipped, figure, folded, legend, sentence, tag
from storylint.output.sections import entities

_MOST_EVENTS = 8
_MOST_SHARED = 200
_PARTLY = {"open": "partly paid", "overdue": "partly paid, overdue"}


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
    lanes = [_entity_lane(scale, entity, most) for entity in cast]
    notes = {column: [f"In this chapter: {listed(found, most=10)}"] for column, found in names.items()}
    yield tag("p.lead", "Who and what appears in each chapter. A taller bar is more mentions.")
    yield from scale.lanes("Appearances by chapter", lanes, notes)
    presences = {bool(each["present"]) for entity in cast for each in entity["appearances"]}
    yield legend(
        (bar_sample("declared"), "declared present") if True in presences else None,
        (bar_sample("estimated"), "mentioned") if False in presences else None,
        (sign_sample("bad", "†"), "dies") if any(entity["death_chapter"] is not None for entity in cast) else None,
    )
    if shared := list(dict.fromkeys(line for entity in cast for line in entities.sharing(entity))):
        items = (tag("li", sentence(line)) for line in shared[:_MOST_SHARED])
        yield folded("Names that are not counted", tag("ul.plain", items), is_open=len(shared) <= _MOST_EVENTS)


def _entity_lane(scale: Scale, entity: dict[str, Any], most: int) -> Lane:
    name, kind, count, last = entity["name"], entity["kind"], len(entity["appearances"]), entity["last_chapter"]
    if count:
        total = f"{count:,} ch., last {last}"
        said = [f"Appears in {counted(count, 'chapter')}, last in chapter {last}."]
    elif entity["shared_names"]:
        total, said = "shared name", []
    else:
        total, said = "never named", ["No chapter has this name."]
    notes = {
        column: f"Named {counted(each['mentions'], 'time')}" if each["mentions"] else "In the records, but not named"
        for each in entity["appearances"]
        if (column := scale.numbered(each["chapter"])) is not None
    }
    label = name if kind == "character" else f"{name} ({kind})"
    summary = " ".join((*said, *entities.sharing(entity)))
    return Lane(label, list(_appearances(scale, entity, most)), total, summary, notes)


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
        title = clipped(thread.title, 90)
        paid = f"Pays off: {title}" if thread.closed else f"Partly pays: {title}"
        for line, mark in ((f"Plants: {title}", thread.planted), (f"Due: {title}", thread.due), (paid, thread.paid)):
            if mark and (column := scale.numbered(mark.chapter)) is not None:
                events[column].append(line)
    notes = {
        column: lines
        if len(lines) <= _MOST_EVENTS
        else [*lines[:_MOST_EVENTS], f"and {len(lines) - _MOST_EVENTS} more"]
        for column, lines in events.items()
    }
    lanes = [
        Lane(
            thread.title,
            list(_thread(scale, thread, state, records.now)),
            _PARTLY.get(state, state) if thread.paid else state,
            " ".join(_history(thread)),
        )
        for thread, state in threads
    ]
    states = [state for _, state in threads]
    tally = listed(f"{states.count(state):,} {state}" for state in dict.fromkeys(states))
    order = "The most pressing come first." if len(records.open_threads) > 1 else None
    yield tag("p.lead", f"From plant to payoff: {tally}.", " ", order)
    yield from scale.lanes("Threads by chapter", lanes, notes)
    meanings = {"open": "open", "overdue": "past its due chapter", "closed": "closed"}
    yield legend(
        (tag("circle.declared", cx=14, cy=8, r=4), "planted"),
        (_diamond(14, 8), "due"),
        (tag("rect.paid", x=10, y=4, width=8, height=8), "paid off"),
        (tag("rect.partly", x=10, y=4, width=8, height=8), "partly paid")
        if any(thread.paid and not thread.closed for thread, _ in threads)
        else None,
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


def _history(thread: Thread) -> Iterator[str]:
    if thread.planted:
        yield f"Planted in chapter {thread.planted.chapter}."
    if thread.due:
        yield f"Due by chapter {thread.due.chapter}."
    if not thread.paid:
        yield "Closed." if thread.closed else "Still open."
    elif thread.closed:
        yield f"Paid off in chapter {thread.paid.chapter}."
    else:
        yield f"Partly paid in chapter {thread.paid.chapter}, and still open."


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
        yield tag(
            "rect.paid" if thread.closed else "rect.partly", x=scale.middle(column) - 4, y=y - 4, width=8, height=8
        )


def _diamond(x: float, y: float) -> Html:
    return tag("path.due", d=f"M{figure(x - 6)} {figure(y)}l6 -6l6 6l-6 6z")
