"""Harlowe 3: markup, macros and expressions."""
