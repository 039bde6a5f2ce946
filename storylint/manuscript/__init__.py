"""Serial fiction: which files are the story, their text, what tools recorded, and one folder to each measure."""
