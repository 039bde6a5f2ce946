"""Emotional architecture."""
