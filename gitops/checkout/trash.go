package checkout

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"

	"gitgm/gitops"
	"gitgm/gitops/internal/gitdir"
)

// farSuffix ends the name of a discarded folder that stays on its own disk. A link in the trash leads to it.
const farSuffix = ".gm-trash"

func trashOf(r *gitops.Repo) string {
	return filepath.Join(filepath.Dir(r.Store.StateDir()), "trash")
}

// Discard takes a linked worktree away in one step, whatever files it has: the caller has kept those that matter.
// So no kill leaves half a worktree, which would look like deleted files. [EmptyTrash] frees the space.
func Discard(r *gitops.Repo, w gitops.Worktree) error {
	if w.GitDir == r.CommonDir || IsInside(w.Path, r.CommonDir) {
		return fmt.Errorf("%s holds the repository itself", w.Path)
	}
	if err := moveToTrash(r, w.Path); err != nil {
		return err
	}
	return Unlist(r, w)
}

// Unlist has git forget a linked worktree whose folder is gone. It does nothing to any other.
func Unlist(r *gitops.Repo, w gitops.Worktree) error {
	isListed := filepath.Dir(w.GitDir) == filepath.Join(r.CommonDir, "worktrees") && exists(w.GitDir)
	if !isListed || exists(gitdir.Checkout(w.GitDir)) || filepath.Base(gitdir.Checkout(w.GitDir)) != filepath.Base(w.Path) {
		return nil
	}
	return moveToTrash(r, w.GitDir)
}

// IsInside reports whether a path lies below a folder.
func IsInside(folder, path string) bool {
	return strings.HasPrefix(path, folder+string(filepath.Separator))
}

func moveToTrash(r *gitops.Repo, dir string) error {
	if err := os.MkdirAll(trashOf(r), 0o777); err != nil {
		return err
	}
	name := rand.Text()
	place := filepath.Join(trashOf(r), name)
	err := os.Rename(dir, place)
	if !errors.Is(err, syscall.EXDEV) {
		return err
	}
	beside := filepath.Join(filepath.Dir(dir), "."+name+farSuffix)
	if err := os.Symlink(beside, place); err != nil {
		return err
	}
	return os.Rename(dir, beside)
}

// EmptyTrash deletes all that was discarded, also by a process that was killed. The caller keeps others from discarding meanwhile.
func EmptyTrash(r *gitops.Repo) error {
	trash := trashOf(r)
	var folders []string
	discarded, _ := os.ReadDir(trash) // there may be none
	for _, entry := range discarded {
		folder := filepath.Join(trash, entry.Name())
		target, err := os.Readlink(folder)
		if err != nil {
			folders = append(folders, folder)
		} else if strings.HasSuffix(target, farSuffix) {
			folders = append(folders, target)
		}
	}
	// Nearly all the time goes to the system's deleting of files, which can be done side by side.
	var deletions errgroup.Group
	deletions.SetLimit(2 * runtime.NumCPU())
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // it may be gone
		for _, entry := range entries {
			deletions.Go(func() error {
				_ = os.RemoveAll(filepath.Join(folder, entry.Name())) // what stays is tried again below
				return nil
			})
		}
	}
	err := deletions.Wait()
	for _, folder := range folders {
		err = errors.Join(err, removeWithReadOnly(folder))
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(trash)
}
