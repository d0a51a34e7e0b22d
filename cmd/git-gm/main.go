// Command git-gm is the git plugin: git runs it for "git gm".
package main

import (
	"os"

	"gitgm/cmd/git-gm/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:])) }
