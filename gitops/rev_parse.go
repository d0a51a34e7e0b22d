package gitops

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
)

// ResolveCommit turns anything that git accepts as a revision into a commit.
func (r *Repo) ResolveCommit(revision string) (OID, error) {
	id, err := r.Git.Output(git.Args("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}"))
	if git.ExitedWith(err, 1) {
		return "", fmt.Errorf("%q names no commit in this repository", revision)
	}
	return OID(id), err
}

// TreeOf returns a commit's tree.
func (r *Repo) TreeOf(commit OID) (OID, error) {
	id, err := r.Git.Output(git.Args("rev-parse", "--verify", string(r.Objects.OrEmptyTree(commit))+"^{tree}"))
	return OID(id), err
}

// ReadRef returns what a ref points at now, or "" if there is no such ref. A damaged ref is an error.
func (r *Repo) ReadRef(name string) (OID, error) {
	file := r.refFile(name)
	existed := isFile(file)
	// Git replaces such a file in one step, and it goes before a packed ref. Any other content is for git to read.
	id := gitdir.FirstLine(file)
	if r.Objects.isObjectName(id) && strings.Trim(id, "0") != "" {
		return OID(id), nil
	}
	id, err := r.Git.Output(git.Args("rev-parse", "--verify", "--quiet", name))
	switch {
	case git.ExitedWith(err, 1) && existed:
		return "", fmt.Errorf("the file %s in git's folder names no commit", name)
	case git.ExitedWith(err, 1):
		return "", nil
	}
	return OID(id), err
}

// ListedRef is ReadRef as of the listing that Refs remembers.
func (r *Repo) ListedRef(name string) (OID, error) {
	refs, err := r.Refs()
	if err != nil {
		return "", err
	}
	for _, ref := range refs {
		if ref.Name == name {
			return ref.ID, nil
		}
	}
	// Git leaves a damaged ref out of the listing, as if there were none.
	if isFile(r.refFile(name)) {
		return r.ReadRef(name)
	}
	return "", nil
}

// refFile is where git keeps a ref that is not packed.
func (r *Repo) refFile(name string) string {
	return filepath.Join(r.CommonDir, filepath.FromSlash(name))
}

func isFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && !info.IsDir()
}
