"""Sections on the shape of a branching story whose format has none of its own by that name."""
