"""Measures of a manuscript's text."""
