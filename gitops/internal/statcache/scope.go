package statcache

import (
	"maps"
	"path"
	"slices"
)

// scope is a set of paths, each with all that is below it.
type scope map[string]bool

// everything is the whole worktree.
var everything = scope{".": true}

func (s scope) covers(file string) bool {
	for ; !s[file]; file = path.Dir(file) {
		if file == "." {
			return false
		}
	}
	return true
}

// outermost lists the paths that no other covers.
func (s scope) outermost() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return name != "." && s.covers(path.Dir(name)) })
}
