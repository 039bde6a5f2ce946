"""Rules for Twine stories."""
