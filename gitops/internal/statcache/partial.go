package statcache

import (
	"path"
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
	if record.Watched.len() > smallWorktree {
		c.entry("partial").Store(partialRecord{Guard: record.Guard, Status: record.Status, Checked: c.stamper.began})
	}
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
	for _, file := range c.Focus {
		if c.changedSince(record.Checked, file) && !c.isAsBefore(record.Status, file) {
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

// changedSince reports whether a file may have changed since a time. One that came or went shows in a folder above it.
func (c *cache) changedSince(then time.Time, file string) bool {
	// Seen from that time, whatever has changed since is unsettled.
	stamper := c.stamper
	stamper.began = then
	for at := file; ; at = path.Dir(at) {
		if mark, _ := stamper.stamp(at); mark == unsettled {
			return true
		}
		if at == path.Dir(at) {
			return false
		}
	}
}

// isAsBefore spares asking git between one edit of a file and the next.
func (c *cache) isAsBefore(last gitops.Status, file string) bool {
	status, listed := gitops.UncommittedAt(last.Uncommitted, file)
	return listed && c.IsStillUnstaged(status)
}
