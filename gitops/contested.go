package gitops

import (
	"slices"
	"strings"
)

// Contested lists the paths that both lanes changed, each on its own account.
// A file in one lane where the other has a folder counts too.
func (r *Repo) Contested(a, b *Lane) ([]string, error) {
	if a.Unrelated || b.Unrelated {
		return nil, nil
	}
	paths := samePaths(a.Changes, b.Changes)
	if len(paths) == 0 {
		return nil, nil
	}
	// Lanes with commits in common contest only what each changed after those.
	inB := b.history.commitSet()
	for _, tip := range newest(a.history.Commits, func(id OID) bool { return inB[id] }) {
		var later []string
		for _, path := range paths {
			inherited, err := r.Objects.BlobAt(tip, path)
			if err != nil {
				return nil, err
			}
			mine, inA := a.Change(path)
			theirs, inB := b.Change(path)
			if !inA || !inB || mine.New != inherited && theirs.New != inherited {
				later = append(later, path)
			}
		}
		paths = later
	}
	if a.inLocalBase && b.inLocalBase {
		paths = slices.DeleteFunc(paths, func(path string) bool { return !a.hasUnsaved(path) && !b.hasUnsaved(path) })
	}
	return r.withoutCarried(r.withoutCarried(paths, a, b), b, a), nil
}

// hasUnsaved reports whether the lane has an uncommitted change to a file, or in a folder.
func (l *Lane) hasUnsaved(path string) bool {
	return slices.ContainsFunc(l.overlay, func(c Change) bool { return c.Path == path || strings.HasPrefix(c.Path, path+"/") })
}

func samePaths(a, b []Change) []string {
	var paths []string
	collect := func(changes, others []Change) {
		for _, change := range changes {
			if _, ok := changeAt(others, change.Path); ok {
				paths = append(paths, change.Path)
			}
			if change.Old.Exists() {
				continue
			}
			for _, folder := range folders(change.Path)[1:] {
				if file, ok := changeAt(others, folder); ok && file.New.Exists() {
					paths = append(paths, folder)
				}
			}
		}
	}
	collect(a, b)
	collect(b, a)
	slices.Sort(paths)
	return slices.Compact(paths)
}

// BaseTrial returns the trial of a lane against its base. It has no Paths when
// the base has changed none of the lane's files, and so needs no merge.
func (r *Repo) BaseTrial(lane *Lane) (Trial, error) {
	if lane.Fork == "" || lane.Fork == lane.Base.ID || len(lane.Changes) == 0 {
		return Trial{}, nil
	}
	moved, err := r.Diff(lane.Fork, lane.Base.ID)
	base := &Lane{Name: lane.Base.Name, Head: lane.Base.ID, Changes: moved}
	return Trial{Lane: lane, Other: base, Paths: samePaths(lane.Changes, moved)}, err
}

func (h History) commitSet() map[OID]bool {
	set := make(map[OID]bool, len(h.Commits))
	for _, commit := range h.Commits {
		set[commit.ID] = true
	}
	return set
}

// newest returns the chosen commits that no other chosen commit descends from.
func newest(commits []Commit, chosen func(OID) bool) []OID {
	var tips []OID
	covered := map[OID]bool{}
	for _, commit := range commits {
		if chosen(commit.ID) && !covered[commit.ID] {
			tips = append(tips, commit.ID)
		}
		if chosen(commit.ID) || covered[commit.ID] {
			for _, parent := range commit.Parents {
				covered[parent] = true
			}
		}
	}
	return tips
}
