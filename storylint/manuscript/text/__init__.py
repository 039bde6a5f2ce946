"""Chapter files: their headings, front matter and prose."""
