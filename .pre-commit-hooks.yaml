- id: storylint
  name: storylint
  description: Check branching scenarios and serial fiction.
  entry: storylint check --allow-no-story
  language: python
  # Otherwise it would also run for each other kind of git hook that is installed, such as commit-msg.
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  # A story is checked whole, also when a commit only deletes a chapter.
  pass_filenames: false
  always_run: true
  # pre-commit hides the output of a hook that passes, and warnings pass.
  verbose: true
