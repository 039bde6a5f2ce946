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
  since:
    description: Show only what is new since this git revision. The checkout needs `fetch-depth` 0.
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
        # The runner's default Python may be older than those in its tool cache.
        python=""
        for candidate in python3 python python3.{11..19} "${RUNNER_TOOL_CACHE:-$RUNNER_TEMP}"/Python/3.*/*/{bin/python3,python.exe}; do
          if "$candidate" -I -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            python="$candidate"
            break
          fi
        done
        if [ -z "$python" ]; then
          echo "::error title=storylint::storylint needs Python 3.11 or newer, with venv, and this runner has none. Add actions/setup-python before this step."
          exit 2
        fi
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
        STORYLINT_SINCE: ${{ inputs.since }}
        STORYLINT_SARIF_FILE: ${{ inputs.sarif-file }}
        PYTHONUTF8: "1"
      run: |
        bin="$RUNNER_TEMP/storylint/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/storylint/Scripts"
        arguments=(--format=github --no-cache "--summary-file=$GITHUB_STEP_SUMMARY")
        arguments+=("--fail-on=${STORYLINT_FAIL_ON:-error}" "--select=$STORYLINT_SELECT" "--ignore=$STORYLINT_IGNORE")
        if [ -n "$STORYLINT_SINCE" ]; then arguments+=("--since=$STORYLINT_SINCE"); fi
        if [ -n "$STORYLINT_SARIF_FILE" ]; then arguments+=("--sarif-file=$STORYLINT_SARIF_FILE"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$STORYLINT_PATHS"
        "$bin/storylint" check "${arguments[@]}"
