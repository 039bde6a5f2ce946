"""Faults in branching scenarios."""
