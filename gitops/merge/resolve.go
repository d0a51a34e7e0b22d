package merge

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"gitgm/gitops"
)

// Resolver may resolve a conflict. It returns what is to stand at the conflict's paths, or nothing to leave it
// to the next resolver. The zero Blob deletes a file, and [gitops.Objects.Hold] names new content.
type Resolver func(sides Sides, conflict Conflict) ([]gitops.File, error)

// NamedResolvers are the resolvers of a merge whose verdict is remembered on disk. The zero value is none.
type NamedResolvers struct {
	// Name is part of the cache's key, so it must change whenever the resolvers would answer differently.
	Name string
	List []Resolver
}

// Sides is what a Resolver may read.
type Sides struct {
	// Objects reads the three versions of a conflict.
	Objects      *gitops.Objects
	Ours, Theirs gitops.Files

	// marked merges a file again, with the base's lines between its markers too.
	marked func(Conflict) (remerged, error)
	// known has the versions that are read already.
	known map[gitops.OID][]byte
}

// remerged is a file that was merged again. It is zero if the merge has no such file.
type remerged struct {
	content []byte
	mode    gitops.Mode
	// isSwapped is set for a conflict that a caller has handed on with its sides changed over.
	isSwapped bool
}

// KeepOurs resolves a conflict by keeping our version, if pick takes each of its unmerged paths.
func KeepOurs(pick func(path string) bool) Resolver {
	return func(sides Sides, conflict Conflict) ([]gitops.File, error) {
		for _, path := range Unmerged(conflict) {
			if !pick(path) {
				return nil, nil
			}
		}
		return filesAt(sides.Ours, conflict.Paths)
	}
}

// sidesOf returns the Sides of each request. The first resolver that asks for
// [Sides.Remainder] has all those with a conflict merged again, by one process.
func sidesOf(r *gitops.Repo, requests []Request, results []Result) []Sides {
	var conflicted []Request
	mergeAgain := sync.OnceValues(func() ([]Result, error) { return mergeTree(r, Scratch, "diff3", conflicted) })
	sides := make([]Sides, len(requests))
	for i, req := range requests {
		sides[i] = Sides{Objects: r.Objects, Ours: r.FilesAt(req.Ours), Theirs: r.FilesAt(req.Theirs)}
		if results[i].Clean() {
			continue
		}
		position := len(conflicted)
		conflicted = append(conflicted, req)
		sides[i].marked = func(conflict Conflict) (remerged, error) {
			again, err := mergeAgain()
			if err != nil {
				return remerged{}, err
			}
			return markedIn(r, again[position], conflict)
		}
	}
	return sides
}

func markedIn(r *gitops.Repo, merged Result, conflict Conflict) (remerged, error) {
	blob, err := r.FilesAt(merged.Tree).Blob(conflict.Path)
	if err != nil || !blob.IsFile() {
		return remerged{}, err
	}
	content, err := r.Objects.ReadBlob(blob.ID)
	isSwapped := slices.ContainsFunc(merged.Conflicts, func(c Conflict) bool { return c.Ours == conflict.Theirs })
	return remerged{content: content, mode: blob.Mode, isSwapped: isSwapped}, err
}

func filesAt(side gitops.Files, paths []string) ([]gitops.File, error) {
	var files []gitops.File
	for _, path := range paths {
		blob, err := side.Blob(path)
		if err != nil {
			return nil, err
		}
		files = append(files, gitops.File{Path: path, Blob: blob})
	}
	return files, nil
}

// resolve applies a request's resolvers and pinned paths to what git made of it.
func resolve(r *gitops.Repo, req Request, sides Sides, merged Result) (Result, error) {
	if len(req.Resolvers) == 0 && len(req.Pinned) == 0 {
		return merged, nil
	}
	keepPinned := KeepOurs(func(path string) bool { return slices.Contains(req.Pinned, path) })
	resolvers := append([]Resolver{keepPinned}, req.Resolvers...)

	var result Result
	var edits []gitops.File
	for _, conflict := range merged.Conflicts {
		files, err := firstResolution(resolvers, sides, conflict)
		if err != nil {
			return Result{}, err
		}
		if len(files) == 0 {
			result.Conflicts = append(result.Conflicts, conflict)
			continue
		}
		result.Resolved = append(result.Resolved, conflict)
		edits = append(edits, files...)
	}
	pinned, err := filesAt(sides.Ours, req.Pinned)
	if err != nil {
		return Result{}, err
	}
	result.Tree, err = req.Store.editTree(r, merged.Tree, append(edits, pinned...))
	return result, err
}

func firstResolution(resolvers []Resolver, sides Sides, conflict Conflict) ([]gitops.File, error) {
	for _, resolver := range resolvers {
		files, err := resolver(sides, conflict)
		if err != nil {
			return nil, fmt.Errorf("cannot resolve the conflict in %s: %w", conflict.Path, err)
		}
		if len(files) > 0 {
			return files, nil
		}
	}
	return nil, nil
}

// editTree stores a tree with these files in place of its own. Of two at one path, the later counts.
func (s Store) editTree(r *gitops.Repo, tree gitops.OID, files []gitops.File) (gitops.OID, error) {
	if len(files) == 0 {
		return tree, nil
	}
	write := func(kind string, content []byte) (gitops.OID, error) {
		command, err := s.command(r, "hash-object", "-w", "-t", kind, "--stdin")
		if err != nil {
			return "", err
		}
		command.Stdin = content
		id, err := r.Git.Run(command)
		return gitops.OID(strings.TrimSpace(string(id))), err
	}
	var changes []gitops.Change
	for _, file := range files {
		if content, isHeld := r.Objects.Held(file.ID); isHeld {
			if _, err := write("blob", content); err != nil {
				return "", err
			}
		}
		changes = append(changes, gitops.Change{Path: file.Path, New: file.Blob})
	}
	edited, err := r.Objects.EditTree(tree, changes, write)
	return r.Objects.OrEmptyTree(edited), err
}
