"""Slips in the prose, found by holding a book against itself."""
