"""LibriScribe's project files."""
