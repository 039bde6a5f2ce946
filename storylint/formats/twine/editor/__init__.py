"""What an editor is told of a story in Twee."""
