"""The files that hold passages, which are the same for every story format."""
