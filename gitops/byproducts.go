package gitops

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// DraftSuffix ends the name of a file that git gm is about to rename over another. One that a kill left is nobody's work.
const DraftSuffix = ".gm-new"

const (
	// byproductsFile lies in a worktree's own git folder, and maps paths to their fingerprints.
	byproductsFile = "gm-byproducts.json"
	// maxHashedByproduct is the size past which a file is known by its size and time.
	maxHashedByproduct = 64 << 10
)

// MarkByproducts declares that what a command left in a worktree is nobody's work, but for the paths that isWork picks.
// Status leaves such a file out until it is changed or staged.
func (r *Repo) MarkByproducts(w Worktree, isWork func(path string) bool) error {
	pending, err := r.Status(w)
	pending = slices.DeleteFunc(pending, func(p Pending) bool { return isWork(p.Path) })
	if err != nil || len(pending) == 0 {
		return err
	}
	marked := readByproducts(w)
	for _, p := range pending {
		marked[p.Path] = r.fingerprint(w, p.Path)
	}
	content, _ := json.Marshal(marked) // strings cannot fail
	file := filepath.Join(w.GitDir, byproductsFile)
	if err := os.WriteFile(file+".new", content, 0o666); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}

func readByproducts(w Worktree) map[string]string {
	marked := map[string]string{}
	if content, err := os.ReadFile(filepath.Join(w.GitDir, byproductsFile)); err == nil {
		_ = json.Unmarshal(content, &marked) // without it they count as work, which loses nothing
	}
	return marked
}

func (r *Repo) withoutByproducts(w Worktree, pending []Pending) []Pending {
	if len(pending) == 0 {
		return pending
	}
	marked := readByproducts(w)
	return slices.DeleteFunc(pending, func(p Pending) bool {
		was, ok := marked[p.Path]
		return p.State == Untracked && strings.HasSuffix(p.Path, DraftSuffix) ||
			ok && (p.State == Untracked || p.State == Unstaged) && was == r.fingerprint(w, p.Path)
	})
}

// holdsOnlyByproducts reports whether a worktree that git would call dirty has no work in it.
func (r *Repo) holdsOnlyByproducts(w Worktree) bool {
	if len(readByproducts(w)) == 0 {
		return false
	}
	work, err := r.Status(w)
	return err == nil && len(work) == 0
}

func (r *Repo) fingerprint(w Worktree, path string) string {
	file := filepath.Join(w.Path, filepath.FromSlash(path))
	info, err := os.Lstat(file)
	if err != nil {
		return "gone"
	}
	if info.Mode().IsRegular() && info.Size() <= maxHashedByproduct {
		if content, err := os.ReadFile(file); err == nil {
			return fmt.Sprint(info.Mode(), " ", r.hashObject("blob", content))
		}
	}
	return fmt.Sprint(info.Mode(), " ", info.Size(), " ", info.ModTime().UnixNano())
}
