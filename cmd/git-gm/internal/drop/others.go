package drop

import (
	"maps"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/save"
)

// remaining lists the local branches that stay, by name.
func (d *dropper) remaining(removals []*removal) map[string]gitops.OID {
	tips := map[string]gitops.OID{}
	for _, ref := range d.state.Refs {
		if branch, isLocal := strings.CutPrefix(ref.Name, gitops.LocalPrefix); isLocal && !ref.Broken {
			tips[branch] = ref.ID
		}
	}
	for _, r := range going(removals) {
		delete(tips, r.Branch)
	}
	return tips
}

// tellStacked is for the lanes that build on those that go. They keep every commit.
func (d *dropper) tellStacked(removals []*removal) error {
	if len(removals) == 0 {
		return nil
	}
	local, _ := d.state.Refs.Find(gitops.LocalPrefix + d.base.Branch)
	bases, err := d.repo.Independent(d.base.ID, local.ID)
	if err != nil {
		return err
	}
	remaining := d.remaining(removals)
	heads := slices.Collect(maps.Values(remaining))
	for _, r := range removals {
		if r.Head != "" && r.lane != nil {
			heads = append(heads, r.Head)
		}
	}
	unmerged, err := d.repo.Commits(heads, bases)
	if err != nil {
		return err
	}
	graph := gitops.NewGraph(unmerged)
	for _, r := range removals {
		own := gitops.NewGraph(graph.Reach(r.Head))
		for _, name := range slices.Sorted(maps.Keys(remaining)) {
			theirs := graph.Reach(remaining[name])
			shared := slices.IndexFunc(theirs, func(c gitops.Commit) bool { return own.Has(c.ID) })
			switch {
			case shared < 0:
			case r.hasLanded && !d.opts.DryRun:
				landed.Note(d.repo, bases, theirs[shared].ID, r.Head)
			case !r.hasLanded && theirs[shared].ID == r.Head:
				r.notice("%s builds on %s, and keeps its commits", name, r.Lane)
			}
		}
	}
	return nil
}

// clearSnapshots deletes those whose content the base or a local branch has, or has had.
// A remote's branch is not relied on, since the remote may have deleted it.
func (d *dropper) clearSnapshots(removals []*removal) {
	if d.clears == nil {
		return
	}
	holders := slices.Collect(maps.Values(d.remaining(removals)))
	var fresh []string
	for _, r := range removals {
		fresh = append(fresh, r.Snapshot)
		// What such a lane has had, it has changed or landed.
		if r.hasLanded && r.lane != nil {
			holders = append(holders, r.Head)
		}
	}
	snapshots := slices.DeleteFunc(save.Snapshots(d.state.Refs), func(ref gitops.Ref) bool { return !d.clears(ref) || slices.Contains(fresh, ref.Name) })
	needed := landed.OnlyCopies(d.repo, d.base.ID, holders, snapshots)
	snapshots = slices.DeleteFunc(slices.Clone(snapshots), func(ref gitops.Ref) bool { return slices.Contains(needed, ref) })
	var failed map[string]error
	if !d.opts.DryRun {
		failed = gitops.DeleteRefs(d.repo, snapshots)
	}
	for _, ref := range snapshots {
		if failed[ref.Name] == nil {
			d.result.Cleared = append(d.result.Cleared, ref.Name)
		}
	}
}
