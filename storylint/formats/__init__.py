"""The branching formats, one to a folder."""
