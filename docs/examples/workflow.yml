# Save as .github/workflows/storylint.yml.
name: storylint
on: [push, pull_request]

permissions:
  contents: read
  security-events: write # Only for the last step.

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # In your own repository, name the one that holds storylint: OWNER/storylint@main.
      - uses: ./
        with:
          paths: scenarios/sound
          fail-on: warning
          sarif-file: storylint.sarif
      # Optional: lists the findings under the repository's Security tab.
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with:
          sarif_file: storylint.sarif
