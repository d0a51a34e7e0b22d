package gitops

import (
	"path/filepath"
	"slices"
	"strings"
)

// PathsMeant lists what a typed path may mean, from the root, the likelier first.
func (r *Repo) PathsMeant(typed string) []string {
	meanings := []string{typed, filepath.Join(r.Prefix, typed)}
	if filepath.IsAbs(typed) {
		if folder, err := filepath.EvalSymlinks(filepath.Dir(typed)); err == nil {
			typed = filepath.Join(folder, filepath.Base(typed))
		}
		inside, err := filepath.Rel(r.Root, typed)
		if err != nil {
			return nil // it is on another drive
		}
		meanings = []string{inside}
	} else if typed == "." || strings.HasPrefix(filepath.ToSlash(typed), "./") {
		slices.Reverse(meanings)
	}
	var paths []string
	for _, meaning := range meanings {
		if filepath.IsLocal(meaning) {
			paths = append(paths, filepath.ToSlash(filepath.Clean(meaning)))
		}
	}
	return paths
}
