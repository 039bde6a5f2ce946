"""Files as text and as trees of values, every part knowing where it was written."""
