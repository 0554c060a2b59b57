name: gatehouse
description: Summarise a change for its reviewers, and fail while a planned file is unaddressed.
inputs:
  base:
    description: The branch, tag or commit to measure from. By default it follows from the event.
    default: ""
  strict:
    description: Set to true to also fail for a finding, such as a skipped or weakened test.
    default: "false"
  prove:
    description: Set to true to find out whether the tests notice the change. This runs the project's tests.
    default: "false"
  prove-budget:
    description: The seconds that this may take.
    default: "600"
  working-directory:
    description: The project's folder, if it is not the top of the workspace.
    default: .
runs:
  using: composite
  # Values reach the scripts only as variables, so that a branch's name is never read as code.
  steps:
    - id: source
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/build.sh" describe

    - id: cache
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.source.outputs.folder }}
        key: gatehouse-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}

    # This changes PATH for later steps, so it is only for a runner that has no usable Go.
    - if: steps.cache.outputs.cache-hit != 'true' && steps.source.outputs.go == ''
      uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: stable
        cache: false

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/build.sh" build

    # Saved now, since a job that fails saves nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.source.outputs.folder }}
        key: gatehouse-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}

    - id: base
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GIVEN_BASE: ${{ inputs.base }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_REQUEST_TARGET: ${{ github.event.pull_request.base.ref }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        BEFORE_PUSH: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch || github.ref_name }}
      run: bash "$GITHUB_ACTION_PATH/base.sh"

    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROGRAM: ${{ steps.source.outputs.folder }}/gatehouse
        BASE: ${{ steps.base.outputs.base }}
        STRICT: ${{ inputs.strict }}
        PROVE: ${{ inputs.prove }}
        BUDGET: ${{ inputs.prove-budget }}
      run: |
        # The first run decides the step. The second shows the proof that the first has kept.
        status=0
        "$PROGRAM" 'done' --base="$BASE" --strict="$STRICT" --prove="$PROVE" --budget="$BUDGET" --format github || status=$?
        "$PROGRAM" 'done' --base="$BASE" --strict="$STRICT" --format markdown >>"$GITHUB_STEP_SUMMARY" || true
        exit "$status"
