"""The declared emotional architecture: reading it, and laying it over the episodes."""
