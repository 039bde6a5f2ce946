"""Kleene: a branching scenario in one YAML file."""
