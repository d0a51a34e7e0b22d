name: git gm
description: Check pull requests for overlap, duplicates, departures from the plan and unfinished work.
inputs:
  token:
    description: Reads the code and the pull requests, and writes check runs if it may.
    default: ${{ github.token }}
  rerun-others:
    description: >-
      Run this workflow again on each other pull request whose verdict has changed.
      It needs "actions: write", and a workflow in which nothing else can fail.
    default: "false"
runs:
  using: composite
  steps:
    - name: Name this version
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find go.mod go.sum cmd/git-gm-app gates ghapp gitops prd -type f | LC_ALL=C sort |
          while IFS= read -r file; do printf '%s\n' "$file"; cat "$file"; done | git hash-object --stdin)
        echo "digest=$digest" >>"$GITHUB_OUTPUT"
    - name: Restore the program
      id: cache
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/git-gm-bin
        key: git-gm-app-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - name: Set up Go
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: "1.26"
        cache: false
    - name: Build the program
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: CGO_ENABLED=0 GOWORK=off go build -C "$GITHUB_ACTION_PATH/cmd/git-gm-app" -trimpath -buildvcs=false -o "$RUNNER_TEMP/git-gm-bin/" .
    # Now, since a job that fails would save nothing at its end.
    - name: Save the program
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/git-gm-bin
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Check
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        GM_RERUN_OTHERS: ${{ inputs.rerun-others }}
      run: '"$RUNNER_TEMP/git-gm-bin/git-gm-app" action'
