package gitops

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
)

// Change is one path that differs between two states. A rename is a deletion and an addition.
// A list of changes is always sorted by path.
type Change struct {
	Path     string
	Old, New Blob
}

// IsAddition reports whether the change makes a file where there was none.
func (c Change) IsAddition() bool { return c.New.Exists() && !c.Old.Exists() }

// AppendKey appends what stands for the change in a cache's key.
func (c Change) AppendKey(key []byte) []byte {
	for _, blob := range [...]Blob{c.Old, c.New} {
		key = binary.BigEndian.AppendUint16(key, uint16(blob.Mode))
		key = append(key, blob.ID...)
	}
	key = append(key, c.Path...)
	return append(key, 0)
}

// Digest stands for a list of changes in a cache's key.
func Digest(changes []Change) string {
	sum := sha256.New()
	var key []byte
	for _, change := range changes {
		key = change.AppendKey(key[:0])
		sum.Write(key)
	}
	return string(sum.Sum(nil))
}

// Paths lists the paths of changes.
func Paths(changes []Change) []string {
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	return paths
}

// ChangeAt finds the change to a path.
func ChangeAt(changes []Change, path string) (Change, bool) {
	i, found := positionOf(changes, path)
	if !found {
		return Change{}, false
	}
	return changes[i], true
}

// HasChange reports whether a path is among the changes.
func HasChange(changes []Change, path string) bool {
	_, found := positionOf(changes, path)
	return found
}

// ChangesIn returns the part of changes that lies in a folder, at any depth.
func ChangesIn(changes []Change, folder string) []Change {
	start, _ := positionOf(changes, folder+"/")
	end, _ := positionOf(changes, folder+"0") // the character after the slash
	return changes[start:end:end]
}

func positionOf(changes []Change, path string) (int, bool) {
	return slices.BinarySearchFunc(changes, path, func(c Change, path string) int { return strings.Compare(c.Path, path) })
}

// SortChanges sorts changes by path, in place, and returns them.
func SortChanges(changes []Change) []Change {
	slices.SortFunc(changes, byPath)
	return changes
}

func byPath(a, b Change) int { return strings.Compare(a.Path, b.Path) }

// Compose gives the net effect of one set of changes followed by another.
func Compose(first, then []Change) []Change {
	if len(then) == 0 {
		return first
	}
	if !slices.IsSortedFunc(then, byPath) {
		then = SortChanges(slices.Clone(then))
	}
	net := make([]Change, 0, len(first)+len(then))
	for _, change := range then {
		before, isAgain := positionOf(first, change.Path)
		net = append(net, first[:before]...)
		first = first[before:]
		if isAgain {
			change.Old = first[0].Old
			first = first[1:]
		}
		if change.Old != change.New {
			net = append(net, change)
		}
	}
	if len(net)+len(first) == 0 {
		return nil
	}
	return append(net, first...)
}

// Reversed returns the changes that undo these.
func Reversed(changes []Change) []Change {
	reversed := make([]Change, len(changes))
	for i, change := range changes {
		reversed[i] = Change{Path: change.Path, Old: change.New, New: change.Old}
	}
	return reversed
}

// Union returns the first changes, with those of the second that are to other paths.
func Union(first, second []Change) []Change {
	union := slices.Clone(first)
	for _, change := range second {
		if !HasChange(first, change.Path) {
			union = append(union, change)
		}
	}
	return SortChanges(union)
}

// OverlappingPaths lists the paths that both sets change, and those where one has a file and the other adds a folder.
func OverlappingPaths(a, b []Change) []string {
	var paths []string
	collect := func(changes, others []Change) {
		for _, change := range changes {
			if _, ok := ChangeAt(others, change.Path); ok {
				paths = append(paths, change.Path)
			}
			if change.Old.Exists() {
				continue
			}
			for _, folder := range foldersAbove(change.Path)[1:] {
				if file, ok := ChangeAt(others, folder); ok && file.New.Exists() {
					paths = append(paths, folder)
				}
			}
		}
	}
	collect(a, b)
	collect(b, a)
	slices.Sort(paths)
	return slices.Compact(paths)
}
