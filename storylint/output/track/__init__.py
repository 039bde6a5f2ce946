"""The state files that `storylint track` writes."""
