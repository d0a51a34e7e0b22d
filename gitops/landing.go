package gitops

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
)

// Arrival says how far some work has come into a branch.
type Arrival int

// The arrivals.
const (
	Absent   Arrival = iota
	Partial          // a commit brought some of it
	Reverted         // it was there, and a revert took it out
	Reviewed         // it is there with small changes
	Whole            // its commit is there, or all of its lines were
)

// Landing is what a branch's history shows of some work.
type Landing struct {
	Arrival Arrival
	// Commit is the branch's commit that shows it.
	Commit OID
	// Named is set when that commit's message names the work.
	Named bool
	// Doubt says why history that may hold the work could not be read.
	Doubt string
}

// Landed reports whether the branch holds the work.
func (l Landing) Landed() bool { return l.Arrival == Reviewed || l.Arrival == Whole }

// Work is something to look for in a branch.
type Work struct {
	// Key names it for good.
	Key string
	// Commit holds it. This clone need not have it.
	Commit OID
	*Fingerprint
}

// proof is what is remembered of one work, so that only the commits after Tip are searched again.
type proof struct {
	Tip     OID
	Landing Landing
	// Packs names the clone's packs, where there is a doubt: more history may settle it.
	Packs Mark
}

// maxSpareProofs bounds the remembered proofs that nobody asked for this time.
const maxSpareProofs = 2000

// Landings looks for work in a base, and answers by key. The works are in the order in which they were done.
func (r *Repo) Landings(base Base, works []Work) (map[string]Landing, error) {
	if base.ID == "" || len(works) == 0 {
		return nil, nil
	}
	edges, _ := os.ReadFile(filepath.Join(r.CommonDir, "shallow")) // a full clone has no such file
	entry := r.Cache("landings", base.Name, string(edges))
	var proofs map[string]proof
	if !entry.Load(&proofs) || len(proofs) > len(works)+maxSpareProofs {
		proofs = map[string]proof{}
	}
	packs := sync.OnceValue(r.packsMark)
	s := &search{marker: r.newMarker(), tip: base.ID, found: map[string]Landing{}}
	byTip := map[OID][]Work{}
	for _, work := range works {
		known := proofs[work.Key]
		if known.Landing.Doubt != "" && known.Packs != packs() {
			known = proof{}
		}
		if known.Tip == base.ID {
			s.found[work.Key] = known.Landing
		} else {
			byTip[known.Tip] = append(byTip[known.Tip], work)
		}
	}
	for tip, some := range byTip {
		if err := s.resume(tip, some, proofs); err != nil {
			return nil, err
		}
		for _, work := range some {
			found := proof{Tip: base.ID, Landing: s.found[work.Key]}
			if found.Landing.Doubt != "" {
				found.Packs = packs()
			}
			proofs[work.Key] = found
		}
	}
	if len(byTip) > 0 {
		entry.Store(proofs)
	}
	return s.withCarried(works), nil
}

func (r *Repo) packsMark() Mark {
	files, _ := os.ReadDir(filepath.Join(r.CommonDir, "objects", "pack")) // there may be none
	var names []byte
	for _, file := range files {
		names = append(names, file.Name()...)
	}
	return markOf(names)
}

// search is one pass over a branch's history.
type search struct {
	*marker
	tip   OID
	found map[string]Landing
}

// resume searches the commits since an earlier tip, or all if the branch no longer has that.
func (s *search) resume(last OID, works []Work, proofs map[string]proof) error {
	if !s.repo.HasCommit(last) {
		return s.begin(works)
	}
	kept, err := s.repo.IsAncestor(last, s.tip)
	if err != nil {
		return err
	}
	if !kept {
		return s.begin(works)
	}
	t, err := s.repo.timelineOf(s.tip, last)
	if err != nil {
		return err
	}
	for _, work := range works {
		s.found[work.Key] = proofs[work.Key].Landing
		s.follow(t, 0, work)
	}
	return nil
}

// begin searches all commits since each work began: by history where this clone has it, and else by date.
func (s *search) begin(works []Work) error {
	var rooted, adrift []Work
	for _, work := range works {
		if s.repo.HasCommit(work.Since) {
			rooted = append(rooted, work)
		} else {
			adrift = append(adrift, work)
		}
	}
	if err := s.beginRooted(rooted); err != nil {
		return err
	}
	return s.beginAdrift(adrift)
}

func (s *search) beginRooted(works []Work) error {
	if len(works) == 0 {
		return nil
	}
	// A command line has a limit on its length.
	const batch = 200
	oldest := s.tip
	for some := range slices.Chunk(works, batch) {
		args := []string{"merge-base", "--octopus", string(oldest)}
		for _, work := range some {
			args = append(args, string(work.Since))
		}
		common, err := s.repo.git(args...)
		if err != nil && !exitedWith(err, 1) {
			return err
		}
		oldest = OID(common)
		if oldest == "" {
			break
		}
	}
	t, err := s.repo.timelineOf(s.tip, oldest)
	if err != nil {
		return err
	}
	for _, work := range works {
		fork := work.Since
		if _, listed := t.entered[fork]; !listed && fork != oldest {
			fork, err = s.repo.MergeBase(s.tip, fork)
			if err != nil {
				return err
			}
		}
		start, listed := t.entered[fork]
		// An advance that merged the fork may have brought the work along.
		if listed && t.advances[start].id == fork {
			start++
		}
		s.follow(t, start, work)
	}
	return nil
}

func (s *search) beginAdrift(works []Work) error {
	if len(works) == 0 {
		return nil
	}
	first := slices.MinFunc(works, func(a, b Work) int { return a.Began.Compare(b.Began) })
	t, err := s.repo.timelineOf(s.tip, "", fmt.Sprint("--max-age=", max(0, first.Began.Unix())))
	if err != nil {
		return err
	}
	for _, work := range works {
		start := slices.IndexFunc(t.advances, func(step advance) bool { return !step.time.Before(work.Began) })
		if start < 0 {
			start = len(t.advances)
		}
		s.follow(t, start, work)
		landing := s.found[work.Key]
		if landing.Landed() || landing.Arrival == Reverted {
			continue
		}
		// Dates may be wrong, and the files as they are now are not.
		s.err = nil
		if work.adds() && s.match(work.Fingerprint, s.tip, s.tip, nil).isWhole() && s.err == nil {
			landing = Landing{Arrival: Whole, Commit: s.tip}
		} else if s.repo.Shallow && start == 0 && len(t.advances) > 0 && t.advances[0].parent == "" {
			landing.Doubt = "this shallow clone's history begins after it"
		}
		s.found[work.Key] = landing
	}
	return nil
}

// follow takes a work through the advances from start on.
func (s *search) follow(t *timeline, start int, work Work) {
	var failure error
	landing := s.found[work.Key]
	merged, isMerged := t.entered[work.Commit]
	names := map[string]bool{}
	for _, part := range work.Parts {
		names[path.Base(part.Path)] = true
	}
	gone := sync.OnceValue(func() []string { return s.gone(work) })
	// A rebase lands in a run of advances, which from comes before.
	var from OID
	lastGain := start - 2
	for i := start; i < len(t.advances); i++ {
		step := &t.advances[i]
		if isMerged && i == merged && !landing.Landed() {
			landing = Landing{Arrival: Whole, Commit: step.id}
			continue
		}
		if landing.Landed() && !step.reverts || isMerged && i < merged {
			continue
		}
		changes, err := t.changesAt(i)
		s.err = err
		failure = cmp.Or(failure, err)
		touches := slices.ContainsFunc(changes, func(c Change) bool { return names[path.Base(c.Path)] })
		if !touches && !s.lacksAny(gone(), step.id) && step.names(work) == unnamed {
			continue
		}
		if !landing.Landed() && s.resultAt(step.id, work.Fingerprint) == work.Result && s.resultAt(step.parent, work.Fingerprint) != work.Result {
			landing = Landing{Arrival: Whole, Commit: step.id}
			continue
		}
		found := s.match(work.Fingerprint, step.parent, step.id, changes)
		switch {
		case s.err != nil:
			failure = s.err
		case landing.Landed():
			if found.isUndone() {
				landing = Landing{Arrival: Reverted, Commit: step.id}
			}
		case found.gains() || step.names(work) != unnamed:
			if lastGain == i-1 {
				found = s.match(work.Fingerprint, from, step.id, changes)
			} else {
				from = step.parent
			}
			lastGain = i
			landing = landing.after(found, step, work)
		}
		// Its own commits are the work, however much they were amended.
		if touches && landing.Arrival < Reverted && t.completes(work.Fingerprint, start, i) {
			landing = Landing{Arrival: Reviewed, Commit: step.id, Named: true}
		}
	}
	switch {
	case failure == nil || landing.Landed():
	case work.adds() && s.holds(s.tip, work.Fingerprint):
		landing = Landing{Arrival: Reviewed, Commit: s.tip}
	default:
		landing.Doubt = failure.Error()
	}
	s.found[work.Key] = landing
}

// gone lists the files that the work added to, that were there before it, and that the tip lacks. They may have new names.
func (s *search) gone(work Work) []string {
	var paths []string
	for _, part := range work.Parts {
		blob, _ := s.repo.BlobAt(work.Since, part.Path) // this clone may lack that commit
		if blob.Exists() && part.Added.Of > 0 && s.lacksAny([]string{part.Path}, s.tip) {
			paths = append(paths, part.Path)
		}
	}
	return paths
}

func (s *search) lacksAny(paths []string, commit OID) bool {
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
	switch {
	case found.isWhole() && (found.gains() || named && isLater):
		return Landing{Arrival: Whole, Commit: step.id, Named: named}
	case isLater && !found.isWhole() && found.isReviewed(naming):
		return Landing{Arrival: Reviewed, Commit: step.id, Named: named}
	case l.Arrival != Reverted && found.isPart():
		return Landing{Arrival: Partial, Commit: step.id}
	}
	return l
}

// withCarried adds the work that landed in one squash with later work, which had rewritten some of its lines.
func (s *search) withCarried(works []Work) map[string]Landing {
	final := maps.Clone(s.found)
	for i, work := range slices.Backward(works) {
		if own := final[work.Key]; own.Landed() || own.Arrival == Reverted {
			continue
		}
		rest := work.Fingerprint
		paths := setOf(work.Paths())
		isShared := func(part Part) bool { return paths[part.Path] }
		for _, later := range works[i+1:] {
			landing := final[later.Key]
			if !landing.Landed() || !slices.ContainsFunc(later.Parts, isShared) {
				continue
			}
			less, overlaps := rest.without(later.Fingerprint)
			if !overlaps {
				continue
			}
			rest = less
			if s.holds(landing.Commit, rest) {
				final[work.Key] = Landing{Arrival: Reviewed, Commit: landing.Commit}
				break
			}
		}
	}
	return final
}
