"""Twine: Twee 3 projects and published pages, in any story format."""
