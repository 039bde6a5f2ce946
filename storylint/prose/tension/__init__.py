"""Estimates a scene's tension from its words and punctuation."""
