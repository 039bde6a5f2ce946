"""Chapters held against their records."""
