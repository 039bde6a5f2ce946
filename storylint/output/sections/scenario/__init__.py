"""The sections of the report that only a Kleene scenario has, or has in its own way."""
