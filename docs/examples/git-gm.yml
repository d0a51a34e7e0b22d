# Checks each pull request with git gm.
# 1. Push a copy of git gm to a public repository named git-gm, with the same owner as this one.
# 2. Copy this file to .github/workflows/git-gm.yml.
# 3. Once it has run, require the check "git gm" in a branch rule.
name: git gm

# A required check must always run to its end. So add no paths filter, which leaves it pending,
# no "if", which passes it unchecked, and no concurrency group, which cancels it.
on:
  pull_request:
    # GitHub reports a change of base as "edited". Closing one pull request can make others pass.
    types: [opened, reopened, synchronize, edited, closed, ready_for_review, converted_to_draft]
  merge_group:
  # The branches that pull requests merge into. A push there can change their verdicts.
  push:
    branches: [main, master]
  # Start the workflow by hand to check every open pull request.
  workflow_dispatch:

permissions:
  # Lets rerun-others start this job again on other pull requests whose verdict has changed.
  actions: write
  contents: read
  pull-requests: read

jobs:
  gates:
    name: git gm
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - name: Get your public copy of git gm, ${{ github.repository_owner }}/git-gm
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: ${{ github.repository_owner }}/git-gm
          path: git-gm
          persist-credentials: false
      - uses: ./git-gm
        with:
          rerun-others: true
