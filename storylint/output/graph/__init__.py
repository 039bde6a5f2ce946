"""A branching story as a drawing, for `storylint graph`."""
