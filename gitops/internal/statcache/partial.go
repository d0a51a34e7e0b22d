package statcache

import (
	"path"
	"slices"
	"time"

	"gitgm/gitops"
)

// smallWorktree is a number of paths that costs too little to be worth leaving unchecked.
const smallWorktree = 2000

// partialRecord is a large worktree's fullRecord without the stat data, which is most of what there is to load.
type partialRecord struct {
	Guard  string
	Status gitops.Status
	// Checked is when every path was last checked.
	Checked time.Time
}

func (c *cache) savePartial(record fullRecord) {
	if record.Watched.len() <= smallWorktree {
		c.entry("partial").Remove() // it may have been large
		return
	}
	c.entry("partial").Store(partialRecord{Guard: record.Guard, Status: record.Status, Checked: c.stamper.began})
}

// IsLarge reports whether a worktree was last seen with so many paths that a focus spares work.
func IsLarge(r *gitops.Repo, w gitops.Worktree) bool {
	c := cache{Request: Request{Worktree: w}, repo: r}
	return c.entry("partial").Load(&partialRecord{})
}

// partial returns the status as last seen, with the paths in focus up to date. It reports false if only a full check will do.
func (c *cache) partial() (gitops.Status, bool) {
	if c.Focus == nil || c.guard == "" {
		return gitops.Status{}, false
	}
	var record partialRecord
	entry := c.entry("partial")
	if !entry.Load(&record) || record.Guard != c.guard || record.Checked.After(c.stamper.began) {
		return gitops.Status{}, false
	}
	asked := scope{}
	since := newChangesSince(c.stamper, record.Checked)
	for _, file := range c.Focus {
		if since.has(file) && !c.isAsBefore(record.Status, file) {
			asked[file] = true
		}
	}
	if len(asked) == 0 {
		return record.Status, true
	}
	// Another worktree gets a full check, which then serves every later request. The Repo's own changes at each edit.
	if c.Worktree.Path != c.repo.Root || !c.canName(asked) {
		return gitops.Status{}, false
	}
	var err error
	record.Status, err = c.askAgain(record.Status, asked)
	if err != nil {
		return gitops.Status{}, false // the full check reports it
	}
	entry.Store(record)
	return record.Status, true
}

// changesSince tells which paths may have changed since a time.
type changesSince struct {
	stamper stamper
	known   map[string]bool
}

func newChangesSince(s stamper, then time.Time) changesSince {
	// Seen from that time, whatever has changed since is unsettled.
	s.began = then
	return changesSince{stamper: s, known: map[string]bool{}}
}

// has also looks at the folders above a path, in which one that came or went shows.
func (c changesSince) has(name string) bool {
	changed, isKnown := c.known[name]
	if !isKnown {
		mark, isFolder := c.stamper.stamp(name)
		changed = mark == unsettled || isFolder && c.hasNewRules(name) || name != path.Dir(name) && c.has(path.Dir(name))
		c.known[name] = changed
	}
	return changed
}

// hasNewRules finds a rule file that was written in place, which leaves its folder as it was.
func (c changesSince) hasNewRules(folder string) bool {
	return slices.ContainsFunc(ruleFiles, func(name string) bool {
		mark, _ := c.stamper.stamp(path.Join(folder, name))
		return mark == unsettled
	})
}

// isAsBefore spares asking git between one edit of a file and the next.
func (c *cache) isAsBefore(last gitops.Status, file string) bool {
	status, listed := gitops.UncommittedAt(last.Uncommitted, file)
	return listed && c.IsStillUnstaged(status)
}
