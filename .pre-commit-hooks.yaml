- id: storylint
  name: storylint
  description: Check branching scenarios and serial fiction.
  entry: storylint check --allow-no-story
  language: python
  # A story is checked whole, also when a commit only deletes a chapter.
  pass_filenames: false
  always_run: true
  # pre-commit hides the output of a hook that passes, and warnings pass.
  verbose: true
