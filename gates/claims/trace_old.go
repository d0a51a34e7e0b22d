package claims

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/lane"
	"gitgm/prd"
)

// fingerprints gives each finish's, by its id. One that recorded none gets it from its commits, while this clone has those.
func (t *Tracker) fingerprints(finishes []finish) map[string]*landed.Fingerprint {
	prints := map[string]*landed.Fingerprint{}
	var old []finish
	for _, f := range finishes {
		prints[f.ID] = f.Work
		if f.Work == nil && f.Base != "" && f.NoChange == "" {
			old = append(old, f)
		}
	}
	if len(old) == 0 {
		return prints
	}
	entry := t.Repo.Store.Cache("fingerprints")
	var made map[string]landed.Fingerprint
	if !entry.Load(&made) || made == nil {
		made = map[string]landed.Fingerprint{}
	}
	known := len(made)
	for _, f := range old {
		if work, ok := made[f.ID]; ok {
			prints[f.ID] = &work
		} else if work := t.fingerprintOld(f); work != nil {
			prints[f.ID] = work
			made[f.ID] = *work
		}
	}
	if len(made) > known {
		entry.Store(made)
	}
	return prints
}

// fingerprintOld is nil where the commits cannot be read.
func (t *Tracker) fingerprintOld(f finish) *landed.Fingerprint {
	if !t.Repo.Objects.HasCommit(f.Commit) {
		return nil
	}
	base := f.Base
	if !t.Repo.Objects.HasCommit(base) {
		base = t.Base.ID
	}
	commits, err := t.Repo.Commits([]gitops.OID{f.Commit}, []gitops.OID{base})
	if err != nil {
		return nil
	}
	work, err := landed.NewFingerprint(t.Repo, landed.FingerprintRequest{Commits: commits, Head: f.Commit, Base: base, Minor: t.isMinor})
	if err != nil {
		return nil
	}
	return work
}

// judgeOld gives a state to a finish with no fingerprint. It reopens only what the base shows to be missing.
func (t *Tracker) judgeOld(it Item, of prd.Item) Item {
	finish := it.Finish
	switch {
	case finish.NoChange != "":
		return it.as(Done, NoChange)
	case finish.Commit == "":
		return it.as(Done, Plain)
	case finish.Base == "":
		return it.as(Landed, Plain) // it was merged before the finish
	}
	if lane := t.rebased(it); lane != nil {
		it.keeper = landed.Tip{Name: lane.Name, Head: lane.Head, Commit: lane.Head}
		it.Commit = lane.Head
		return it.as(Finished, Plain)
	}
	switch {
	case !t.baseLacks(it, of):
		return it.as(Done, Untraceable)
	case t.mayBeElsewhere(finish):
		return it.as(Finished, Elsewhere)
	}
	return it.as(Lost, Plain)
}

// rebased finds the finish's branch, if that still has its first commit in some form, and has not landed.
func (t *Tracker) rebased(it Item) *gitops.Lane {
	for _, tip := range landed.TipsNamed(t.Repo, it.Finish.Lane) {
		branch, err := lane.OfRange(t.Repo, tip.Name, t.Base, tip.Head)
		if err != nil || !it.Finish.WasIn(branch) {
			continue
		}
		hasLanded, err := landed.HasLanded(t.Repo, t.Base, tip)
		if err == nil && !hasLanded {
			return branch
		}
	}
	return nil
}

// baseLacks reports whether the base cannot have a finish's work: it is older, or has changed none of the item's files since.
func (t *Tracker) baseLacks(it Item, of prd.Item) bool {
	finish := it.Finish
	entry := t.Repo.Store.Cache("base-may-have", finish.ID, t.Base.Name)
	var mayHave bool
	if entry.Load(&mayHave) {
		return false
	}
	tip, err := t.Repo.TimeOf(t.Base.ID)
	switch {
	case err != nil:
		return false
	case t.Base.ID == finish.Base, tip.Before(finish.CommitTime):
		return true
	case !t.Repo.Objects.HasCommit(finish.Base):
		return tip.Before(finish.Time)
	}
	// A file that has changed may have changed back, so every commit counts.
	changed, err := t.Repo.PathsChanged(finish.Base, t.Base.ID)
	if err != nil {
		return false
	}
	mayHave = slices.ContainsFunc(changed, of.Declares) || len(of.Declared()) == 0 && len(changed) > 0
	if mayHave {
		entry.Store(true)
	}
	return !mayHave
}
