"""Emotional beats: their names, the quotas of genres, and finding them in prose."""
