package laneid

import (
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/reflog"
	"gitgm/gitops/store"
)

const (
	// laneResetKey names the last reset of a branch that came before its id.
	laneResetKey = "gm-reset"
	// maxAboveOwnWork is how far below a reset's target the branch's own work is searched for.
	maxAboveOwnWork = 50
)

// reset is a "switch -C", "checkout -B" or "branch -f". These keep the branch's config, and so its id.
type reset struct {
	reflog.Entry
	target  string
	earlier reflog.Log
}

// resetsOf lists a branch's resets, newest first.
func resetsOf(r *gitops.Repo, branch string) []reset {
	if !reflog.MayHaveReset(r, branch) {
		return nil
	}
	var resets []reset
	log := reflog.OfBranch(r, branch)
	for i, entry := range log {
		if target, ok := entry.ResetTo(); ok {
			resets = append(resets, reset{Entry: entry, target: target, earlier: log[i+1:]})
		}
	}
	return resets
}

// wasReused reports whether a branch was begun anew under its old name after it got its id.
func (s ids) wasReused(branch string) bool {
	for _, reset := range resetsOf(s.repo, branch) {
		if reset.Name() == s.config.Get(gitops.BranchKey(branch, laneResetKey)) {
			break
		}
		if !reset.keepsWork(s.repo, branch) {
			return true
		}
	}
	return false
}

// keepsWork reports whether a reset went to the branch's remote copy, or to commits that were made on it, perhaps rebased.
// In doubt it is true.
func (to reset) keepsWork(r *gitops.Repo, branch string) bool {
	base, err := r.FindBase("")
	switch {
	case err != nil, to.names(branch), branch == base.Branch:
		return true
	case to.names(base.Branch): // which may hold that work by now
		return false
	}
	var made []gitops.OID
	for _, entry := range to.earlier {
		if entry.Verb() == "commit" || entry.Verb() == "cherry-pick" {
			made = append(made, entry.ID)
		}
	}
	if len(made) == 0 {
		return false
	}
	kept, err := store.Cached(r.Store, "reset", []string{string(to.ID), string(git.Lines(made))}, func() (bool, error) {
		return hasLikeAny(r, to.ID, made)
	})
	return kept || err != nil
}

// names reports whether the reset's target is a branch of this name, local or remote.
func (to reset) names(branch string) bool {
	return branch != "" && (to.target == branch || strings.HasSuffix(to.target, "/"+branch))
}

// hasLikeAny reports whether the latest commits of a head include one of some commits, perhaps rebased.
func hasLikeAny(r *gitops.Repo, head gitops.OID, ids []gitops.OID) (bool, error) {
	commits, err := r.CommitsByID(ids)
	if err != nil {
		return false, err
	}
	wanted := map[gitops.Likeness]bool{}
	for _, commit := range commits {
		wanted[commit.Likeness()] = true
	}
	latest, err := r.RevList(gitops.RevListRequest{Heads: []gitops.OID{head}, FirstParent: true, Limit: maxAboveOwnWork})
	return slices.ContainsFunc(latest, func(c gitops.Commit) bool { return wanted[c.Likeness()] }), err
}
