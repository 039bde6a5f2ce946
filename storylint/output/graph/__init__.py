"""A scenario as a drawing, for `storylint graph`."""
