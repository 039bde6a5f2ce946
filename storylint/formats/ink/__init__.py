"""ink, inkle's language: files are parsed, joined by their includes, resolved, and lowered to a program."""
