# Installs git gm for Copilot's cloud agent, whose hooks do nothing without it.
# Put this file on the default branch as .github/workflows/copilot-setup-steps.yml.
# If you have that file already, add the step below to it.
# Replace OWNER/git-gm with a public copy of git gm, and COMMIT with the commit to install.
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
