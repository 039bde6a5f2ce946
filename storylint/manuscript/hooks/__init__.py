"""Chapter-end hooks: their names, and judging an ending."""
