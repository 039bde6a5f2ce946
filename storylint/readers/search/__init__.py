"""The steps of discovery: walking folders, weighing evidence, and sorting files into stories."""
