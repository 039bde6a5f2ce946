"""Tension, beats, hooks and the pacing axes."""
