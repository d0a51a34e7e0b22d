package landed

import (
	"cmp"
	"path"
	"slices"
	"sync"
	"time"

	"gitgm/gitops"
)

// revertWindow is how long after some work its exact inverse is a revert, whatever the message. Later it is a clean-up.
const revertWindow = 14 * 24 * time.Hour

// trail is one work's way through a timeline.
type trail struct {
	*search
	work    Work
	landing Landing
	// names holds the work's files without their folders, so that a move touches them too.
	names map[string]bool
	gone  func() []string
	// A rebase lands in a run of advances. from comes before that run, and lastGain is its latest advance.
	from     gitops.OID
	lastGain int
}

// follow takes a work through the advances from start on.
func (s *search) follow(t *timeline, start int, work Work) {
	tr := &trail{search: s, work: work, landing: s.found[work.Key], names: map[string]bool{}, lastGain: start - 2}
	for _, part := range work.Parts {
		tr.names[path.Base(part.Path)] = true
	}
	tr.gone = sync.OnceValue(func() []string { return s.gone(work) })
	var failure error
	merged, isMerged := t.entered[work.Commit]
	first := start
	if isMerged && !tr.landing.Landed() && tr.arrivalByMerge(t, merged) == Whole {
		first = max(start, merged)
	}
	for i := first; i < len(t.advances); i++ {
		s.err = nil
		switch {
		case tr.landing.Landed():
			tr.lookForRevert(t, i)
		case isMerged && i == merged:
			tr.landing = Landing{Arrival: tr.arrivalByMerge(t, i), Commit: t.advances[i].id}
		default:
			tr.lookForWork(t, start, i)
		}
		failure = cmp.Or(failure, s.err)
	}
	switch {
	case failure == nil || tr.landing.Landed():
	case work.adds() && s.holds(s.tip, work.Fingerprint):
		tr.landing = Landing{Arrival: Reviewed, Commit: s.tip}
	default:
		tr.landing.Doubt = failure.Error()
	}
	s.found[work.Key] = tr.landing
}

// read returns what an advance changed, and whether that touches the work's files.
func (tr *trail) read(t *timeline, i int) (changes []gitops.Change, touches bool) {
	changes, err := t.changesAt(i)
	tr.note(err)
	return changes, slices.ContainsFunc(changes, func(c gitops.Change) bool { return tr.names[path.Base(c.Path)] })
}

// arrivalByMerge judges the advance that brought the work's own commit. The merge, or a revert on the branch, may have dropped its lines.
func (tr *trail) arrivalByMerge(t *timeline, i int) Arrival {
	step := &t.advances[i]
	tr.err = nil
	if step.id == tr.work.Commit || tr.resultAt(step.id, tr.work.Fingerprint) == tr.work.Result {
		return Whole
	}
	changes, touches := tr.read(t, i)
	if touches && !step.reverts {
		return Whole
	}
	if len(changes) > maxMovedSearch && len(tr.gone()) > 0 {
		return Whole // its files may have moved among these
	}
	found := tr.match(tr.work.Fingerprint, step.parent, step.id, changes)
	switch {
	case tr.err != nil:
		return Whole
	case found.after.held() == 0:
		return Reverted
	case !touches && !found.isReviewed(unnamed):
		return Partial
	}
	return Whole
}

// lookForRevert judges an advance that came after the landing.
func (tr *trail) lookForRevert(t *timeline, i int) {
	step := &t.advances[i]
	if !step.reverts && step.time.Sub(tr.work.Ended) > revertWindow {
		return
	}
	changes, touches := tr.read(t, i)
	mayUndo := touches && !slices.ContainsFunc(changes, tr.isElsewhere)
	if step.reverts {
		mayUndo = touches || tr.lacksAny(tr.gone(), step.id)
	}
	if !mayUndo {
		return
	}
	found := tr.match(tr.work.Fingerprint, step.parent, step.id, changes)
	isReverted := found.isExactlyUndone() || step.reverts && found.isUndone()
	if tr.err == nil && isReverted {
		tr.landing = Landing{Arrival: Reverted, Commit: step.id}
	}
}

// isElsewhere reports whether a change is to a file that the work left alone.
func (tr *trail) isElsewhere(c gitops.Change) bool {
	isMinor := tr.work.Minor != nil && tr.work.Minor(c.Path)
	return !isMinor && !slices.ContainsFunc(tr.work.Parts, func(part Part) bool { return part.Path == c.Path })
}

// lookForWork judges an advance that may have brought the work as other commits.
func (tr *trail) lookForWork(t *timeline, start, i int) {
	step := &t.advances[i]
	work := tr.work.Fingerprint
	changes, touches := tr.read(t, i)
	isNamed := step.names(tr.work) != unnamed
	if !touches && !isNamed && !tr.lacksAny(tr.gone(), step.id) {
		return
	}
	if tr.resultAt(step.id, work) == work.Result && tr.resultAt(step.parent, work) != work.Result {
		tr.landing = Landing{Arrival: Whole, Commit: step.id}
		return
	}
	found := tr.match(work, step.parent, step.id, changes)
	mayBringSome := found.gains() || found.echo > 0 || isNamed
	if tr.err == nil && mayBringSome {
		if tr.lastGain == i-1 {
			found = tr.match(work, tr.from, step.id, changes)
		} else {
			tr.from = step.parent
		}
		if found.gains() || isNamed {
			tr.lastGain = i
		}
		tr.landing = tr.landing.after(found, step, tr.work)
	}
	// Its own commits are the work, however much they were amended.
	if touches && tr.landing.Arrival < Reverted && t.completes(work, start, i) {
		tr.landing = Landing{Arrival: Reviewed, Commit: step.id, Named: true}
	}
}

// gone lists the files that the work added to, that were there before it, and that the tip lacks. They may have new names.
func (s *search) gone(work Work) []string {
	var paths []string
	for _, part := range work.Parts {
		blob, _ := s.repo.FilesAt(work.Since).Blob(part.Path) // this clone may lack that commit
		if blob.Exists() && part.Added.Of > 0 && s.lacksAny([]string{part.Path}, s.tip) {
			paths = append(paths, part.Path)
		}
	}
	return paths
}

func (s *search) lacksAny(paths []string, commit gitops.OID) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return !s.at(commit, path).Exists() })
}

// after is the landing once an advance has brought some of the work.
func (l Landing) after(found match, step *advance, work Work) Landing {
	// What was committed before the work ended is at best an earlier version of it.
	isLater := step.follows(work.Ended)
	naming := step.names(work)
	if step.reverts {
		naming = unnamed
	}
	named := naming != unnamed
	bringsIt := found.gains() || named && isLater
	switch {
	case found.isWhole() && bringsIt:
		return Landing{Arrival: Whole, Commit: step.id, Named: named}
	case isLater && !found.isWhole() && found.isReviewed(naming):
		return Landing{Arrival: Reviewed, Commit: step.id, Named: named}
	case l.Arrival != Reverted && found.isPart():
		return Landing{Arrival: Partial, Commit: step.id}
	}
	return l
}
