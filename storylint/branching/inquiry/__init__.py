"""What a writer can ask of a branching story: questions, expectations, play, and what a change has shut."""
