"""A story with its lazy measures, which is what a rule is given."""
