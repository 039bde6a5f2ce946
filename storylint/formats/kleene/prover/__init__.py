"""Proves what a player can and cannot do."""
