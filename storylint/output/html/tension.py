"""The tension curve over the bands of the acts."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.tension.levels import ChapterTension
from storylint.output.html.chart import LEFT, AxisLabel, Scale, certainty, certainty_in_words, sentence_at, sign_sample
from storylint.output.html.markup import Html, figure, legend, sentence, tag
from storylint.translation.message import term, tr
from storylint.translation.phrases import in_a_row

_TOP, _POINT = 34, 26
_FLOOR = _TOP + 9 * _POINT
_BANDS = {1.5: "calm", 3.5: "unease", 5.5: "conflict", 7.5: "crisis", 9.5: "peak"}
_MOST_UNSMOOTHED = 60
_CHAPTERS_PER_REACH = 60
_SHORTEST_STRETCH = 3


def tension_curve(story: ManuscriptAnalysis) -> Iterator[Html]:
    tension, scale = story.tension, Scale(story)
    chapters = tension.chapters
    if not chapters:
        return
    reach = 0 if len(chapters) <= _MOST_UNSMOOTHED else 1 + len(chapters) // _CHAPTERS_PER_REACH
    radius = max(1.6, min(5, scale.step * 0.3))
    misses = {scale.of(each.chapter): miss for each in chapters if (miss := _miss(story, each))}
    judged = [each for each in chapters if each.is_judged]
    peak, slack = _peak(judged), _slackest(judged, max(_SHORTEST_STRETCH, 2 * reach + 1))
    shapes = (
        _scale_lines(scale),
        _acts(story, scale),
        _slack_band(scale, slack) if slack else None,
        (
            scale.band("fatigue", columns, _FLOOR + 8, 5)
            for fatigue in tension.fatigue
            if (columns := scale.between(min(fatigue.chapters), max(fatigue.chapters)))
        ),
        (_whisker(scale, each) for each in chapters if each.valley < each.peak),
        _line(scale, chapters, reach),
        (_dot(scale, each, radius, misses.get(scale.of(each.chapter))) for each in chapters),
        _peak_mark(scale, peak, radius) if peak else None,
    )
    notes = {scale.of(each.chapter): list(_notes(story, each)) for each in chapters}
    if all(each.estimated for each in chapters):
        yield tag(
            "p.lead",
            sentence(
                tr("Estimated from the words of the text. Declare `tension` in a chapter's front matter to replace it.")
            ),
        )
    if peak:
        yield tag(
            "p.extremes",
            tr("The peak is chapter {chapter}, at {level}.", chapter=peak.label, level=peak.shown),
            " ",
            _slack_sentence(slack),
        )
    labels = [
        *(AxisLabel(str(level), _height(level) + 4, is_faint=True) for level in range(1, 11)),
        *(AxisLabel(term("band", name), _height(middle) + 4, inset=30) for middle, name in _BANDS.items()),
    ]
    evidence = {scale.of(each.chapter): [*map(sentence_at, each.evidence)] for each in chapters}
    drawn = tag("g.smoothed" if reach else "g", shapes)
    yield scale.chart(tr("Tension by chapter"), drawn, _FLOOR + 16, labels, notes, evidence)
    kinds = sorted({certainty(each.estimated) for each in chapters})
    yield legend(
        *(
            (
                (
                    tag(f"path.curve.{kind}", d="M0 8H28") if not reach else None,
                    tag(f"circle.{kind}", cx=14, cy=8, r=4),
                ),
                certainty_in_words(kind),
            )
            for kind in kinds
        ),
        (
            tag("g.smoothed", tag(f"path.curve.{kinds[-1]}", d="M0 8H28")),
            tr("mean of {count} chapters", count=2 * reach + 1),
        )
        if reach
        else None,
        (tag("path.whisker", d="M14 0V16"), tr("lowest to highest scene"))
        if any(each.valley < each.peak for each in chapters)
        else None,
        (tag("rect.act", width=28, height=16), tr("the act's range")) if tension.acts else None,
        (sign_sample("bad", "▼▲"), tr("above or below the range")) if misses else None,
        (tag("rect.fatigue", y=6, width=28, height=5), tr("risk of fatigue")) if tension.fatigue else None,
    )
    if not tension.acts:
        yield tag(
            "p.quiet",
            sentence(tr("Set `acts`, or the planned number of `chapters`, in storylint.yaml to see the acts' ranges.")),
        )


def _height(level: float) -> float:
    return _FLOOR - (min(max(level, 1), 10) - 1) * _POINT


def _scale_lines(scale: Scale) -> Iterator[Html]:
    for level in range(1, 11):
        yield tag("path.rule", d=f"M{LEFT} {figure(_height(level))}H{figure(scale.right)}")


def _peak(chapters: Sequence[ChapterTension]) -> ChapterTension | None:
    """A flat line has none."""
    return max(chapters, key=lambda each: each.average) if len({each.average for each in chapters}) > 1 else None


def _slackest(chapters: Sequence[ChapterTension], length: int) -> Sequence[ChapterTension]:
    """The run of so many chapters with the lowest mean, in a story that has at least two such runs."""
    if len(chapters) < 2 * length or not _peak(chapters):
        return ()
    stretches = (chapters[first : first + length] for first in range(len(chapters) - length + 1))
    return min(stretches, key=lambda stretch: fmean(each.average for each in stretch))


def _slack_sentence(stretch: Sequence[ChapterTension]) -> str | None:
    if not stretch:
        return None
    first, last, mean = stretch[0].label, stretch[-1].label, fmean(each.average for each in stretch)
    return tr(
        "The slackest stretch is chapters {first} to {last}, at about {mean:.1f}.", first=first, last=last, mean=mean
    )


def _peak_mark(scale: Scale, peak: ChapterTension, radius: float) -> Html:
    x, y = scale.middle(scale.of(peak.chapter)), _height(peak.average)
    ring = f"M{figure(x - radius - 4)} {figure(y)}" + "".join(
        f"a{figure(radius + 4)} {figure(radius + 4)} 0 0 0 {figure(way * 2 * (radius + 4))} 0" for way in (1, -1)
    )
    return tag("g.peak", tag("path", d=ring), tag("text", tr("peak"), x=max(x, LEFT + 12), y=y - radius - 9))


def _slack_band(scale: Scale, stretch: Sequence[ChapterTension]) -> Html:
    first, last = scale.of(stretch[0].chapter), scale.of(stretch[-1].chapter)
    x = max((scale.middle(first) + scale.middle(last)) / 2, LEFT + 22)
    band = scale.band("stretch", (first, last), _TOP, _FLOOR - _TOP)
    return tag("g.slack", band, tag("text", tr("slackest"), x=x, y=_TOP + 15))


def _acts(story: ManuscriptAnalysis, scale: Scale) -> Iterator[Html]:
    for act in story.tension.acts:
        if columns := scale.between(act.first, act.last):
            top, left = _height(act.high), scale.middle(columns[0]) - scale.step / 2
            yield scale.band("act", columns, top, max(_height(act.low) - top, 2))
            yield tag("path.divide", d=f"M{figure(left)} 4V{_FLOOR}")
            room = (columns[1] - columns[0] + 1) * scale.step
            detail = (
                tr("your range {range}", range=act.shown_range)
                if act.has_own_range
                else tr("usual range {range}", range=act.shown_range)
            )
            if room > 48:
                yield tag(
                    "text.act-name",
                    tr("Act {act}", act=act.number),
                    tag("tspan", " ", detail) if room > 150 else None,
                    x=left + 6,
                    y=16,
                )


def _whisker(scale: Scale, each: ChapterTension) -> Html:
    x = figure(scale.middle(scale.of(each.chapter)))
    return tag("path.whisker", d=f"M{x} {figure(_height(each.peak))}V{figure(_height(each.valley))}")


def _line(scale: Scale, chapters: Sequence[ChapterTension], reach: int) -> Iterator[Html]:
    """Through the mean of each chapter and `reach` on either side. It is solid only between declared values."""
    points = []
    for index, each in enumerate(chapters):
        window = chapters[max(0, index - reach) : index + reach + 1]
        x, y = scale.middle(scale.of(each.chapter)), _height(fmean(one.average for one in window))
        points.append((f"{figure(x)} {figure(y)}", any(one.estimated for one in window)))
    stretches: list[tuple[bool, list[str]]] = []
    for (point, estimated), (following, is_next_estimated) in pairwise(points):
        if not stretches or stretches[-1][0] != (estimated or is_next_estimated):
            stretches.append((estimated or is_next_estimated, [point]))
        stretches[-1][1].append(following)
    for estimated, stretch in stretches:
        yield tag(f"path.curve.{certainty(estimated)}", d="M" + "L".join(stretch))


def _dot(scale: Scale, each: ChapterTension, radius: float, miss: str | None) -> Iterator[Html]:
    x, y = scale.middle(scale.of(each.chapter)), _height(each.average)
    yield tag(f"circle.{certainty(each.estimated)}", cx=x, cy=y, r=radius)
    if miss:
        # The triangle stands on the side of the range, and points at it.
        size = max(radius, 2.5) * (1 if miss == "above" else -1)
        yield tag(
            "path.miss",
            d=f"M{figure(x - size)} {figure(y + 1.8 * size)}h{figure(2 * size)}l{figure(-size)} {figure(1.6 * size)}z",
        )


def _miss(story: ManuscriptAnalysis, each: ChapterTension) -> str | None:
    act = story.tension.act_of(each.chapter.number)
    if act and each.is_judged and act.misses(each):
        return act.side_of(each)
    return None


def _notes(story: ManuscriptAnalysis, each: ChapterTension) -> Iterator[str]:
    basis = certainty_in_words(certainty(each.estimated)) if each.is_judged else tr("too short to judge")
    yield tr("Tension {level} ({band}), {basis}", level=each.shown, band=term("band", each.band), basis=basis)
    if (miss := _miss(story, each)) and (act := story.tension.act_of(each.chapter.number)):
        if miss == "above":
            yield tr("Above the range of act {act}, {range}", act=act.number, range=act.shown_range)
        else:
            yield tr("Below the range of act {act}, {range}", act=act.number, range=act.shown_range)
    if each.evidence:
        words = in_a_row(f"“{cue.text}”" for cue in each.evidence)
        yield tr("The tensest words: {words}", words=words)
    elif each.estimated:
        yield tr("No tense word stands out")
    yield from (
        tr("Fatigue: {description}", description=one.description)
        for one in story.tension.fatigue
        if each.chapter.number in one.chapters
    )
