"""Faults that show in the text of a story, without playing it."""
