package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/gates/report"
	"gitgm/gates/step"
)

// program is the path by which this user can run git gm. It is empty where "git gm" finds it.
func program() string {
	self, err := os.Executable()
	if err != nil {
		return ""
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		// pre-commit and prek put their own build on the PATH, for the hook alone.
		if _, err := exec.LookPath(filepath.Join(dir, "git-gm")); err == nil && !strings.Contains(dir, "golangenv-") {
			return ""
		}
	}
	return self
}

// nameProgram runs before each command. Next steps then name the program as this user can run it.
// Markdown, SARIF and annotations are read elsewhere, where it is "git gm".
func nameProgram(c *cli.Context) error {
	switch report.Format(c.String("format")) {
	case report.Markdown, report.SARIF, report.GitHub:
		step.CallProgram(func() string { return "" })
	}
	return nil
}
