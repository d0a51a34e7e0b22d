package merge

import (
	"slices"

	"gitgm/gitops"
)

// plainVerdicts gives what git's merge would find in each trial that the diffs of its files settle, and nil for any other.
func plainVerdicts(r *gitops.Repo, trials []Trial) []*TrialResult {
	merges := make([][]lineMerge, len(trials))
	isPlain := make([]bool, len(trials))
	for i, files := range plainFiles(r, trials) {
		merges[i], isPlain[i] = conflicting(r, files)
	}
	diffs := diffConflicts(r.Objects, slices.Concat(merges...))
	verdicts := make([]*TrialResult, len(trials))
	for i, trial := range trials {
		if isPlain[i] {
			verdicts[i] = trial.plainVerdict(r, merges[i], diffs)
		}
	}
	return verdicts
}

// conflicting reads those of a trial's files that have a conflict.
func conflicting(r *gitops.Repo, files []plainFile) (merges []lineMerge, ok bool) {
	for _, file := range files {
		if !file.mayConflict() {
			continue
		}
		m, ok := file.readLines(r)
		if !ok {
			return nil, false
		}
		if m.hasConflict() {
			merges = append(merges, m)
		}
	}
	return merges, files != nil
}

func (t Trial) plainVerdict(r *gitops.Repo, merges []lineMerge, diffs conflictDiffs) *TrialResult {
	verdict := &TrialResult{}
	for _, m := range merges {
		conflict := m.conflict()
		conflict.Regions = m.regions(r.Objects, diffs)
		resolution, err := firstResolution(t.Resolvers.List, t.plainSides(r, conflict, m), conflict)
		if err != nil || conflict.Regions == nil {
			return nil
		}
		conflict.Resolvable = len(resolution) > 0
		verdict.Conflicts = append(verdict.Conflicts, conflict)
	}
	return verdict
}

func (m lineMerge) conflict() Conflict {
	f := m.file
	version := func(id gitops.OID) gitops.File {
		return gitops.File{Path: f.path, Blob: gitops.Blob{ID: id, Mode: f.base.Mode}}
	}
	return Conflict{
		Kind: Content, Path: f.path, Paths: []string{f.path}, Covers: []string{f.path},
		Base: version(f.base.ID), Ours: version(f.ours.id), Theirs: version(f.theirs.id),
		HasAllOurs:   !slices.ContainsFunc(m.stretches, func(s stretch) bool { return len(s.theirHunks) == 0 }),
		HasAllTheirs: !slices.ContainsFunc(m.stretches, func(s stretch) bool { return len(s.ourHunks) == 0 }),
	}
}

func (t Trial) plainSides(r *gitops.Repo, conflict Conflict, m lineMerge) Sides {
	return Sides{
		Objects: r.Objects, Ours: r.FilesOf(t.Lane), Theirs: r.FilesOf(t.Other),
		known: map[gitops.OID][]byte{conflict.Base.ID: m.base.content, conflict.Ours.ID: m.ours.content, conflict.Theirs.ID: m.theirs.content},
		marked: func(asked Conflict) (remerged, error) {
			return remerged{content: m.merged(m.marked), mode: conflict.Base.Mode, isSwapped: asked.Ours != conflict.Ours}, nil
		},
	}
}
