package gitops

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gitgm/gitops/internal/git"
)

// Index is the index of the Repo's own worktree, or a temporary one.
type Index struct {
	repo *Repo
	file string // empty for the worktree's own
}

// Index returns the worktree's own index. In a git hook, that is the one being committed.
func (r *Repo) Index() Index { return Index{repo: r} }

// CopyIndex makes a temporary copy of the worktree's index. The caller removes it.
func (r *Repo) CopyIndex() (Index, error) {
	content, err := os.ReadFile(filepath.Join(r.GitDir, "index"))
	if err != nil {
		return Index{}, err
	}
	file, err := os.CreateTemp(r.GitDir, "gm-index-")
	if err != nil {
		return Index{}, err
	}
	copied := Index{repo: r, file: file.Name()}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Close()); err != nil {
		copied.Remove()
		return Index{}, fmt.Errorf("cannot copy the index: %w", err)
	}
	return copied, nil
}

// Remove deletes a temporary index.
func (x Index) Remove() {
	if x.file != "" {
		_ = os.Remove(x.file) // if it stays it is only clutter
	}
}

// Env makes git and its hooks use this index.
func (x Index) Env() []string {
	if x.file == "" {
		return nil
	}
	return []string{"GIT_INDEX_FILE=" + x.file}
}

// Staged compares the index with a commit.
func (x Index) Staged(head OID) ([]Change, error) {
	tree := string(x.repo.Objects.OrEmptyTree(head))
	args := slices.Concat([]string{"diff-index", "--cached", "--ita-invisible-in-index"}, rawDiffFlags, []string{tree, "--"})
	return runDiff(x.repo.Git, git.Command{Env: x.Env(), Args: args})
}

// Apply gives each path the New side of its change. Git must have those blobs.
func (x Index) Apply(changes []Change) error {
	var entries []byte
	for _, change := range changes {
		// Mode 0 removes the path, whatever the id.
		id := cmp.Or(change.New.ID, x.repo.Objects.EmptyTree())
		entries = fmt.Appendf(entries, "%o %s\t%s\x00", change.New.Mode, id, change.Path)
	}
	return x.update(entries, "-z", "--index-info")
}

// Add makes the index hold these files as the worktree does. Unlike "git add" it takes no name for a pattern.
func (x Index) Add(files []Uncommitted) error {
	var gone, present []byte
	for _, file := range files {
		if file.DiskMode == 0 {
			gone = append(gone, file.Path+"\x00"...)
		} else {
			present = append(present, file.Path+"\x00"...)
		}
	}
	if err := x.update(gone, "--force-remove", "-z", "--stdin"); err != nil {
		return err
	}
	return x.update(present, "--add", "--remove", "--replace", "-z", "--stdin")
}

func (x Index) update(input []byte, flags ...string) error {
	if len(input) == 0 {
		return nil
	}
	_, err := x.repo.Git.Run(git.Command{
		Args:     append([]string{"update-index"}, flags...),
		Env:      x.Env(),
		Stdin:    input,
		Finishes: x.file == "", // only the real index has a lock that could be in anyone's way
	})
	return err
}
