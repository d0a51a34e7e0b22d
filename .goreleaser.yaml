# Builds the archives and the .deb into dist/: goreleaser release --snapshot --clean
version: 2
project_name: git-gm

before:
  hooks:
    - rm -rf build
    - go run ./cmd/git-gm install-help --prefix build
    # Debian wants its man pages compressed.
    - cp -R build/share/man/man1 build/man1.gz
    - gzip -9nr build/man1.gz

builds:
  - main: ./cmd/git-gm
    binary: bin/git-gm
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    # This leaves out a Markdown parser that would be set up at every start.
    tags: [urfave_cli_no_docs]
    ldflags: ["-s -w -X gitgm/cmd/git-gm/internal/cli.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

# An archive is laid out like /usr/local, so man finds the pages from the PATH.
archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - src: build/share
        dst: share
      - src: docs/*.md
        dst: share/doc/git-gm

nfpms:
  - formats: [deb]
    maintainer: The git gm project
    section: vcs
    # The build's binary is named with its bin folder.
    bindir: /usr
    description: |-
      gates for repositories where coding agents and people work at once
      git gm keeps parallel work from colliding, repeating itself or getting lost.
    dependencies: ["git (>= 1:2.39)"]
    contents:
      - src: build/man1.gz/*
        dst: /usr/share/man/man1/
      - src: build/share/bash-completion/completions/git-gm
        dst: /usr/share/bash-completion/completions/git-gm
      - src: build/share/fish/vendor_conf.d/git-gm.fish
        dst: /usr/share/fish/vendor_conf.d/git-gm.fish
      - src: build/share/zsh/site-functions/_git-gm
        dst: /usr/share/zsh/vendor-completions/_git-gm
      - src: docs/*.md
        dst: /usr/share/doc/git-gm/

snapshot:
  version_template: "{{ incpatch .Version }}-dev.g{{ .ShortCommit }}"

# The project has no public address to publish at.
release:
  disable: true
changelog:
  disable: true
