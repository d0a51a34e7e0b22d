package git

import (
	"os"
	"path/filepath"
	"regexp"
	"time"

	"gitgm/gitops/shellword"
)

var lockComplaint = regexp.MustCompile(`(?:Unable to create '(.+)\.lock'|could not lock config file (.+)): File exists`)

// lockNamedIn returns the lock file that git complained of, if it is still there.
// A hook or a remote may have written the words, so it must be this repository's.
func (r *Runner) lockNamedIn(stderr, dir string) string {
	named := lockComplaint.FindStringSubmatch(stderr)
	if named == nil {
		return ""
	}
	file := filepath.Clean(named[1] + named[2] + ".lock")
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	inside, err := filepath.Rel(r.CommonDir, file)
	if _, gone := os.Lstat(file); gone != nil || err != nil || !filepath.IsLocal(inside) {
		return ""
	}
	return file
}

func isAbandoned(lock string) bool {
	info, err := os.Lstat(lock)
	return err == nil && time.Since(info.ModTime()) > AbandonedAfter
}

// Only the user can tell a killed git's lock from that of one which waits for an editor.
func unlockStep(file string) string {
	return "if no git is at work here: rm " + shellword.Literal(filepath.ToSlash(file))
}

// AbandonedAfter is the age at which a ref's lock file has outlived its git, which needs it for a millisecond.
const AbandonedAfter = 2 * time.Second
