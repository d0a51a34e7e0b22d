package gitops

import (
	"fmt"
	"strings"

	"gitgm/gitops/internal/git"
)

// Base is the branch that lanes merge into.
type Base struct {
	Name   string // as a user would type it: origin/main
	Branch string // without a remote: main
	ID     OID    // empty before the first commit
}

// IsLocal reports whether the base is a local branch, and not a remote's.
func (b Base) IsLocal() bool { return b.Branch != "" && b.Name == b.Branch }

var usualBases = []string{"main", "master", "trunk"}

// FindBase resolves a base by name. With no name it takes the remote's HEAD;
// else main, master or trunk; else the main worktree's branch.
func (r *Repo) FindBase(name string) (Base, error) {
	refs, err := r.Refs()
	if err != nil {
		return Base{}, err
	}
	config, err := r.config()
	if err != nil {
		return Base{}, err
	}
	if name != "" {
		return namedBase(r, name, refs, config)
	}
	var candidates []string
	for _, remote := range config.Remotes() {
		if head, ok := refs.Find(RemotePrefix + remote + "/HEAD"); ok {
			candidates = append(candidates, head.Target)
		}
		for _, branch := range usualBases {
			candidates = append(candidates, RemotePrefix+remote+"/"+branch)
		}
	}
	for _, branch := range usualBases {
		candidates = append(candidates, LocalPrefix+branch)
	}
	// A bare clone's HEAD is its remote's.
	if r.Root == "" {
		head, _ := r.Git.Output(git.Args("symbolic-ref", "--quiet", "HEAD")) // a detached HEAD names no branch
		candidates = append([]string{head}, candidates...)
	}
	if base, ok := firstBase(refs, config, candidates...); ok {
		return base, nil
	}
	if base, ok := singleBranchBase(refs, config); ok {
		return base, nil
	}
	worktrees, err := r.Worktrees()
	if err != nil || len(worktrees) == 0 {
		return Base{Name: "HEAD"}, err
	}
	main := worktrees[0]
	if main.Branch == "" {
		return Base{Name: "HEAD", ID: main.Head}, nil
	}
	return Base{Name: main.Branch, Branch: main.Branch, ID: main.Head}, nil
}

// singleBranchBase serves a clone of one branch that is not the remote's HEAD. Work is measured
// from what the remote has. The Base has no Branch, for that one is a lane like any other, and is pushed.
func singleBranchBase(refs Refs, config Config) (Base, bool) {
	for _, remote := range config.Remotes() {
		if refspecs := config.All("remote." + remote + ".fetch"); len(refspecs) == 1 {
			_, target, _ := strings.Cut(refspecs[0], ":")
			if base, ok := firstBase(refs, config, target); ok && strings.HasPrefix(target, RemotePrefix) {
				return Base{Name: base.Name, ID: base.ID}, true
			}
		}
	}
	return Base{}, false
}

func namedBase(r *Repo, name string, refs Refs, config Config) (Base, error) {
	// A committed "origin/main" or "main" must work in a clone that has only the other.
	candidates := []string{name, LocalPrefix + name, RemotePrefix + name}
	for _, remote := range config.Remotes() {
		candidates = append(candidates, RemotePrefix+remote+"/"+name)
	}
	if branch, ok := strings.CutPrefix(name, "origin/"); ok {
		candidates = append(candidates, LocalPrefix+branch)
	}
	if base, ok := firstBase(refs, config, candidates...); ok {
		return base, nil
	}
	if len(refs) == 0 {
		return Base{Name: name, Branch: strings.TrimPrefix(name, "origin/")}, nil
	}
	id, err := r.ResolveCommit(name)
	if err != nil {
		return Base{}, fmt.Errorf("base: %w: fetch it, or name another", err)
	}
	return Base{Name: name, ID: id}, nil
}

func firstBase(refs Refs, config Config, candidates ...string) (Base, bool) {
	for _, candidate := range candidates {
		if ref, ok := refs.Find(candidate); ok {
			name, branch := config.BranchNames(ref.Name)
			return Base{Name: name, Branch: branch, ID: ref.ID}, true
		}
	}
	return Base{}, false
}
