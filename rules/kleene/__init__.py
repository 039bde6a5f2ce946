"""Faults that only a Kleene scenario can have."""

STORIES = "kleene"
