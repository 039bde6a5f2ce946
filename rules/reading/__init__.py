"""Faults met while files are read."""
