package reach

import (
	"maps"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/sorted"
)

// Place is how far a command reaches into one worktree.
type Place struct {
	// Paths are the files and folders that it names there. "" is the whole worktree.
	Paths []string `json:"paths"`
	// Guessed is set when the command could go anywhere, and does not name this worktree.
	Guessed bool `json:"guessed,omitempty"`
}

// IsWhole reports whether the command reaches all of the worktree.
func (p Place) IsWhole() bool { return slices.Contains(p.Paths, "") }

// Covers reports whether the command reaches a file.
func (p Place) Covers(file string) bool {
	return p.IsWhole() || slices.ContainsFunc(p.Paths, func(named string) bool { return strings.HasPrefix(file+"/", named+"/") })
}

// Join returns the places of two commands, by worktree. A named place counts before a guessed one.
func Join(a, b map[string]Place) map[string]Place {
	joined := map[string]Place{}
	maps.Copy(joined, a)
	for root, at := range b {
		other, both := joined[root]
		switch {
		case !both || other.Guessed:
			joined[root] = at
		case !at.Guessed:
			joined[root] = Place{Paths: sorted.Union(other.Paths, at.Paths)}
		}
	}
	return joined
}
