"""Reads the emotional architecture that an author declared."""

from storylint.model.emotion import EmotionPlan
from storylint.readers.emotion.markers import find_markers, read_beats
from storylint.readers.emotion.schedule import read_schedule
from storylint.readers.emotion.state import read_snapshots
from storylint.readers.project import Project


def read_emotion(project: Project) -> EmotionPlan | None:
    """None unless the story has an `emotion:` block, an emotional state, or a marker that names a kind of beat."""
    block = project.settings.written.entries.get("emotion")
    snapshots = read_snapshots(project)
    markers = find_markers(project)
    if not (block or snapshots or any(marker.names_a_kind for marker in markers)):
        return None
    return EmotionPlan(read_schedule(project), snapshots, read_beats(markers, project.problems))
