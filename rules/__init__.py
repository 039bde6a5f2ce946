"""The built-in rules: a plug-in like any other, one rule to a file."""
