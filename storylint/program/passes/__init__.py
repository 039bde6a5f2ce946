"""Passes that make a program smaller without changing what a player can do. `reduce.py` runs them in order."""
