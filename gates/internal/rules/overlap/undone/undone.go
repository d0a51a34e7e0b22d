// Package undone finds the landed work that a lane takes back without saying so.
//
// An accident leaves a file as it was at some earlier time, perhaps with the lane's own edits. So each changed file is
// compared with its last versions on the base, the files that go back to one time make a Loss, and then the
// lane's commits, messages and reflog tell whether it was meant.
package undone

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Loss is some files that a lane takes back to how they were at one time.
type Loss struct {
	// Base names the branch on which the work had landed.
	Base string
	// From is the base's commit of that time, and To the one that the lane builds on.
	From, To gitops.OID
	// Commits are those that are undone in these files, oldest first.
	Commits []gitops.Commit
	// Changes lead from the base's files to the lane's. The one with the most undone lines is Main.
	Changes []gitops.Change
	Main    string
	// Outdated are those of the files that the base has deleted, and in which the lane has edits of its own.
	Outdated []string
	// Untouched lists the other paths that differ between From and To.
	Untouched []string
	// MayBeExplained is set while the message that could say it is meant is not written yet.
	MayBeExplained bool
}

// search is one lane, set against the history of the base's commit that it builds on.
type search struct {
	*gate.Subject
	// base names the branch that has tip: the lane's base, or its local branch where that is ahead.
	base string
	tip  gitops.OID
	// isMerging is set while a half-done merge brings tip in.
	isMerging bool
	// commits are those that the lane has beyond the base.
	commits []gitops.Commit
	// changes lead from tip to the lane's content.
	changes []gitops.Change
	history history
	texts   texts
	// past and authorships are read only once a file is stale.
	past        func() past
	authorships map[gitops.OID]gitops.Authorship
}

// Find returns the losses in the subject's changes.
func Find(s *gate.Subject) ([]Loss, error) {
	lane := &search{Subject: s, texts: texts{s.Repo.Objects, map[gitops.OID]text{}}}
	lane.past = sync.OnceValue(lane.readPast)
	judged, err := lane.start()
	if err != nil || len(judged) == 0 {
		return nil, err
	}
	found, err := lane.anyStale(judged)
	if err != nil || !found {
		return nil, err
	}
	return lane.losses(judged)
}

// manyChanges is the number from which one cache entry for them all is quicker than one each.
const manyChanges = 10

// anyStale is nearly always false, and quick to say so.
func (s *search) anyStale(changes []gitops.Change) (bool, error) {
	compute := func(suspects []gitops.Change) (bool, error) {
		if len(suspects) == 0 {
			return false, nil
		}
		stale, err := s.staleAmong(suspects, recentCommits)
		return anyShows(stale), err
	}
	if len(changes) >= manyChanges || s.Before == nil {
		key := []string{string(s.tip), gitops.Digest(changes), fmt.Sprint(s.Repo.Shallow)}
		return store.Cached(s.Repo.Store, "any-stale", key, func() (bool, error) { return compute(changes) })
	}
	var suspects []gitops.Change
	for _, change := range changes {
		isSuspect, err := s.mayBeStale(change)
		if err != nil {
			return false, err
		}
		if isSuspect {
			suspects = append(suspects, change)
		}
	}
	return compute(suspects)
}

// staleAmong reads the history up to a limit, and finds the changes that go back in it.
func (s *search) staleAmong(changes []gitops.Change, limit int) ([]staleFile, error) {
	var err error
	s.history, err = readHistory(s.Inputs, s.tip, limit)
	if err != nil {
		return nil, err
	}
	var stale []staleFile
	for _, change := range changes {
		file, found := s.texts.findStale(change, s.history.versions(change.Path))
		if found {
			stale = append(stale, file)
		}
	}
	return stale, nil
}

// losses looks at the whole lane, and keeps the accidents in which a judged change has a part.
func (s *search) losses(judged []gitops.Change) ([]Loss, error) {
	stale, err := s.staleAmong(s.changes, recentCommits)
	if err == nil && len(s.history) == recentCommits && s.mayGoFurtherBack() {
		stale, err = s.staleAmong(s.changes, mostCommits)
	}
	if err != nil {
		return nil, err
	}
	lines := s.trafficOf(stale)
	var losses []Loss
	for anyShows(stale) {
		found := s.groupAt(oldestOf(stale).earlier.Age, stale)
		verdict, err := s.judge(found, lines)
		if err != nil {
			return nil, err
		}
		isOldest := func(f staleFile) bool { return f.earlier.Age == found.age }
		if !found.isWhole && !slices.ContainsFunc(verdict.files, isOldest) {
			// Nothing went back that far by accident, so the later files get a time of their own.
			stale = slices.DeleteFunc(stale, isOldest)
			continue
		}
		stale = slices.DeleteFunc(stale, func(f staleFile) bool { return found.has(f.Path) || isOldest(f) })
		if slices.ContainsFunc(verdict.files, func(f staleFile) bool { return s.isNew(f, judged) }) {
			losses = append(losses, s.describe(found, verdict))
		}
	}
	return losses, nil
}

// mayGoFurtherBack reports whether the lane changes nearly every file that the base has in its recent history.
func (s *search) mayGoFurtherBack() bool {
	landed := s.history.since(len(s.history) - 1)
	return isNearlyAll(len(gitops.OverlappingPaths(landed, s.changes)), len(landed))
}

// isNew reports whether a stale file is judged. For one commit, that commit must be what makes it stale.
func (s *search) isNew(file staleFile, judged []gitops.Change) bool {
	_, isJudged := gitops.ChangeAt(judged, file.Path)
	if !isJudged || s.Before == nil || s.isMerging {
		return isJudged
	}
	return s.isUncommitted(file)
}

func (s *search) isUncommitted(file staleFile) bool {
	step, found := gitops.ChangeAt(s.Lane.SinceHead(), file.Path)
	return found && s.texts.isTakenBackBy(file, step)
}

func (s *search) describe(found group, verdict verdict) Loss {
	loss := Loss{Base: s.base, From: s.history.before(found.age), To: s.tip, MayBeExplained: verdict.mayBeExplained}
	loss.Main = slices.MaxFunc(verdict.files, func(a, b staleFile) int { return cmp.Compare(a.size(), b.size()) }).Path
	files := found.files
	if !found.isWhole {
		// Beside the accident, the lane may have taken a file back on purpose. What a program writes goes with the accident.
		files = slices.DeleteFunc(slices.Clone(files), func(f staleFile) bool {
			isAccident := group{files: verdict.files}.has(f.Path)
			return !isAccident && s.OriginOf(s.Lane, f.Change) == gate.Handwritten
		})
	}
	for _, file := range files {
		loss.Changes = append(loss.Changes, file.Change)
		if !file.Old.Exists() && file.New.ID != file.earlier.Blob.ID {
			loss.Outdated = append(loss.Outdated, file.Path)
		}
	}
	for _, change := range s.history.since(found.age) {
		if _, isLost := gitops.ChangeAt(loss.Changes, change.Path); !isLost {
			loss.Untouched = append(loss.Untouched, change.Path)
		}
	}
	for _, age := range slices.Backward(s.agesOf(files)) {
		loss.Commits = append(loss.Commits, s.history[age].Commit)
	}
	return loss
}
