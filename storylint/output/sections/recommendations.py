"""What to aim for in a manuscript's next chapter."""

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.output.next_chapter import Recommendation, recommendations
from storylint.output.section import Section


def _for_next_chapter(story: ManuscriptAnalysis) -> list[Recommendation]:
    found = recommendations(story, max(story.numbered, default=0))
    for axis in story.axes.weak[:1]:
        message = f"the weakest pacing axis is `{axis.name}`"
        found.append(Recommendation("PACING", message, axis.guidance.clause, axis.estimated))
    return found


SECTION = Section(
    "recommendations",
    "Recommendations",
    900,
    ManuscriptAnalysis,
    lambda story, _: {"recommendations": [each._asdict() for each in _for_next_chapter(story)]},
    lambda story, _: (f"{n}. {each}" for n, each in enumerate(_for_next_chapter(story), 1)),
)
