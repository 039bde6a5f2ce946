"""Lowers a scenario to a program. Kleene's rules of play are spelt out here, and nowhere else."""
