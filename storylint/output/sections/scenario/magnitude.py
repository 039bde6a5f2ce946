"""The sizes of the changes to traits and relationships."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.design.balance import BANDS, Misfit
from storylint.output.section import Data
from storylint.output.sections.lists import group
from storylint.output.sections.scenario.common import section, share, where
from storylint.output.sections.scenario.variables import identity, site_data

_RANGES = {"minor": "under 5", "major": "5 to 14", "catastrophic": "15 or more"}


def _measure(story: ScenarioAnalysis) -> Data:
    bands = [delta.band for stat in story.design.stats for delta in stat.deltas]
    return {
        "distribution": {band: bands.count(band) for band in BANDS},
        "oversized": list(map(_misfit_data, story.design.oversized)),
        "undersized": list(map(_misfit_data, story.design.undersized)),
    }


def _misfit_data(misfit: Misfit) -> Data:
    (effect, site), usual = misfit
    return {**site_data(site), **identity(effect.variable), "delta": effect.amount, "usual": usual}


def _tell(magnitude: Data) -> Iterator[str]:
    counts = magnitude["distribution"]
    if total := sum(counts.values()):
        for band, count in counts.items():
            yield f"{band.title()} ({_RANGES[band]}): {count:,} ({share(count, total)})"
        yield from group("Oversized", map(_line, magnitude["oversized"]))
        yield from group("Undersized", map(_line, magnitude["undersized"]))


def _line(misfit: Data) -> str:
    usual = "" if misfit["usual"] is None else f" (usually {misfit['usual']:,})"
    return f"{where(misfit)}: {misfit['name']} {misfit['delta']:+,}{usual}"


SECTION = section("magnitude", "Consequence magnitude", 340, _measure, _tell)
