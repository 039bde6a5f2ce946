"""JavaScript, which is parsed and never run."""
