package gitops

import (
	"context"
	"fmt"
	"os"
	"strings"

	"gitgm/gitops/internal/git"
)

// Version returns the version of the git on the PATH, and an error if it is missing or too old.
func Version(ctx context.Context) (string, error) {
	out, err := (&git.Runner{Context: ctx, Env: os.Environ()}).Output(git.Args("version"))
	if err != nil {
		return "", err
	}
	version := strings.TrimPrefix(out, "git version ")
	var major, minor int
	_, err = fmt.Sscanf(version, "%d.%d", &major, &minor)
	isOld := major < 2 || major == 2 && minor < 39
	if err == nil && isOld {
		return version, fmt.Errorf("git %s is too old: git gm needs 2.39 or later", version)
	}
	return version, nil
}
