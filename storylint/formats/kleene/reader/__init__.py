"""Reads a scenario file, in whichever dialect it is. Dialects end here."""
