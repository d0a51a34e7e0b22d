package gitops

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gitgm/gitops/internal/git"
)

// moduleFolders finds the submodules' git folders that lie in a worktree's own, and so go with it. It gives each its name.
func moduleFolders(gitDir string) map[string]string {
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
		for inner, innerName := range moduleFolders(dir) {
			found[inner] = found[dir] + "/" + innerName
		}
		return fs.SkipDir
	})
	return found
}

// hasOwnCommits reports whether a git folder holds a commit that none of its remotes is known to have, or cannot be read.
func (r *Repo) hasOwnCommits(gitDir string) bool {
	// Its worktree may be gone.
	env := []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + gitDir}
	out, err := r.Git.Run(git.Command{Dir: gitDir, Env: env, Args: []string{"rev-list", "--max-count=1", "--all", "--not", "--remotes"}})
	return err != nil || len(out) > 0
}

// OpenSubmodule opens a submodule of a worktree, and returns nil if it is not checked out. The caller closes it.
func (r *Repo) OpenSubmodule(worktree, name string) (*Repo, error) {
	dir := filepath.Join(worktree, filepath.FromSlash(name))
	if gitDirOf(dir) == "" {
		return nil, nil
	}
	return Open(r.Git.Context, OpenOptions{Dir: dir})
}

// Submodules lists those that a commit points to.
func (r *Repo) Submodules(commit OID) ([]File, error) {
	if listed, err := r.Objects.BlobAt(commit, ".gitmodules"); err != nil || !listed.Exists() {
		return nil, err
	}
	out, err := r.Git.Run(git.Command{Args: []string{"ls-tree", "-r", "-d", "-z", "--full-tree", string(commit)}})
	var found []File
	for _, record := range git.Records(out, "\x00") {
		facts, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(facts) // mode, type, id
		if blob := parseBlob(fields[0], fields[2]); blob.Mode == ModeSubmodule {
			found = append(found, File{name, blob})
		}
	}
	return found, err
}

// IsPublished reports whether a remote has a commit. It asks the remotes only when this clone's record says no,
// as it does of a commit that a tag alone holds, or in a single-branch clone.
func (r *Repo) IsPublished(commit OID) (bool, error) {
	lacking, err := r.revList([]OID{commit}, "--max-count=1", "--not", "--remotes")
	if err != nil || len(lacking) == 0 {
		return err == nil, err
	}
	if r.IsShallowEdge(commit) {
		return true, nil
	}
	revisions := []OID{commit}
	config, _ := r.Config()
	for _, remote := range config.Remotes() {
		for _, tip := range r.remoteTips(remote) {
			revisions = append(revisions, "^"+tip)
		}
	}
	lacking, err = r.revList(revisions, "--max-count=1")
	return len(lacking) == 0 && err == nil, err
}

// remoteTips lists the commits of this clone at which a remote has a branch or a tag. One that does not answer has none.
func (r *Repo) remoteTips(remote string) []OID {
	out, _ := r.listRemote("--heads", "--tags", "--", remote)
	var tips []OID
	for _, line := range git.Records(out, "\n") {
		id, _, _ := strings.Cut(line, "\t")
		if r.Objects.HasCommit(OID(id)) {
			tips = append(tips, OID(id))
		}
	}
	return tips
}
