package land

import (
	"gitgm/gates/resolve"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// merged is a list of lanes, merged in order onto the base.
type merged struct {
	// commit is a trial commit, which is never published. It is empty after a conflict.
	commit, tree gitops.OID
	// conflicts are those of the first lane that did not merge, and resolved those of the last lane.
	conflicts, resolved []merge.Conflict
	// failure is why git could not try that merge, if it could not.
	failure string

	next map[*candidate]*merged
}

func (m *merged) isClean() bool { return m.commit != "" }

// merger merges lists of lanes. Those that begin alike share their merges.
type merger struct {
	repo *gitops.Repo
	base *merged
}

func newMerger(repo *gitops.Repo, base gitops.OID) (*merger, error) {
	tree, err := repo.TreeOf(base)
	return &merger{repo: repo, base: &merged{commit: base, tree: tree}}, err
}

func (m *merger) of(lanes []*candidate) (*merged, error) {
	at := m.base
	for _, lane := range lanes {
		if !at.isClean() {
			break
		}
		if at.next[lane] == nil {
			next, err := m.add(at, lane)
			if err != nil {
				return nil, err
			}
			if at.next == nil {
				at.next = map[*candidate]*merged{}
			}
			at.next[lane] = next
		}
		at = at.next[lane]
	}
	return at, nil
}

func (m *merger) merges(lanes []*candidate) (bool, error) {
	result, err := m.of(lanes)
	return err == nil && result.isClean(), err
}

func (m *merger) add(onto *merged, lane *candidate) (*merged, error) {
	ours := onto.commit
	// With these as parents, git merges only what the lane has done since its squashed past.
	if len(lane.squashed) > 0 {
		grafted, err := m.repo.NewTrialCommit(onto.tree, append([]gitops.OID{ours}, lane.squashed...)...)
		if err != nil {
			return nil, err
		}
		ours = grafted
	}
	result, err := merge.Merge(m.repo, merge.Request{Ours: ours, Theirs: lane.commit, Store: merge.Repository, Resolvers: resolve.Additions.List})
	// One lane that git cannot merge must not stop the others.
	if err != nil {
		return &merged{failure: err.Error()}, m.repo.Git.Context.Err()
	}
	if !result.Clean() {
		return &merged{conflicts: result.Conflicts}, nil
	}
	commit, err := m.repo.NewTrialCommit(result.Tree, ours, lane.commit)
	return &merged{commit: commit, tree: result.Tree, resolved: result.Resolved}, err
}

// resolvedIn lists the files in which a list's merges kept both sides' additions.
func (m *merger) resolvedIn(lanes []*candidate) []string {
	var conflicts []merge.Conflict
	at := m.base
	for _, lane := range lanes {
		at = at.next[lane]
		conflicts = append(conflicts, at.resolved...)
	}
	return merge.Paths(conflicts)
}
