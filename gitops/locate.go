package gitops

import (
	"context"
	"path/filepath"

	"gitgm/gitops/internal/gitdir"
	"gitgm/gitops/store"
)

// Location is where a worktree and its repository lie.
type Location struct {
	Root, CommonDir string
	// Path is what was asked about, from Root, with slashes.
	Path string
}

// StateDir is that of the Repo.
func (l Location) StateDir() string { return store.In(context.Background(), l.CommonDir).StateDir() }

// Locate finds the worktree that holds a path, which need not exist. It starts no
// git, and so does not know whether git would accept the repository.
func Locate(path string) (Location, bool) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return Location{}, false
	}
	inside := ""
	resolved := false
	for {
		// Links are resolved once, in the longest part of the path that exists.
		if !resolved {
			if target, err := filepath.EvalSymlinks(dir); err == nil {
				dir = target
				resolved = true
			}
		}
		if gitDir := gitdir.Of(dir); gitDir != "" {
			common := gitdir.Common(gitDir)
			// State is written there, so a stray .git file must not name just any folder.
			isRepository := gitdir.FirstLine(filepath.Join(common, "HEAD")) != ""
			return Location{Root: dir, CommonDir: common, Path: filepath.ToSlash(inside)}, isRepository
		}
		if dir == filepath.Dir(dir) {
			return Location{}, false
		}
		inside = filepath.Join(filepath.Base(dir), inside)
		dir = filepath.Dir(dir)
	}
}
