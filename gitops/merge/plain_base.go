package merge

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// mergeBases gives the one merge base of each trial's lanes, where that is the fork of either. For any other it gives "".
func mergeBases(r *gitops.Repo, trials []Trial) []gitops.OID {
	bases := make([]gitops.OID, len(trials))
	byFork := map[gitops.OID][]int{}
	for i, t := range trials {
		if t.Lane.Base.ID != t.Other.Base.ID || len(t.Paths) == 0 {
			continue
		}
		ours := ancestryOf(r, t.Lane)
		isShared := func(commit gitops.Commit) bool { return ours.commits[commit.ID] }
		if ours.isPlain && ancestryOf(r, t.Other).isPlain && !slices.ContainsFunc(t.Other.History.Commits, isShared) {
			byFork[t.Lane.Fork] = append(byFork[t.Lane.Fork], i)
		}
	}
	for fork, positions := range byFork {
		var others []gitops.OID
		for _, i := range positions {
			others = append(others, trials[i].Other.Fork)
		}
		for n, older := range olderOf(r, fork, others) {
			bases[positions[n]] = older
		}
	}
	return bases
}

type ancestryKey struct{ head, fork, base gitops.OID }

// ancestry is what a lane's history holds.
type ancestry struct {
	// commits are those that the base lacks.
	commits map[gitops.OID]bool
	// isPlain is set if the rest of it is its fork's history.
	isPlain bool
}

func ancestryOf(r *gitops.Repo, lane *gitops.Lane) ancestry {
	isKnown := lane.Fork != "" && lane.Fork == lane.History.Fork && lane.Problem == nil
	if !isKnown || lane.Worktree.Incoming != "" {
		return ancestry{}
	}
	return gitops.Remember(r, ancestryKey{lane.Head, lane.Fork, lane.Base.ID}, func() ancestry {
		_, boundary := gitops.NewGraph(lane.History.Commits).ReachWithBoundary(lane.Head)
		return ancestry{commits: lane.History.CommitSet(), isPlain: slices.Equal(olderOf(r, lane.Fork, boundary), boundary)}
	})
}

type olderKey struct{ commit gitops.OID }

// olderOf pairs a commit with each of some others, and gives the one of the two that the other's history holds, or "".
func olderOf(r *gitops.Repo, commit gitops.OID, others []gitops.OID) []gitops.OID {
	if !slices.ContainsFunc(others, func(other gitops.OID) bool { return other != commit }) {
		return others
	}
	table := gitops.Remember(r, olderKey{commit}, func() *store.Table[gitops.OID] {
		return store.OpenTable[gitops.OID](r.Store, "older", string(commit))
	})
	unknown := slices.DeleteFunc(slices.Clone(others), func(other gitops.OID) bool {
		_, isKnown := table.Get(string(other))
		return isKnown
	})
	if len(unknown) > 0 {
		learnOlder(r, table, commit, unknown)
	}
	older := make([]gitops.OID, len(others))
	for i, other := range others {
		older[i], _ = table.Get(string(other))
	}
	return older
}

func learnOlder(r *gitops.Repo, table *store.Table[gitops.OID], commit gitops.OID, others []gitops.OID) {
	beyond, err := r.Commits(others, []gitops.OID{commit})
	if err != nil {
		return
	}
	// Children come first, so this meets a commit after its parents.
	holdsCommit := map[gitops.OID]bool{commit: true}
	for _, c := range slices.Backward(beyond) {
		holdsCommit[c.ID] = slices.ContainsFunc(c.Parents, func(parent gitops.OID) bool { return holdsCommit[parent] })
	}
	for _, other := range others {
		switch isNewer, isBeyond := holdsCommit[other]; {
		case isNewer:
			table.Put(string(other), commit)
		case isBeyond:
			table.Put(string(other), "")
		default:
			table.Put(string(other), other)
		}
	}
	table.Save()
}
