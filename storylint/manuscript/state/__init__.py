"""Reads the records that writing tools keep, one folder to a tool, into the one Ledger."""
