package gates

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
)

// judgeCommit gives the verdict of Judge on what is staged. To look at every file of every worktree is most of the work in a
// large repository, so of a worktree that has changed nothing within the commit's reach, the rest is taken as last seen.
func (p *Project) judgeCommit(opts CheckOptions, chosen []gate.Gate) (*Subject, *Result, error) {
	c, err := p.readCommit()
	if err != nil {
		return nil, nil, err
	}
	isPartial := c.readWithinReach(opts)
	for {
		s, err := withOptions(c.subject(c.search.Lanes().List), opts)
		if err != nil {
			return nil, nil, err
		}
		result := Judge(s, chosen)
		// Who came first, and the next step, may depend on any file of a lane that a finding names.
		readAgain := c.search.Read(nil, func(other *gitops.Lane) bool {
			isNeeded := isPartial[other.Name] && result.names(other.Name)
			if isNeeded {
				delete(isPartial, other.Name)
			}
			return isNeeded
		})
		if !readAgain {
			return s, result, nil
		}
	}
}

// readWithinReach reads the other worktrees, and returns the names of the lanes that it has not read whole.
func (c *commit) readWithinReach(opts CheckOptions) (isPartial map[string]bool) {
	reach, isBounded := c.reach(opts)
	if !isBounded {
		c.search.Read(nil, everyLane)
		return nil
	}
	c.search.Read(reach.Paths(), everyLane)
	isPartial = map[string]bool{}
	newNames := c.newNames()
	c.search.Read(nil, func(other *gitops.Lane) bool {
		// An old claim stands only while its lane has work.
		hasWork := other.State == gitops.Active && len(other.Changes) > 0
		claimMayLapse := !hasWork && c.project.Claims().HasAny(other)
		isNeeded := claimMayLapse || reach.Meets(other) || hasAnyName(other.Worktree, newNames)
		isPartial[other.Name] = !isNeeded
		return isNeeded
	})
	return isPartial
}

func (c *commit) reach(opts CheckOptions) (*overlap.Reach, bool) {
	repo := c.project.Repo()
	worktrees, _ := repo.Worktrees() // the search began with them
	isLarge := func(w gitops.Worktree) bool { return w.Path != repo.Root && uncommitted.IsLarge(repo, w) }
	if opts.Stage != Working || len(c.staged) >= gate.ManyFiles || !slices.ContainsFunc(worktrees, isLarge) {
		return nil, false
	}
	alone := c.subject(nil)
	if alone.Resolving() || alone.ChangesPlan() || alone.MayAddFunctions() {
		return nil, false
	}
	return overlap.ReachOf(alone)
}

// newNames lists, for each file that the commit adds, the first part of its path that is new.
func (c *commit) newNames() []string {
	head := c.project.Repo().FilesAt(c.before.Head)
	var names []string
	for _, change := range c.staged {
		if !change.IsAddition() {
			continue
		}
		name := change.Path
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if entry, _ := head.Entry(folder); !entry.Exists() { // what cannot be read counts as new
				name = folder
			}
		}
		names = append(names, name)
	}
	return slices.Compact(names)
}

// hasAnyName reports whether a worktree has one of some names in any case, if only as an empty folder, which no status shows.
func hasAnyName(w gitops.Worktree, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		entries, _ := fs.ReadDir(os.DirFS(w.Path), path.Dir(name)) // it may lack the folder
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), path.Base(name)) })
	})
}

// names reports whether a finding, waived or not, is about another lane.
func (r *Result) names(lane string) bool {
	isAbout := func(f Finding) bool {
		return slices.ContainsFunc(f.Related, func(related Related) bool { return related.Lane == lane })
	}
	return slices.ContainsFunc(r.Findings, isAbout) || slices.ContainsFunc(r.Waived, func(w Waived) bool { return isAbout(w.Finding) })
}
