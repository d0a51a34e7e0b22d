package gitops

import (
	"context"
	"path/filepath"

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
	for inside, resolved := "", false; ; dir, inside = filepath.Dir(dir), filepath.Join(filepath.Base(dir), inside) {
		if !resolved {
			if target, err := filepath.EvalSymlinks(dir); err == nil {
				dir = target
				resolved = true
			}
		}
		if common := GitDirOf(dir); common != "" {
			if shared := filepath.FromSlash(FirstLine(filepath.Join(common, "commondir"))); filepath.IsAbs(shared) {
				common = filepath.Clean(shared)
			} else {
				common = filepath.Join(common, shared)
			}
			// State is written there, so a stray .git file must not name just any folder.
			return Location{Root: dir, CommonDir: common, Path: filepath.ToSlash(inside)}, FirstLine(filepath.Join(common, "HEAD")) != ""
		}
		if dir == filepath.Dir(dir) {
			return Location{}, false
		}
	}
}
