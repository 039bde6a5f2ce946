"""What holds of a scenario in all play: its graph, its links, and the uses of its variables."""
