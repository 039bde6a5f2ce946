"""The records that a writer keeps without a tool, in the settings and in front matter."""
