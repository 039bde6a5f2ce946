"""What an editor is told of a scenario."""
