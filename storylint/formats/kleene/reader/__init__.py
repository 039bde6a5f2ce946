"""Reads a scenario in any dialect. Only `Scenario.has_conditions` tells the dialects apart later."""
