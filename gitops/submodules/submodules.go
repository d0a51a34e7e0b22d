// Package submodules opens submodules, and finds their git folders.
package submodules

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
)

// GitDirs finds the submodules' git folders that lie in a worktree's own, and so go with it. It gives each its name.
func GitDirs(gitDir string) map[string]string {
	found := map[string]string{}
	top := filepath.Join(gitDir, "modules")
	// The walk passes over what it cannot read, and so returns no error.
	_ = filepath.WalkDir(top, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil //nolint:nilerr // most worktrees have no such folder
		}
		if info, err := os.Stat(filepath.Join(dir, "HEAD")); err != nil || info.IsDir() {
			return nil //nolint:nilerr // a part of a name such as libs/json
		}
		name := filepath.ToSlash(dir[len(top):])
		found[dir] = strings.TrimPrefix(name, "/")
		for inner, innerName := range GitDirs(dir) {
			found[inner] = found[dir] + "/" + innerName
		}
		return fs.SkipDir
	})
	return found
}

// HasOwnCommits reports whether a git folder holds a commit that none of its remotes is known to have, or cannot be read.
func HasOwnCommits(r *gitops.Repo, gitDir string) bool {
	// Its worktree may be gone.
	env := []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + gitDir}
	out, err := r.Git.Run(git.Command{Dir: gitDir, Env: env, Args: []string{"rev-list", "--max-count=1", "--all", "--not", "--remotes"}})
	return err != nil || len(out) > 0
}

// Open opens a submodule of a worktree, and returns nil if it is not checked out. The caller closes it.
func Open(r *gitops.Repo, worktree, name string) (*gitops.Repo, error) {
	dir := filepath.Join(worktree, filepath.FromSlash(name))
	if gitdir.Of(dir) == "" {
		return nil, nil
	}
	return gitops.Open(r.Git.Context, gitops.OpenOptions{Dir: dir})
}
