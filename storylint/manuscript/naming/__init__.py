"""The words and numerals that number a chapter, in a file's name or a heading."""
