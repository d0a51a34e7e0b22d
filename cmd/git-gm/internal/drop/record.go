package drop

import (
	"maps"
	"slices"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gitops"
)

// recordName is the journal's record of the lanes that are on their way out.
const recordName = "dropping"

// record is all that it takes to finish a removal. It is written before anything goes.
type record struct {
	Dropped
	// Branch is the local branch to delete, while it stands at Tip.
	Branch string     `json:"branch"`
	Tip    gitops.OID `json:"tip"`
	// GitDir is git's folder for the worktree.
	GitDir string `json:"git_dir"`
	// From is the remote on which RemoteBranch is to be deleted, while it stands at RemoteTip.
	From         string     `json:"from"`
	RemoteBranch string     `json:"remote_branch"`
	RemoteTip    gitops.OID `json:"remote_tip"`
}

func (d *dropper) journal() journal.Journal { return journal.At(d.repo.Store.StateDir()) }

func (d *dropper) loadRecords() map[string]record {
	return journal.Load[map[string]record](d.journal(), recordName)
}

func (d *dropper) keepRecord(r *removal) error {
	if d.opts.DryRun {
		return nil
	}
	d.changing.Lock()
	defer d.changing.Unlock()
	return journal.Update(d.journal(), recordName, func(records *map[string]record) {
		if *records == nil {
			*records = map[string]record{}
		}
		(*records)[r.Lane] = r.record
	})
}

// forgetRecords ends the removals that are done, and those whose lane has gone on since.
func (d *dropper) forgetRecords(done []*removal) {
	if len(d.loadRecords()) == 0 {
		return
	}
	// A record that stays is finished again, which changes nothing.
	_ = journal.Update(d.journal(), recordName, func(records *map[string]record) {
		maps.DeleteFunc(*records, func(name string, left record) bool {
			branch, _ := d.state.Refs.Find(gitops.LocalPrefix + left.Branch)
			return branch.ID != left.Tip || slices.ContainsFunc(done, func(r *removal) bool { return r.Lane == name })
		})
	})
}

// isHalfGone reports whether a killed call has removed so much of a lane that it is no lane of this clone any more.
func (d *dropper) isHalfGone(name string) bool {
	left, found := d.unfinished[name]
	_, hasBranch := d.state.Refs.Find(gitops.LocalPrefix + left.Branch)
	hasWorktree := d.state.Worktrees.Has(left.Worktree)
	wasHere := left.Branch != "" || left.Worktree != ""
	_, isOnRemote := d.state.Refs.Find(gitops.RemotePrefix + name)
	return found && !hasBranch && !hasWorktree && (wasHere || !isOnRemote)
}

// halfGone takes up what killed calls left.
func (d *dropper) halfGone() []*removal {
	var removals []*removal
	for _, name := range slices.Sorted(maps.Keys(d.unfinished)) {
		if d.isHalfGone(name) {
			left := d.unfinished[name]
			removals = append(removals, &removal{record: left, hasLanded: left.Snapshot == ""})
		}
	}
	return removals
}
