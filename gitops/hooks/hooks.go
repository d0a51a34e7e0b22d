// Package hooks finds where git looks for hooks, and edits the includes of git's config.
package hooks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// Dir returns the folder whose hooks git runs in a worktree, with links resolved.
func Dir(r *gitops.Repo, w gitops.Worktree) (string, error) {
	dir, err := r.Git.Output(git.Command{Dir: w.Path, Args: []string{"rev-parse", "--path-format=absolute", "--git-path", "hooks"}})
	return filepath.Clean(dir), err
}

// MayRun is false only where git is known to have no hook of any kind to run.
func MayRun(r *gitops.Repo) bool {
	config := r.Config()
	if config.Get("core.hookspath") != "" || config.Digest("hook") != "" {
		return true
	}
	files, _ := os.ReadDir(filepath.Join(r.CommonDir, "hooks")) // there may be no such folder
	return slices.ContainsFunc(files, func(file os.DirEntry) bool { return !strings.HasSuffix(file.Name(), ".sample") })
}

// ConfiguredDirs returns every value of core.hooksPath that a worktree sees, as absolute paths. The last is in force.
func ConfiguredDirs(r *gitops.Repo, w gitops.Worktree) ([]string, error) {
	out, err := r.Git.Run(git.Command{Dir: w.Path, Args: []string{"config", "-z", "--type=path", "--get-all", "core.hooksPath"}})
	if git.ExitedWith(err, 1) {
		return nil, nil
	}
	paths := git.Records(out, "\x00")
	for i, path := range paths {
		paths[i] = filepath.Clean(path)
		if !filepath.IsAbs(path) {
			paths[i] = filepath.Join(w.Path, path)
		}
	}
	return paths, err
}

// Include makes one of git's config files include another, and reports whether that changed it.
func Include(r *gitops.Repo, file, included string) (bool, error) {
	if _, err := r.Git.Output(git.Args("config", "--file", file, "--fixed-value", "--get", "include.path", included)); err == nil {
		return false, nil
	}
	err := r.Git.Write(git.Args("config", "--file", file, "--add", "include.path", included))
	return err == nil, err
}

// DropInclude undoes Include for the files that match a regular expression, and reports whether there was one.
func DropInclude(r *gitops.Repo, file, pattern string) (bool, error) {
	if _, err := r.Git.Output(git.Args("config", "--file", file, "--get", "include.path", pattern)); git.ExitedWith(err, 1) {
		return false, nil
	}
	err := r.Git.Write(git.Args("config", "--file", file, "--unset-all", "include.path", pattern))
	return err == nil, err
}
