# Copy to .github/workflows/git-gm.yml.
name: git gm

on:
  # With pull_request_target the workflow comes from the default branch, and can
  # write checks for forks. That is safe while no step checks out their code.
  pull_request_target:
    types: [opened, reopened, synchronize, edited, closed, ready_for_review, converted_to_draft]
  merge_group:
  push:
    branches: [main]
  # Checks every open pull request.
  workflow_dispatch:

permissions:
  checks: write
  contents: read
  pull-requests: read

jobs:
  gates:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      # Your copy of git gm's repository, at a commit that you trust.
      - uses: OWNER/git-gm@COMMIT
