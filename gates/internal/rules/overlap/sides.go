package overlap

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/code/breaks"
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/config"
	"gitgm/gates/internal/gate"
	"gitgm/gates/resolve"
	"gitgm/gitops"
	"gitgm/gitops/merge"
	"gitgm/gitops/store"
)

type (
	finderKey struct{}
	sideKey   struct{ lane *gitops.Lane }
	pathKey   struct{ path string }
)

// compare finds the breaks between a lane and a rival. If judged is not nil, it holds those of the lane's changes that count.
func compare(s *gate.Inputs, lane *gitops.Lane, judged []gitops.Change, other rival) ([]breaks.Break, error) {
	return finderOf(s).Find(requestOf(s, lane, judged, other))
}

func requestOf(s *gate.Inputs, lane *gitops.Lane, judged []gitops.Change, other rival) breaks.Request {
	req := breaks.Request{Ours: sideOf(s, rival{lane: lane}), Theirs: sideOf(s, other), MergedIn: other.isMergedIn}
	req.Merged = func() ([]gitops.Files, error) { return breaks.Merge(s.Repo, lane, other.lane, resolve.Additions.List) }
	if !other.isBase {
		req.IsOneSide = func() bool { return merge.MayEndAsOneSide(s.Repo, lane, other.lane, resolve.Additions) }
	}
	if other.isMergedIn {
		req.Ours = req.Ours.WithFiles(func() (gitops.Files, error) { return breaks.Without(s.Repo, lane, other.lane) })
		req.Merged = func() ([]gitops.Files, error) { return []gitops.Files{s.Repo.FilesOf(lane)}, nil }
	}
	if judged != nil {
		req.Judged = func(path string) bool {
			_, isJudged := gitops.ChangeAt(judged, path)
			return isJudged
		}
	}
	// A shallow clone may find another merge base once it is deepened.
	if !s.Repo.Shallow {
		req.Key = func() (ours, theirs string) {
			settings := fmt.Sprint(s.Repo.Config().Digest("merge", "diff"), resolve.Additions.Name, s.Config.Ignore, s.Policy.Untrusted)
			return store.RowKey(settings, fmt.Sprint(gitops.Paths(judged)), rival{lane: lane}.identity(s)), other.identity(s) + attributesInMerge(s, lane, other.lane)
		}
	}
	return req
}

// attributesInMerge stands for the attributes by which git merges the files that two lanes both change.
func attributesInMerge(s *gate.Inputs, ours, theirs *gitops.Lane) string {
	var keys []string
	for _, path := range gitops.OverlappingPaths(ours.SinceFork(), theirs.SinceFork()) {
		key, _ := gate.Shared(s, pathKey{path}, func() (string, error) { // it cannot fail
			return store.RowKey(s.Repo.AttributeFiles(s.Repo.Root, path)), nil
		})
		keys = append(keys, key)
	}
	return store.RowKey(keys...)
}

func finderOf(s *gate.Inputs) *breaks.Finder {
	finder, _ := gate.Shared(s, finderKey{}, func() (*breaks.Finder, error) { // it cannot fail
		return &breaks.Finder{Library: &checker.Library{Repo: s.Repo, Parse: s.Parse}, Checkers: checkers}, nil
	})
	return finder
}

// MayBreakAnew reports whether a move of the base can make or mend a break with a lane.
func MayBreakAnew(s *gate.Inputs, lane *gitops.Lane, from, to gitops.OID) bool {
	numbered := addedMembers(lane.Changes)
	// What mends a break is what would make one if it were undone.
	for _, move := range []gitops.Span{{From: from, To: to}, {From: to, To: from}} {
		stretch, err := stretchOfBase(s, lane.Base, move.From, move.To)
		if err != nil || len(addedMembers(inFoldersOf(numbered, stretch.Changes))) > 0 {
			return true
		}
		if finderOf(s).MayBreak(requestOf(s, lane, nil, rival{lane: stretch, isBase: true})) {
			return true
		}
	}
	return false
}

// identity stands for a rival's files and changes.
func (r rival) identity(s *gate.Inputs) string {
	lane := r.lane
	if r.isBase {
		return fmt.Sprint(lane.Fork, lane.Head, r.isMergedIn)
	}
	id := fmt.Sprint(lane.Head, lane.Worktree.Incoming, lane.SinceHead(), lane.Changes)
	if s.Policy.Untrusted {
		id += string(lane.Base.ID) // whose attributes count
	}
	return id
}

// sideOf holds all of a rival's changes. Every subject of a project gets the same one.
func sideOf(s *gate.Inputs, r rival) *breaks.Side {
	lane := r.lane
	side, _ := gate.Shared(s, sideKey{lane}, func() (*breaks.Side, error) { // it cannot fail
		name := "lane " + lane.Name
		if r.isBase {
			name = fmt.Sprint("base ", lane.Fork, r.isMergedIn)
		}
		changes := lane.Changes
		if len(s.Config.Ignore) > 0 {
			changes = slices.DeleteFunc(slices.Clone(changes), func(c gitops.Change) bool { return s.Config.Ignores(c.Path) })
		}
		isOwn := func(change gitops.Change) bool {
			// A lock file is often marked as generated, and a merge still doubles its entries.
			return config.IsLockFile(change.Path) || s.OriginOf(lane, change) == gate.Handwritten
		}
		files := func() (gitops.Files, error) { return s.Repo.FilesOf(lane), nil }
		return breaks.NewSide(name, changes, files, isOwn), nil
	})
	return side
}
