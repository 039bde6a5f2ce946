"""JSON Schemas for the files that storylint reads and writes."""
