"""What storylint tells of any branching story, from its program: the outline, uses of variables, verdicts in words."""
