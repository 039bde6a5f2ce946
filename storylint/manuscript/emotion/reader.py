"""Reads the emotional architecture that an author declared."""

from storylint.manuscript.emotion.markers import find_markers, read_beats
from storylint.manuscript.emotion.moods import read_moods
from storylint.manuscript.emotion.schedule import read_schedule
from storylint.manuscript.emotion.state import read_snapshots
from storylint.manuscript.project import Project
from storylint.model.emotion import EmotionPlan


def read_emotion(project: Project) -> EmotionPlan | None:
    """A story uses the scheme if it has an `emotion:` block, an emotional state or a well-formed beat marker."""
    block = project.settings.written.entries.get("emotion")
    snapshots = read_snapshots(project)
    markers = find_markers(project)
    moods = read_moods(project)
    if not (block or snapshots or any(marker.names_a_kind for marker in markers)):
        return EmotionPlan(moods=moods) if moods else None
    beats = read_beats(markers, project.problems)
    return EmotionPlan(read_schedule(project), snapshots, beats, uses_scheme=True, moods=moods)
