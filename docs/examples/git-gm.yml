# Copy to .github/workflows/git-gm.yml, and require the check "git gm" in a branch rule.
# It runs the public repository named git-gm that has the same owner as this one: your copy of git gm.
name: git gm

# Add no paths filter, "if" or concurrency group. They would leave the required check pending, passed unjudged or cancelled.
on:
  pull_request:
    # A new base comes as "edited". A close can clear other pull requests.
    types: [opened, reopened, synchronize, edited, closed, ready_for_review, converted_to_draft]
  merge_group:
  push:
    branches: [main, master]
  # Checks every open pull request.
  workflow_dispatch:

permissions:
  # To run this job again on a pull request whose verdict has changed.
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
