"""Which files are the story: walking folders, weighing evidence, and sorting files into manuscripts."""
