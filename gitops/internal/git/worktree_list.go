package git

import (
	"path/filepath"
	"strings"
)

// ListedWorktree is one entry of "git worktree list". Its folder may be gone.
type ListedWorktree struct {
	Path         string
	Head         string // empty on an unborn branch
	Branch       string // the full name; empty when detached
	Bare, Locked bool
}

// ListWorktrees returns all that git lists, the main one first.
func ListWorktrees(r *Runner) ([]ListedWorktree, error) {
	out, err := r.Run(Args("worktree", "list", "--porcelain", "-z"))
	var listed []ListedWorktree
	for _, entry := range Records(out, "\x00\x00") {
		var w ListedWorktree
		for line := range strings.SplitSeq(entry, "\x00") {
			key, value, _ := strings.Cut(line, " ")
			switch key {
			case "worktree":
				w.Path = filepath.Clean(value)
			case "HEAD":
				if strings.Trim(value, "0") != "" {
					w.Head = value
				}
			case "branch":
				w.Branch = value
			case "bare":
				w.Bare = true
			case "locked":
				w.Locked = true
			}
		}
		listed = append(listed, w)
	}
	return listed, err
}
