package landed

import (
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// Tip is a branch, or a worktree's detached HEAD, that has work which the base lacks.
type Tip struct {
	// Name is as a user would type it, and Branch is without a remote. Both are empty for a detached HEAD.
	Name, Branch string
	Head         gitops.OID
	// Commit holds the work: its own last commit, or after a rebase another.
	Commit gitops.OID
}

// TipRequest asks where work is.
type TipRequest struct {
	Work
	// Branch is the one that it was done on.
	Branch string
}

// tipSearch is one search of all branches.
type tipSearch struct {
	*marker
	base gitops.Base
	// works are all that were asked for, oldest first.
	works []Work
	// tips has the local branches first.
	tips []Tip
	// unmerged, once read, lists the commits that the base lacks.
	unmerged *gitops.Graph
}

// FindTips finds, by key, the tip that has each work. One that is on no branch is left out.
func FindTips(r *gitops.Repo, base gitops.Base, requests []TipRequest) (map[string]Tip, error) {
	if len(requests) == 0 {
		return nil, nil
	}
	tips, err := tipsBeside(r, base)
	if err != nil {
		return nil, err
	}
	s := &tipSearch{marker: newMarker(r), base: base, tips: tips}
	for _, req := range requests {
		s.works = append(s.works, req.Work)
	}
	found := map[string]Tip{}
	for _, req := range requests {
		tip, err := s.find(req)
		if err != nil {
			return nil, err
		}
		if tip.Head != "" {
			found[req.Key] = tip
		}
	}
	return found, nil
}

// tipsBeside lists the branches and detached HEADs that stand elsewhere than the base.
func tipsBeside(r *gitops.Repo, base gitops.Base) ([]Tip, error) {
	state, err := r.State()
	if err != nil {
		return nil, err
	}
	deleted := remotes.DeletedOnRemote(r)
	var tips []Tip
	for _, ref := range state.Refs {
		isBranch := strings.HasPrefix(ref.Name, gitops.LocalPrefix) || strings.HasPrefix(ref.Name, gitops.RemotePrefix)
		isLive := ref.Target == "" && !ref.Broken && deleted[ref.Name] != ref.ID
		if isBranch && isLive && ref.ID != base.ID {
			name, branch := state.Config.BranchNames(ref.Name)
			tips = append(tips, Tip{Name: name, Branch: branch, Head: ref.ID})
		}
	}
	for _, w := range state.Worktrees {
		if w.Branch == "" && w.Head != "" && w.Head != base.ID {
			tips = append(tips, Tip{Head: w.Head})
		}
	}
	return tips, nil
}

// find prefers the work's own branch, even rebased, to those that only build on it.
func (s *tipSearch) find(req TipRequest) (Tip, error) {
	var own, others []Tip
	for _, tip := range s.tips {
		if tip.Branch == req.Branch {
			own = append(own, tip)
		} else {
			others = append(others, tip)
		}
	}
	hasMoved := func(tip Tip) bool { return tip.Head != req.Commit }
	if len(own) > 0 && !slices.ContainsFunc(own, hasMoved) {
		own[0].Commit = req.Commit
		return own[0], nil
	}
	if err := s.readUnmerged(); err != nil {
		return Tip{}, err
	}
	for _, tip := range own {
		// Someone else may have pushed to it, as after a review.
		for _, other := range own {
			if s.leads(other, tip.Head) {
				tip.Head = other.Head
			}
		}
		found, err := s.inOwn(tip, req.Work)
		if found.Head != "" || err != nil {
			return found, err
		}
	}
	if found := s.nearest(others, req.Commit); found.Head != "" {
		return found, nil
	}
	for _, tip := range others {
		if s.unmerged.Has(tip.Head) && req.adds() && s.holds(tip.Head, req.Fingerprint) {
			tip.Commit = tip.Head
			return tip, nil
		}
	}
	return Tip{}, nil
}

func (s *tipSearch) readUnmerged() error {
	if s.unmerged != nil {
		return nil
	}
	var heads []gitops.OID
	for _, tip := range s.tips {
		heads = append(heads, tip.Head)
	}
	commits, err := s.repo.Commits(heads, []gitops.OID{s.base.ID})
	s.unmerged = new(gitops.NewGraph(commits))
	return err
}

// inOwn looks for work in the branch that it was done on, which may have been rebased or amended, and have gone on.
func (s *tipSearch) inOwn(tip Tip, work Work) (Tip, error) {
	if s.leads(tip, work.Commit) {
		reverted, err := s.hasReverted(tip, work)
		if reverted || err != nil {
			return Tip{}, err
		}
		tip.Commit = work.Commit
		return tip, nil
	}
	if !s.unmerged.Has(tip.Head) {
		return Tip{}, nil
	}
	tip.Commit = tip.Head
	commits := s.unmerged.Reach(tip.Head)
	stamps := map[Mark]int{}
	for _, commit := range commits {
		stamps[stampOf(commit.Authored, commit.Subject)]++
	}
	if work.isAmong(func(stamp Mark) int { return stamps[stamp] }) {
		return tip, nil
	}
	landings, err := Find(s.repo, gitops.Base{Name: tip.Name, ID: tip.Head}, []Work{work})
	if !landings[work.Key].Landed() {
		return Tip{}, err
	}
	return tip, nil
}

// hasReverted reports whether a branch has taken its own work out again, other than by later work.
func (s *tipSearch) hasReverted(tip Tip, work Work) (bool, error) {
	if tip.Head == work.Commit {
		return false, nil
	}
	branch := gitops.Base{Name: tip.Name, ID: tip.Head}
	landings, err := Find(s.repo, branch, []Work{work})
	if landings[work.Key].Arrival != Reverted {
		return false, err
	}
	landings, err = Find(s.repo, branch, s.works)
	return landings[work.Key].Arrival == Reverted, err
}

// leads reports whether a tip has a commit that the base lacks.
func (s *tipSearch) leads(tip Tip, commit gitops.OID) bool {
	commits := s.unmerged.Reach(tip.Head)
	return slices.ContainsFunc(commits, func(c gitops.Commit) bool { return c.ID == commit })
}

// nearest picks, of the tips that lead to a commit, the one with the fewest commits of its own.
func (s *tipSearch) nearest(tips []Tip, commit gitops.OID) Tip {
	if !s.unmerged.Has(commit) {
		return Tip{}
	}
	var best Tip
	var fewest int
	for _, tip := range tips {
		commits := s.unmerged.Reach(tip.Head)
		if (fewest == 0 || len(commits) < fewest) && s.leads(tip, commit) {
			best = tip
			best.Commit = commit
			fewest = len(commits)
		}
	}
	return best
}

// HasLanded reports whether the tip's branch reached the base by rebase or squash, at least as far as the work.
func HasLanded(r *gitops.Repo, base gitops.Base, tip Tip) (bool, error) {
	histories, err := Histories(r, base.ID, []gitops.OID{tip.Head})
	if err != nil {
		return false, err
	}
	h := histories[tip.Head]
	return h.Landed || h.LandedCommits()[tip.Commit], nil
}

// UpTo returns the newest commit below a head whose work the base has by rebase or squash, or "".
func UpTo(r *gitops.Repo, base gitops.Base, head gitops.OID) (gitops.OID, error) {
	histories, err := Histories(r, base.ID, []gitops.OID{head})
	if err != nil {
		return "", err
	}
	return histories[head].LandedUpTo, nil
}

// TipsNamed lists the local and remote branches of one name.
func TipsNamed(r *gitops.Repo, branch string) []Tip {
	tips, _ := tipsBeside(r, gitops.Base{}) // without the refs there are none
	return slices.DeleteFunc(tips, func(tip Tip) bool { return tip.Branch != branch || branch == "" })
}
