"""The sections of a branching story's report."""
