# Copy this to .github/workflows/copilot-setup-steps.yml, or add its step to the one that you have.
# Replace OWNER/git-gm with a public repository that holds git gm, and COMMIT with a commit of it.
name: Copilot setup steps
on: workflow_dispatch
jobs:
  copilot-setup-steps: # Copilot runs only the job of this name
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - name: Install git gm
        working-directory: ${{ runner.temp }}
        env:
          GOTOOLCHAIN: auto
        run: |
          git clone "$GITHUB_SERVER_URL/OWNER/git-gm" git-gm
          cd git-gm
          git checkout COMMIT
          go build -o bin/git-gm ./cmd/git-gm
          sudo install bin/git-gm /usr/local/bin
