"""Chapter files: their names, headings, front matter and prose."""
