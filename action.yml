name: storylint
description: Check branching scenarios and serial fiction, and annotate the pull request.
branding:
  icon: book-open
  color: purple

inputs:
  paths:
    description: The stories to check, one path to a line.
    default: "."
  fail-on:
    description: The mildest finding that fails the job (error, warning, note or never).
    default: error
  select:
    description: Run only these rules, separated by commas.
    default: ""
  ignore:
    description: Leave these rules out, separated by commas.
    default: ""
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ""

runs:
  using: composite
  steps:
    - name: Install storylint
      shell: bash
      run: |
        python="$(command -v python3 || command -v python)"
        "$python" -I -m venv "$RUNNER_TEMP/storylint"
        bin="$RUNNER_TEMP/storylint/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/storylint/Scripts"
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

    - name: Check the stories
      shell: bash
      # Inputs reach the script only as variables, so no input can be run as code.
      env:
        STORYLINT_PATHS: ${{ inputs.paths }}
        STORYLINT_FAIL_ON: ${{ inputs.fail-on }}
        STORYLINT_SELECT: ${{ inputs.select }}
        STORYLINT_IGNORE: ${{ inputs.ignore }}
        STORYLINT_SARIF_FILE: ${{ inputs.sarif-file }}
        PYTHONUTF8: "1"
      run: |
        bin="$RUNNER_TEMP/storylint/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/storylint/Scripts"
        arguments=(--format=github --no-cache "--summary-file=$GITHUB_STEP_SUMMARY")
        arguments+=("--fail-on=${STORYLINT_FAIL_ON:-error}" "--select=$STORYLINT_SELECT" "--ignore=$STORYLINT_IGNORE")
        if [ -n "$STORYLINT_SARIF_FILE" ]; then arguments+=("--sarif-file=$STORYLINT_SARIF_FILE"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$STORYLINT_PATHS"
        "$bin/storylint" check "${arguments[@]}"
