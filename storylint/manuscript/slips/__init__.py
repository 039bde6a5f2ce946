"""Slips in the chapter files: numbering, leftovers, repeated passages and garbled text."""
