package gitops

import (
	"os"
	"path/filepath"

	"gitgm/gitops/internal/git"
)

// WriteTree stores the tree that results from editing a temporary index, which starts as a commit or a tree.
func (r *Repo) WriteTree(from OID, edit func(Index) error) (OID, error) {
	dir, err := os.MkdirTemp("", "git-gm-index-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	index := Index{repo: r, file: filepath.Join(dir, "index")}
	_, err = r.Git.Run(git.Command{Env: index.Env(), Args: []string{"read-tree", string(r.Objects.OrEmptyTree(from))}})
	if err != nil {
		return "", err
	}
	if err := edit(index); err != nil {
		return "", err
	}
	tree, err := r.Git.Output(git.Command{Env: index.Env(), Args: []string{"write-tree"}})
	return OID(tree), err
}

// TreeWithFiles stores a commit's or a tree's files with these contents in place of theirs. A nil content deletes a file.
func (r *Repo) TreeWithFiles(tree OID, contents map[string][]byte) (OID, error) {
	var changes []Change
	for path, content := range contents {
		change := Change{Path: path}
		if content != nil {
			id, err := r.Git.Output(git.Command{Stdin: content, Args: []string{"hash-object", "-w", "--stdin"}})
			if err != nil {
				return "", err
			}
			change.New = Blob{ID: OID(id), Mode: ModeFile}
		}
		changes = append(changes, change)
	}
	return r.WriteTree(tree, func(index Index) error { return index.Apply(changes) })
}
