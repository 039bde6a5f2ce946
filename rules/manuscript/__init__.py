"""Faults in chapter files."""
