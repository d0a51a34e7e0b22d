package gitops

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gitgm/gitops/internal/git"
)

// TreeWithFiles stores a commit's or a tree's files with these contents in place of theirs. A nil content deletes a file.
func (r *Repo) TreeWithFiles(tree OID, contents map[string][]byte) (OID, error) {
	var entries []byte
	for path, content := range contents {
		if content == nil {
			entries = fmt.Appendf(entries, "0 %s\t%s\x00", strings.Repeat("0", len(tree)), path)
			continue
		}
		id, err := r.Git.Run(git.Command{Stdin: content, Args: []string{"hash-object", "-w", "--stdin"}})
		if err != nil {
			return "", err
		}
		entries = fmt.Appendf(entries, "%o %s\t%s\x00", ModeFile, strings.TrimSpace(string(id)), path)
	}
	return r.TreeViaIndex(tree, func(env []string) error { return r.PutInIndex(env, entries) })
}

// TreeViaIndex stores the tree that results from changing a temporary index, which starts as a commit or a tree.
func (r *Repo) TreeViaIndex(from OID, edit func(env []string) error) (OID, error) {
	dir, err := os.MkdirTemp("", "git-gm-index-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(dir, "index")}
	if _, err := r.Git.Run(git.Command{Env: env, Args: []string{"read-tree", string(r.Objects.OrEmptyTree(from))}}); err != nil {
		return "", err
	}
	if err := edit(env); err != nil {
		return "", err
	}
	out, err := r.Git.Run(git.Command{Env: env, Args: []string{"write-tree"}})
	return OID(strings.TrimSpace(string(out))), err
}

// PutInIndex sets entries, each "MODE ID\tPATH\x00", in the index that env names.
func (r *Repo) PutInIndex(env []string, entries []byte) error {
	_, err := r.Git.Run(git.Command{Env: env, Stdin: entries, Finishes: env == nil, Args: []string{"update-index", "-z", "--index-info"}})
	return err
}
