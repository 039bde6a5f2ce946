"""Frozen, typed data that knows its spans."""
