"""Renders findings and reports."""
