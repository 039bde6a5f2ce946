"""novel-dev's project files."""
