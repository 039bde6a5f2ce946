"""Reads the emotional architecture that an author declared."""

from storylint.model.emotion import EmotionPlan
from storylint.readers.emotion.markers import find_markers, read_beats
from storylint.readers.emotion.moods import read_moods
from storylint.readers.emotion.schedule import read_schedule
from storylint.readers.emotion.state import read_snapshots
from storylint.readers.project import Project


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
