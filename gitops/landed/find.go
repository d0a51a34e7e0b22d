// Package landed tells whether the base holds some work, also after a rebase or a squash.
package landed

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/internal/set"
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
	Commit gitops.OID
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
	Commit gitops.OID
	// Titles are what a squash may call it, beside the subjects of its commits.
	Titles []string
	// Minor, when not nil, picks the paths that it may have changed beside those of its fingerprint.
	Minor func(path string) bool
	*Fingerprint
}

func (w Work) proofKey() string { return fmt.Sprint(w.Key, w.Titles) }

// proof is what is remembered of one work, so that only the commits after Tip are searched again.
type proof struct {
	Tip     gitops.OID
	Landing Landing
	// Packs names the clone's packs, where there is a doubt: more history may settle it.
	Packs Mark
}

// maxSpareProofs bounds the remembered proofs that nobody asked for this time.
const maxSpareProofs = 2000

// Find looks for work in a base, and answers by key. The works are in the order in which they were done.
func Find(r *gitops.Repo, base gitops.Base, works []Work) (map[string]Landing, error) {
	if base.ID == "" || len(works) == 0 {
		return nil, nil
	}
	entry := r.Store.Cache("landings", base.Name, r.ShallowEdges())
	var proofs map[string]proof
	if !entry.Load(&proofs) || len(proofs) > len(works)+maxSpareProofs {
		proofs = map[string]proof{}
	}
	packs := sync.OnceValue(func() Mark { return packsMark(r) })
	s := &search{marker: newMarker(r), tip: base.ID, found: map[string]Landing{}}
	byTip := map[gitops.OID][]Work{}
	for _, work := range works {
		known := proofs[work.proofKey()]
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
			proofs[work.proofKey()] = found
		}
	}
	if len(byTip) > 0 {
		entry.Store(proofs)
	}
	return s.withCarried(works), nil
}

func packsMark(r *gitops.Repo) Mark {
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
	tip   gitops.OID
	found map[string]Landing
}

// resume searches the commits since an earlier tip, or all if the branch no longer has that.
func (s *search) resume(last gitops.OID, works []Work, proofs map[string]proof) error {
	if !s.repo.Objects.HasCommit(last) {
		return s.begin(works)
	}
	kept, err := s.repo.IsAncestor(last, s.tip)
	if err != nil {
		return err
	}
	if !kept {
		return s.begin(works)
	}
	t, err := timelineOf(s.repo, timelineRequest{tip: s.tip, excluded: last})
	if err != nil {
		return err
	}
	for _, work := range works {
		s.found[work.Key] = proofs[work.proofKey()].Landing
		s.follow(t, 0, work)
	}
	return nil
}

// begin searches all commits since each work began: by history where this clone has it, and else by date.
func (s *search) begin(works []Work) error {
	var byHistory, byDate []Work
	for _, work := range works {
		if s.repo.Objects.HasCommit(work.Since) {
			byHistory = append(byHistory, work)
		} else {
			byDate = append(byDate, work)
		}
	}
	if err := s.beginByHistory(byHistory); err != nil {
		return err
	}
	return s.beginByDate(byDate)
}

func (s *search) beginByHistory(works []Work) error {
	if len(works) == 0 {
		return nil
	}
	starts := make([]gitops.OID, len(works))
	for i, work := range works {
		starts[i] = work.Since
	}
	oldest, err := s.repo.CommonAncestor(s.tip, starts...)
	if err != nil {
		return err
	}
	t, err := timelineOf(s.repo, timelineRequest{tip: s.tip, excluded: oldest})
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

func (s *search) beginByDate(works []Work) error {
	if len(works) == 0 {
		return nil
	}
	first := slices.MinFunc(works, func(a, b Work) int { return a.Began.Compare(b.Began) })
	t, err := timelineOf(s.repo, timelineRequest{tip: s.tip, since: first.Began})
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
		} else if s.repo.Shallow && start == 0 && t.beginsAtRoot() {
			landing.Doubt = "this shallow clone's history begins after it"
		}
		s.found[work.Key] = landing
	}
	return nil
}

// withCarried adds the work that landed in one squash with later work, which had rewritten some of its lines,
// and the work that later work took out.
func (s *search) withCarried(works []Work) map[string]Landing {
	final := maps.Clone(s.found)
	for i, work := range slices.Backward(works) {
		own := final[work.Key]
		if own.Landed() {
			continue
		}
		rest := work.Fingerprint
		paths := set.Of(work.Paths())
		isShared := func(part Part) bool { return paths[part.Path] }
		for _, later := range works[i+1:] {
			landing := final[later.Key]
			isOtherRevert := own.Arrival == Reverted && own.Commit != landing.Commit
			if !landing.Landed() || isOtherRevert || !slices.ContainsFunc(later.Parts, isShared) {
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
