"""The files of `emotional-arc/`."""
