"""Timelines of entities and threads."""
