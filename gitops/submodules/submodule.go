// Package submodules opens submodules, and tells whether their commits are published.
package submodules

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/remotes"
)

// GitDirs finds the submodules' git folders that lie in a worktree's own, and so go with it. It gives each its name.
func GitDirs(gitDir string) map[string]string {
	found := map[string]string{}
	top := filepath.Join(gitDir, "modules")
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
	if gitops.GitDirOf(dir) == "" {
		return nil, nil
	}
	return gitops.Open(r.Git.Context, gitops.OpenOptions{Dir: dir})
}

// List lists those that a commit points to.
func List(r *gitops.Repo, commit gitops.OID) ([]gitops.File, error) {
	if listed, err := r.FilesAt(commit).Blob(".gitmodules"); err != nil || !listed.Exists() {
		return nil, err
	}
	out, err := r.Git.Run(git.Command{Args: []string{"ls-tree", "-r", "-d", "-z", "--full-tree", string(commit)}})
	var found []gitops.File
	for _, record := range git.Records(out, "\x00") {
		facts, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(facts) // mode, type, id
		if blob := gitops.ParseBlob(fields[0], fields[2]); blob.Mode == gitops.ModeSubmodule {
			found = append(found, gitops.File{name, blob})
		}
	}
	return found, err
}

// IsPublished reports whether a remote has a commit. It asks the remotes only when this clone's record says no,
// as it does of a commit that a tag alone holds, or in a single-branch clone.
func IsPublished(r *gitops.Repo, commit gitops.OID) (bool, error) {
	lacking, err := r.RevList([]gitops.OID{commit}, "--max-count=1", "--not", "--remotes")
	if err != nil || len(lacking) == 0 {
		return err == nil, err
	}
	if r.IsShallowEdge(commit) {
		return true, nil
	}
	revisions := []gitops.OID{commit}
	config := r.Config()
	for _, remote := range config.Remotes() {
		for _, tip := range remoteTips(r, remote) {
			revisions = append(revisions, "^"+tip)
		}
	}
	lacking, err = r.RevList(revisions, "--max-count=1")
	return len(lacking) == 0 && err == nil, err
}

// remoteTips lists the commits of this clone at which a remote has a branch or a tag. One that does not answer has none.
func remoteTips(r *gitops.Repo, remote string) []gitops.OID {
	out, _ := remotes.ListRemote(r, "--heads", "--tags", "--", remote)
	var tips []gitops.OID
	for _, line := range git.Records(out, "\n") {
		id, _, _ := strings.Cut(line, "\t")
		if r.Objects.HasCommit(gitops.OID(id)) {
			tips = append(tips, gitops.OID(id))
		}
	}
	return tips
}
